import Forcewin.Rules

/-! # Turns and steps: the game as the prover sees it -/

namespace Forcewin

@[simp, grind =] theorem Side.other_other (s : Side) : s.other.other = s := by cases s <;> rfl
@[simp] theorem Side.other_ne (s : Side) : s.other ≠ s := by cases s <;> decide
theorem Side.eq_or_other (s t : Side) : t = s ∨ t = s.other := by cases s <;> cases t <;> decide

@[grind =] theorem Board.put_apply (b : Board) (cell c : Cell) (s : Side) :
    b.put cell s c = if c = cell then some s else b c := rfl

theorem countP_lt {α} {p q : α → Bool} {l : List α} (h : ∀ x ∈ l, p x → q x) {a} (mem : a ∈ l)
    (hp : ¬p a) (hq : q a) : l.countP p < l.countP q := by
  obtain ⟨s, t, rfl⟩ := List.append_of_mem mem
  have := List.countP_mono_left (l := s) (p := p) (q := q) (by grind)
  have := List.countP_mono_left (l := t) (p := p) (q := q) (by grind)
  grind

theorem countP_le_add {α} {p q r : α → Bool} {l : List α} (h : ∀ x ∈ l, p x → q x ∨ r x) :
    l.countP p ≤ l.countP q + l.countP r := by
  induction l <;> grind

theorem countP_le_succ {p q : Cell → Bool} {l : List Cell} (nodup : l.Nodup) (a : Cell)
    (h : ∀ x ∈ l, p x → q x ∨ x = a) : l.countP p ≤ l.countP q + 1 := by
  have := countP_le_add (p := p) (q := q) (r := (· == a)) (l := l) (by simpa using h)
  have : l.countP (· == a) ≤ 1 := List.nodup_iff_count.1 nodup a
  omega

namespace Game
variable {g : Game} {b : Board} {c : Cell} {s t : Side}

instance : Decidable (g.Exact s) := by unfold Exact; infer_instance
instance : Decidable (g.Playable b c) := by unfold Playable; infer_instance
instance : Decidable (g.HasWon b s) := by unfold HasWon; infer_instance
instance : Decidable (g.Foul b s c) := by unfold Foul; infer_instance

/-- What the lemmas need of a game. The checker tests it. -/
abbrev Fit (g : Game) : Prop :=
  0 < g.width ∧ (g.rule = .renju → ¬g.gravity) ∧ ∀ l ∈ g.lines,
    l.cells.Nodup ∧ (∀ c ∈ l.cells, c < g.size) ∧ (g.rule = .renju → l.cells.length = 5)

/-- `s` may yet win with the line. -/
def Live (g : Game) (b : Board) (s : Side) (l : Line) : Prop :=
  (∀ c ∈ l.cells, b c ≠ some s.other) ∧ (g.Exact s → ∀ c ∈ l.flanks, b c ≠ some s)

/-- Neither side has won, and there is room for a stone. -/
def GoesOn (g : Game) (b : Board) : Prop := (∀ s, ¬g.HasWon b s) ∧ ∃ c, g.Playable b c

theorem not_isOver {p : Position} : ¬g.IsOver p ↔ g.GoesOn p.board ∧ p.passes < 2 := by
  have : (∀ s, ¬g.HasWon p.board s) ↔ ¬g.HasWon p.board .x ∧ ¬g.HasWon p.board .o :=
    ⟨fun h => ⟨h _, h _⟩, fun h s => by cases s <;> simp [h]⟩
  simp [IsOver, GoesOn, this, and_assoc]

theorem mem_through {l : Line} : l ∈ g.through c ↔ l ∈ g.lines ∧ c ∈ l.cells := by simp [through]

theorem hasWon_congr {a : Board} (h : ∀ c, a c = some s ↔ b c = some s) :
    g.HasWon a s ↔ g.HasWon b s := by
  simp [HasWon, h]

theorem hasWon_put_other (empty : b c = none) (ne : s ≠ t) :
    g.HasWon (b.put c t) s ↔ g.HasWon b s := hasWon_congr (by grind)

/-- A new win runs through the new stone. -/
theorem hasWon_put (before : ¬g.HasWon b s) : g.HasWon (b.put c s) s ↔ ∃ l ∈ g.through c,
    (∀ d ∈ l.cells, b.put c s d = some s) ∧ (g.Exact s → ∀ d ∈ l.flanks, b.put c s d ≠ some s) := by
  constructor
  · rintro ⟨l, mem, h⟩
    refine ⟨l, mem_through.2 ⟨mem, Classical.byContradiction fun _ => before ⟨l, mem, ?_⟩⟩, h⟩
    grind
  · exact fun ⟨l, mem, h⟩ => ⟨l, (mem_through.1 mem).1, h⟩

/-- Below an empty cell there is a playable one, within any set that empty cells do not lead out of. -/
theorem exists_playable_in (fit : g.Fit) (set : Cell → Prop)
    (down : ∀ c < g.size, set c → g.width ≤ c → b (c - g.width) = none → set (c - g.width))
    (inside : c < g.size) (empty : b c = none) (mem : set c) : ∃ d, g.Playable b d ∧ set d := by
  induction c using Nat.strongRecOn with | _ c ih
  by_cases h : g.Playable b c
  · exact ⟨c, h, mem⟩
  · have := fit.1
    apply ih (c - g.width) <;> grind [Playable]

theorem exists_playable (fit : g.Fit) (inside : c < g.size) (empty : b c = none) :
    ∃ d, g.Playable b d := by
  simpa using exists_playable_in fit (fun _ => True) (by simp) inside empty trivial

def empties (g : Game) (b : Board) : Nat := (List.range g.size).countP (b · = none)

theorem empties_put (h : g.Playable b c) (s : Side) : g.empties (b.put c s) < g.empties b :=
  countP_lt (a := c) (by grind) (by simp [h.1]) (by grind) (by simp [h.2.1])

/-- A move that wins is no foul. -/
theorem not_foul_of_wins (fit : g.Fit) (before : ¬g.HasWon b s) (wins : g.HasWon (b.put c s) s) :
    ¬g.Foul b s c := by
  rintro ⟨renju, rfl, foul⟩
  obtain ⟨l, mem, full, free⟩ := (hasWon_put before).1 wins
  have five : Five (g.through c) (b.put c .x) := by
    refine ⟨l, mem, ?_, by grind, free (.inr ⟨renju, rfl⟩)⟩
    rw [← (fit.2.2 l (mem_through.1 mem).1).2.2 renju]
    exact List.countP_eq_length.2 (by simpa using full)
  cases h : g.size <;> simp only [h, judge, if_pos five] at foul <;> contradiction

theorem Forces.toHold {goal p} (h : g.Forces s goal p) : g.Forces s .hold p := by
  induction h with
  | ended over safe _ => exact .ended over safe nofun
  | someMove on mine move _ ih => exact .someMove on mine move ih
  | everyMove on his _ ih => exact .everyMove on his ih

/-- The definitions are consistent: if one side wins, the other does not hold. -/
theorem Forces.not_holds {p} (wins : g.Forces s .win p) : ¬g.Forces s.other .hold p := by
  have := s.other_ne
  induction wins <;> intro holds <;> cases holds <;> grind

end Game

/-- What a part of a proof is about: the prover `me`, and his goal. -/
structure Aim extends Game where
  fit : toGame.Fit
  me : Side
  goal : Goal

namespace Aim
open Game
variable {A : Aim} {b : Board} {c : Cell} {s : Side}

/-- The opponent. -/
@[inline] def foe (A : Aim) : Side := A.me.other

@[simp, grind =] theorem me_other : A.me.other = A.foe := rfl
@[simp, grind =] theorem foe_other : A.foe.other = A.me := A.me.other_other
@[simp] theorem foe_ne : A.foe ≠ A.me := A.me.other_ne
@[simp] theorem me_ne : A.me ≠ A.foe := foe_ne.symm
grind_pattern foe_ne => A.foe

theorem marks (A : Aim) (b : Board) (c : Cell) :
    b c = none ∨ b c = some A.me ∨ b c = some A.foe := by
  cases b c with
  | none => simp
  | some s => simpa using A.me.eq_or_other s

theorem goesOn_iff :
    A.GoesOn b ↔ ¬A.HasWon b A.me ∧ ¬A.HasWon b A.foe ∧ ∃ c, A.Playable b c := by
  refine ⟨fun h => ⟨h.1 _, h.1 _, h.2⟩, fun h => ⟨fun s => ?_, h.2.2⟩⟩
  obtain rfl | rfl := A.me.eq_or_other s <;> simp [h]

theorem inside {l} (line : l ∈ A.lines) (cell : c ∈ l.cells) : c < A.size :=
  (A.fit.2.2 l line).2.1 c cell

/-- The prover reaches his goal on this board, with this side to move. -/
def At (A : Aim) (mover : Side) (b : Board) : Prop := A.Forces A.me A.goal ⟨b, mover, 0⟩

theorem At.not_lost (h : A.At s b) : ¬A.HasWon b A.foe := by
  cases h with
  | ended _ safe => exact safe
  | someMove on | everyMove on => exact (not_isOver.1 on).1.1 _

/-- The rule `over`. -/
theorem over (ended : ¬A.GoesOn b) (safe : ¬A.HasWon b A.foe)
    (enough : A.goal = .win → A.HasWon b A.me) {n} : A.Forces A.me A.goal ⟨b, s, n⟩ :=
  .ended (Classical.byContradiction fun h => ended (not_isOver.1 h).1) safe enough

theorem won (wins : A.HasWon b A.me) (safe : ¬A.HasWon b A.foe) : A.At s b :=
  over (fun on => on.1 _ wins) safe fun _ => wins

/-- Once the game has ended, it does not matter whose turn it is. -/
theorem At.of_ended (h : A.At s b) (ended : ¬A.GoesOn b) {t n} :
    A.Forces A.me A.goal ⟨b, t, n⟩ := by
  cases h with
  | ended _ safe enough => exact over ended safe enough
  | someMove on | everyMove on => exact absurd (not_isOver.1 on).1 ended

theorem move (on : A.GoesOn b) (playable : A.Playable b c) (fair : ¬A.Foul b A.me c)
    (next : A.At A.foe (b.put c A.me)) : A.At A.me b :=
  .someMove (not_isOver.2 ⟨on, by simp⟩) rfl (.place c playable fair) next

theorem two_passes (hold : A.goal = .hold) (safe : ¬A.HasWon b A.foe) {n} (two : 2 ≤ n) :
    A.Forces A.me A.goal ⟨b, s, n⟩ :=
  .ended (.inr (.inr (.inr two))) safe (by simp [hold])

/-- After a pass, a prover who need only hold passes too. -/
theorem pass_back (renju : A.rule = .renju) (hold : A.goal = .hold) (safe : ¬A.HasWon b A.foe) :
    A.Forces A.me A.goal ⟨b, A.me, 1⟩ := by
  by_cases on : A.GoesOn b
  · exact .someMove (not_isOver.2 ⟨on, by simp⟩) rfl (.pass renju) (two_passes hold safe (by simp))
  · exact over on safe (by simp [hold])

/-- A pass of the opponent takes nothing from the prover: no win starts with a pass. -/
theorem At.after_his_pass (renju : A.rule = .renju) (h : A.At A.me b) :
    A.Forces A.me A.goal ⟨b, A.me, 1⟩ := by
  by_cases on : A.GoesOn b
  case neg => exact h.of_ended on
  by_cases hold : A.goal = .hold
  · exact pass_back renju hold h.not_lost
  have win : A.goal = .win := by cases h : A.goal <;> simp_all
  have never {s n} (h : A.Forces A.me A.goal ⟨b, s, n⟩) : ¬A.IsOver ⟨b, s, n⟩ := by
    cases h with
    | ended _ _ enough => exact absurd (enough win) (on.1 _)
    | someMove on | everyMove on => exact on
  cases id h with
  | ended over => exact absurd over (never h)
  | everyMove _ his => simp at his
  | someMove _ _ move next =>
    cases move with
    | place c playable fair =>
      exact .someMove (not_isOver.2 ⟨on, by simp⟩) rfl (.place c playable fair) next
    | pass =>
      cases id next with
      | ended over => exact absurd over (never next)
      | someMove _ mine => simp at mine
      | everyMove _ _ all => simpa using (not_isOver.1 (never (all _ (.pass renju)))).2

theorem At.after_my_pass (hold : A.goal = .hold) (h : A.At A.foe b) :
    A.Forces A.me A.goal ⟨b, A.foe, 1⟩ := by
  by_cases on : A.GoesOn b
  case neg => exact h.of_ended on
  cases id h with
  | ended over => exact absurd over (not_isOver.2 ⟨on, by simp⟩)
  | someMove _ mine => simp at mine
  | everyMove _ _ all =>
    refine .everyMove (not_isOver.2 ⟨on, by simp⟩) rfl fun _ move => ?_
    cases move with
    | place c playable fair => exact all _ (.place c playable fair)
    | pass => exact two_passes hold h.not_lost (by simp)

/-- The turn `pass`. -/
theorem pass (renju : A.rule = .renju) (hold : A.goal = .hold) (on : A.GoesOn b)
    (next : A.At A.foe b) : A.At A.me b :=
  .someMove (not_isOver.2 ⟨on, by simp⟩) rfl (.pass renju) (next.after_my_pass hold)

theorem replies (on : A.GoesOn b)
    (moves : ∀ c, A.Playable b c → ¬A.Foul b A.foe c → A.At A.me (b.put c A.foe))
    (pass : A.rule = .renju → A.goal = .win → A.At A.me b) : A.At A.foe b := by
  refine .everyMove (not_isOver.2 ⟨on, by simp⟩) rfl fun _ move => ?_
  cases move with
  | place c playable fair => simpa [At] using moves c playable fair
  | pass renju =>
    simp only [foe_other]
    by_cases hold : A.goal = .hold
    · exact pass_back renju hold (on.1 _)
    · exact (pass renju (by cases h : A.goal <;> simp_all)).after_his_pass renju

/-- The prover wins on the spot. -/
theorem wins_at (playable : A.Playable b c) (safe : ¬A.HasWon b A.foe)
    (wins : A.HasWon (b.put c A.me) A.me) : A.At A.me b := by
  by_cases before : A.HasWon b A.me
  · exact won before safe
  · exact move (goesOn_iff.2 ⟨before, safe, c, playable⟩) playable
      (not_foul_of_wins A.fit before wins)
      (won wins (by rwa [hasWon_put_other playable.2.1 foe_ne]))

/-- The case `else`: a move elsewhere that does not win leaves the prover's win as it is. -/
theorem else_wins {d} (playable : A.Playable b c) (wins : A.HasWon (b.put c A.me) A.me)
    (empty : b d = none) (ne : d ≠ c) (safe : ¬A.HasWon (b.put d A.foe) A.foe) :
    A.At A.me (b.put d A.foe) :=
  wins_at (c := c) (by grind [Playable]) safe ((hasWon_congr (by grind)).1 wins)

/-- A strategy, given by what it keeps true whenever the opponent is to move. -/
theorem strategy (keeps : Board → Prop) (no_pass : A.rule = .renju → A.goal = .hold)
    (safe : ∀ b, keeps b → ¬A.HasWon b A.foe)
    (full : ∀ b, keeps b → (∀ c, ¬A.Playable b c) → A.goal = .win → A.HasWon b A.me)
    (answer : ∀ b c, keeps b → A.GoesOn b → A.Playable b c →
      (∀ b', keeps b' → A.empties b' ≤ A.empties (b.put c A.foe) → A.At A.foe b') →
      A.At A.me (b.put c A.foe))
    (start : keeps b) : A.At A.foe b := by
  induction h : A.empties b using Nat.strongRecOn generalizing b with | _ n ih
  by_cases on : A.GoesOn b
  · refine replies on (fun c playable _ => answer b c start on playable fun b' kept le => ?_)
      (by grind)
    exact ih _ (by have := empties_put playable A.foe; omega) kept rfl
  · exact over on (safe b start) (by grind [goesOn_iff])

/-- A prover who need only hold has nothing to show where the game ends and he has not lost. -/
theorem holds_unless_goesOn (hold : A.goal = .hold) (safe : ¬A.HasWon b A.foe)
    (h : A.GoesOn b → A.At s b) : A.At s b := by
  by_cases on : A.GoesOn b
  · exact h on
  · exact over on safe (by simp [hold])

/-- The opponent has no live line. -/
def Blocked (A : Aim) (b : Board) : Prop := ∀ l ∈ A.lines, ¬A.Live b A.foe l

theorem Blocked.put (h : A.Blocked b) (empty : b c = none) (s : Side) : A.Blocked (b.put c s) :=
  fun l mem live => h l mem (by grind [Live])

theorem Blocked.not_lost (h : A.Blocked b) : ¬A.HasWon b A.foe :=
  fun ⟨l, mem, _⟩ => h l mem (by grind [Live])

/-- The step `blocked`. In Renju the prover passes, and elsewhere he plays anywhere. -/
theorem blocked (hold : A.goal = .hold) (h : A.Blocked b) : A.At s b := by
  have turn {b} (h : A.Blocked b)
      (ih : ∀ b', A.Blocked b' → A.empties b' ≤ A.empties b → A.At A.foe b') : A.At A.me b := by
    refine holds_unless_goesOn hold h.not_lost fun on => ?_
    by_cases renju : A.rule = .renju
    · exact pass renju hold on (ih b h (Nat.le_refl _))
    · obtain ⟨d, playable⟩ := on.2
      exact move on playable (renju ·.1)
        (ih _ (h.put playable.2.1 _) (Nat.le_of_lt (empties_put playable _)))
  have step {b} (h : A.Blocked b) : A.At A.foe b :=
    strategy A.Blocked (fun _ => hold) (fun _ => Blocked.not_lost) (by simp [hold])
      (fun _ _ h _ playable => turn (h.put playable.2.1 _)) h
  obtain rfl | rfl := A.me.eq_or_other s
  · exact turn h fun _ h _ => step h
  · exact step h

end Aim
end Forcewin
