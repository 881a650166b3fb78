import Forcewin.Lemmas.Shapes

/-! # A symmetry of the game keeps fouls, moves and wins -/

namespace Forcewin
open List Game

/-- `m` is the image of `l`. -/
abbrev Line.MapsTo (f turn : Nat → Nat) (l m : Line) : Prop :=
  m.direction = turn l.direction ∧ m.cells ~ l.cells.map f ∧ m.flanks ~ l.flanks.map f

/-- `f` keeps the board, its lines and its gravity, and `back` undoes it. -/
structure Game.KeptBy (g : Game) (f back turn : Nat → Nat) : Prop where
  undone : ∀ c, back (f c) = c
  inside : ∀ c < g.size, f c < g.size
  falls : g.gravity → ∀ c < g.size, g.width ≤ f c → g.width ≤ c ∧ f c - g.width = f (c - g.width)
  lines : ∀ l ∈ g.lines, ∃ m ∈ g.lines, l.MapsTo f turn m
  directions : turn.Injective

structure Symmetry (g : Game) where
  (forth back turn : Nat → Nat)
  there : g.KeptBy forth back turn
  home : g.KeptBy back forth turn

namespace Symmetry
variable {g : Game} (σ : Symmetry g) {b b' : Board} {c : Cell} {s : Side}

def symm : Symmetry g := ⟨σ.back, σ.forth, σ.turn, σ.home, σ.there⟩

@[simp] theorem back_forth (c) : σ.back (σ.forth c) = c := σ.there.undone c
@[simp] theorem forth_back (c) : σ.forth (σ.back c) = c := σ.home.undone c

theorem injective : σ.forth.Injective := fun c d eq => by simpa using congrArg σ.back eq

/-- `b'` is the image of `b`. -/
def Takes (b b' : Board) : Prop := ∀ c, b' (σ.forth c) = b c

namespace Takes
variable {σ}

theorem symm (h : σ.Takes b b') : σ.symm.Takes b' b := fun c => by
  simpa [Symmetry.symm] using (h (σ.back c)).symm

theorem put (h : σ.Takes b b') (c s) : σ.Takes (b.put c s) (b'.put (σ.forth c) s) := fun d => by
  simp [Board.put, σ.injective.eq_iff, h d]

theorem hasWon (h : σ.Takes b b') : g.HasWon b s → g.HasWon b' s := by
  rintro ⟨l, mem, full⟩
  obtain ⟨m, mem, _, cells, flanks⟩ := σ.there.lines l mem
  exact ⟨m, mem, by simpa [cells.mem_iff, flanks.mem_iff, h _] using full⟩

theorem playable (h : σ.Takes b b') (playable : g.Playable b c) : g.Playable b' (σ.forth c) := by
  refine ⟨σ.there.inside c playable.1, (h c).trans playable.2.1, fun gravity high => ?_⟩
  obtain ⟨high, below⟩ := σ.there.falls gravity c playable.1 high
  rw [below, h]
  exact playable.2.2 gravity high

theorem goesOn (h : σ.Takes b b') (on : g.GoesOn b) : g.GoesOn b' :=
  have ⟨_, playable⟩ := on.2
  ⟨fun s => mt h.symm.hasWon (on.1 s), _, h.playable playable⟩

theorem line (h : σ.Takes b b') {l} (mem : l ∈ g.through c) :
    ∃ m ∈ g.through (σ.forth c), l.MapsTo σ.forth σ.turn m ∧ blackStones b' m = blackStones b l := by
  obtain ⟨mem, on⟩ := mem_through.1 mem
  obtain ⟨m, mem, image⟩ := σ.there.lines l mem
  refine ⟨m, mem_through.2 ⟨mem, image.2.1.mem_iff.2 (mem_map_of_mem on)⟩, image, ?_⟩
  simp [blackStones, image.2.1.countP_eq, Function.comp_def, h _]

theorem keeps (h : σ.Takes b b') (c) :
    Keeps σ.forth σ.turn (g.through c) b (g.through (σ.forth c)) b' := by
  refine ⟨σ.injective, σ.there.directions, fun l mem n _ is_open => ?_⟩
  obtain ⟨m, mem, ⟨direction, cells, flanks⟩, count⟩ := h.line mem
  refine ⟨m, mem, cells, direction, ?_, fun c _ => h c⟩
  simpa [Open, count, cells.mem_iff, flanks.mem_iff, h _] using is_open

theorem overline (h : σ.Takes b b') :
    Overline (g.through c) b → Overline (g.through (σ.forth c)) b' := by
  rintro ⟨l, mem, five, d, beyond, black⟩
  obtain ⟨m, mem, image, count⟩ := h.line mem
  exact ⟨m, mem, count.trans five, _, image.2.2.mem_iff.2 (mem_map_of_mem beyond), (h d).trans black⟩

theorem judge_eq (n) (h : σ.Takes b b') (c) :
    judge g.through n b' (σ.forth c) = judge g.through n b c := by
  induction n generalizing σ b b' c with
  | zero => rfl
  | succ n ih =>
    have h := h.put c .x
    have back : σ.symm.forth (σ.forth c) = c := σ.back_forth c
    have five := Iff.intro (h.symm.keeps (σ.forth c)).five (back.symm ▸ (h.keeps c).five)
    have forth := (h.keeps c).shapes (good := (judge g.through n (b.put c .x) · = .good))
      (good' := (judge g.through n (b'.put (σ.forth c) .x) · = .good)) h.overline (by simp [ih h])
    have home := (h.symm.keeps (σ.forth c)).shapes
      (good := (judge g.through n (b'.put (σ.forth c) .x) · = .good))
      (good' := (judge g.through n (b.put c .x) · = .good)) h.symm.overline (by simp [ih h.symm])
    rw [back] at five home
    rw [judge_succ, judge_succ]
    exact ite_congr (propext five) (fun _ => rfl) fun _ =>
      ite_congr (propext ⟨home, forth⟩) (fun _ => rfl) fun _ => rfl

theorem move (h : σ.Takes b b') {n q} (move : g.Move ⟨b, s, n⟩ q) :
    ∃ next, σ.Takes q.board next ∧ g.Move ⟨b', s, n⟩ ⟨next, q.mover, q.passes⟩ := by
  cases move with
  | place c playable fair =>
    exact ⟨_, h.put c s, .place _ (h.playable playable) (by simpa [Foul, h.judge_eq] using fair)⟩
  | pass renju => exact ⟨b', h, .pass renju⟩

/-- What holds of a position holds of its image. This is why `cite` may turn the board. -/
theorem forces {goal p} (forces : g.Forces s goal p) (h : σ.Takes p.board b') :
    g.Forces s goal ⟨b', p.mover, p.passes⟩ := by
  have over {p : Position} {b'} (h : σ.Takes p.board b') :
      ¬g.IsOver ⟨b', p.mover, p.passes⟩ ↔ ¬g.IsOver p := by
    simp only [not_isOver, Iff.intro h.symm.goesOn h.goesOn]
  induction forces generalizing b' with
  | ended ended safe enough =>
    exact .ended (Classical.byContradiction ((over h).1 · ended)) (mt h.symm.hasWon safe)
      (h.hasWon ∘ enough)
  | someMove on mine move _ ih =>
    obtain ⟨_, next, move⟩ := h.move move
    exact .someMove ((over h).2 on) mine move (ih next)
  | everyMove on his _ ih =>
    refine .everyMove ((over h).2 on) his fun q move => ?_
    obtain ⟨_, next, move⟩ := h.symm.move move
    exact ih _ move next.symm

end Takes
end Symmetry
end Forcewin
