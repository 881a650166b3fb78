import Forcewin.Lemmas.Shapes
import Forcewin.Lemmas.Zones

/-! # Renju: a verdict stands on every board that keeps its grounds -/

namespace Forcewin
open List Game

/-- Sets of cells, each with the `n` of the Zn that must take it in. -/
abbrev Grounds := List (Nat × List Cell)

def Ranks.TakesIn (z : Ranks) (grounds : Grounds) : Prop := ∀ g ∈ grounds, ∀ c ∈ g.2, z c ≤ g.1

abbrev Clear (b : Board) (l : Line) : Prop := ∀ c ∈ l.cells, b c ≠ some .o

abbrev Doubtful (lines : List Line) (b : Board) : Prop :=
  ¬(Overline lines b ∨ TwoFours lines b) ∧ TwoDirections (threes lines b)

/-- The grounds of the verdict on `p`: those that `own` gives for one cell, for `p` and some sequels. -/
def grounds (own : (lines : List Line) → Board → Cell → (foul : Bool) → Grounds)
    (through : Cell → List Line) : Nat → Board → Cell → Grounds
  | 0, _, _ => []
  | n + 1, before, p =>
    let b := before.put p .x
    let foul := judge through (n + 1) before p = .foul
    own (through p) b p foul ++ if Doubtful (through p) b then
      (threes (through p) b).flatMap fun t =>
        if judge through n b t.2 = (if foul then .good else .foul) then grounds own through n b t.2
        else []
    else []

variable {lines lines' : List Line} {b b' : Board} {z : Ranks} {A : Aim}

/-- What the grounds of one cell must ensure, where `b'` is a board that the zone allows. -/
structure Steady (lines : List Line) (b b' : Board) (foul : Bool) : Prop where
  no_five : ¬Five lines b'
  of_foul : foul → Keeps id id lines b lines b' ∧ (Overline lines b → Overline lines b')
  of_good : ¬foul → ¬Shapes lines b' (fun _ => true) ∨
    Keeps id id lines b' lines b ∧ (Overline lines b' → Overline lines b)

theorem Shapes.mono {good good' : Cell → Bool} (h : Shapes lines b good)
    (le : ∀ t ∈ threes lines b, good t.2 → good' t.2) : Shapes lines b good' :=
  (Keeps.same fun _ mem _ _ h => ⟨mem, fun _ _ => rfl, h.2.2⟩).shapes id le h

/-- With more black stones a five stays one, or becomes an overline. It never becomes good. -/
theorem five_not_good (renju : A.rule = .renju) (more : ∀ c, b c = some .x → b' c = some .x)
    {n p} (five : judge A.through n b p = .five) : judge A.through n b' p ≠ .good := by
  cases n with | zero => cases five | succ n
  rw [judge_succ] at five ⊢
  have ⟨l, mem, count, _⟩ : Five (A.through p) (b.put p .x) := by
    split at five
    · assumption
    · split at five <;> cases five
  have length := (A.fit.2.2 l (mem_through.1 mem).1).2.2 renju
  have black : ∀ c ∈ l.cells, b'.put p .x c = some .x := by
    have := all_black length (Nat.le_of_eq count.symm); grind
  have count : blackStones (b'.put p .x) l = 5 := length ▸ countP_eq_length.2 (by simpa using black)
  split
  · simp
  next no_five =>
    rw [if_pos (.inl ⟨l, mem, count, Classical.byContradiction fun free =>
      no_five ⟨l, mem, count, by simp +contextual [black], by simpa using free⟩⟩)]
    simp

/-- Good sequels keep real threes real, and foul ones keep false threes false. -/
theorem grounds_steady {own} (renju : A.rule = .renju)
    (more : ∀ b b', A.Allows z b b' → ∀ c, b c = some .x → b' c = some .x)
    (steady : ∀ b b' p foul, A.Allows z b b' → b p = some .x → ¬Five (A.through p) b →
      z.TakesIn (own (A.through p) b p foul) → Steady (A.through p) b b' foul)
    {n p} (allows : A.Allows z b b') (empty : b p = none)
    (no_win : judge A.through n b p ≠ .five) (taken : z.TakesIn (grounds own A.through n b p)) :
    judge A.through n b' p = judge A.through n b p := by
  induction n generalizing b b' p with | zero => rfl | succ n ih
  have allows := allows.put empty .x
  have no_five : ¬Five (A.through p) (b.put p .x) := fun h => no_win (by rw [judge_succ, if_pos h])
  have steady := steady _ _ p (judge A.through (n + 1) b p = .foul) allows (by simp [Board.put])
    no_five fun g mem => taken g (mem_append_left _ mem)
  have sequel (doubtful : Doubtful (A.through p) (b.put p .x)) t
      (mem : t ∈ threes (A.through p) (b.put p .x))
      (needed : judge A.through n (b.put p .x) t.2 =
        if judge A.through (n + 1) b p = .foul then .good else .foul) :=
    ih allows (empty_of_mem_threes mem) (by rw [needed]; split <;> simp) fun g h =>
      taken g (mem_append_right _ (by
        rw [if_pos doubtful]; exact mem_flatMap.2 ⟨t, mem, by rwa [if_pos needed]⟩))
  have verdict := judge_succ A.through n b p
  rw [if_neg no_five] at verdict
  rw [judge_succ _ _ b', if_neg steady.no_five]
  split at verdict
  next shapes =>
    obtain ⟨keeps, overline⟩ := steady.of_foul (by simp [verdict])
    rw [verdict, if_pos]
    by_cases plain : Overline (A.through p) (b.put p .x) ∨ TwoFours (A.through p) (b.put p .x)
    · exact plain.imp overline (.inl ∘ keeps.fours)
    refine keeps.shapes overline (fun t mem good => ?_) shapes
    have ⟨s, hs, t', ht, ne⟩ := (or_assoc.2 shapes).resolve_left plain
    have good := of_decide_eq_true good
    have := sequel ⟨plain, s, (mem_filter.1 hs).1, t', (mem_filter.1 ht).1, ne⟩ t mem
    simp [this (by simp [verdict, good]), good]
  next shapes =>
    rw [verdict, if_neg]
    intro shapes'
    obtain never | ⟨keeps, overline⟩ := steady.of_good (by simp [verdict])
    · exact never (shapes'.mono (by simp))
    have plain := fun h => shapes (or_assoc.1 (.inl h))
    have ⟨s, hs, t, ht, ne⟩ :=
      (or_assoc.2 (keeps.shapes (good' := fun _ => true) overline (by simp) shapes')).resolve_left plain
    refine shapes (keeps.shapes overline (fun u mem good => ?_) shapes')
    have good := of_decide_eq_true good
    have := sequel ⟨plain, s, (mem_filter.1 hs).1, t, (mem_filter.1 ht).1, ne⟩ _ (keeps.three mem)
    cases old : judge A.through n (b.put p .x) u.2
    · exact absurd good (five_not_good renju (more _ _ allows) old)
    · cases good.symm.trans ((this (by rw [verdict]; exact old)).trans old)
    · exact decide_eq_true old

/-! ## Black wins -/

def Board.onlyBlack (b : Board) : Board := fun c => if b c = some .x then some .x else none

/-- The cells on which White may neither gain nor lose a stone. -/
def closedToWhite (lines : List Line) (b : Board) (_ : Cell) (foul : Bool) : Grounds :=
  let strong := lines.filter (3 ≤ blackStones b ·)
  if foul then (strong.filter (Clear b ·)).map (1, ·.cells)
  else if Shapes strong b.onlyBlack fun _ => true then
    strong.map (1, ·.cells.filter (b · = some .o))
  else []

section
variable (black : ∀ c, b' c = some .x ↔ b c = some .x)
include black

theorem blackStones_congr (l) : blackStones b' l = blackStones b l := by simp [blackStones, black]

theorem Keeps.of_black (h : ∀ l ∈ lines, 3 ≤ blackStones b l → Clear b l → l ∈ lines' ∧ Clear b' l) :
    Keeps id id lines b lines' b' := by
  refine .same fun l mem n strong ⟨count, clear, free⟩ => ?_
  obtain ⟨mem, clear'⟩ := h l mem (by omega) clear
  refine ⟨mem, fun c on => ?_, by simpa [black] using free⟩
  have := black c; have := clear c on; have := clear' c on
  rcases _ : b c with _ | _ | _ <;> rcases _ : b' c with _ | _ | _ <;> simp_all

theorem Overline.of_black (h : ∀ l ∈ lines, 3 ≤ blackStones b l → l ∈ lines') :
    Overline lines b → Overline lines' b' := fun ⟨l, mem, count, flank⟩ =>
  ⟨l, h l mem (by omega), (blackStones_congr black l).trans count, by simpa [black] using flank⟩

/-- White stones only take shapes away. -/
theorem Shapes.of_black {good} (strong : ∀ l ∈ lines, 3 ≤ blackStones b' l → l ∈ lines')
    (h : Shapes lines b good) : Shapes lines' b'.onlyBlack fun _ => true := by
  simp only [blackStones_congr black] at strong
  have black c : b'.onlyBlack c = some .x ↔ b c = some .x := by simp [Board.onlyBlack, black]
  exact (Keeps.of_black black fun l mem h _ => ⟨strong l mem h, by simp [Clear, Board.onlyBlack]⟩).shapes
    (Overline.of_black black strong) (by simp) h

end

theorem closedToWhite_steady (renju : A.rule = .renju) (me : A.me = .x) (b b' p foul)
    (allows : A.Allows z b b') (no_five : ¬Five (A.through p) b)
    (taken : z.TakesIn (closedToWhite (A.through p) b p foul)) : Steady (A.through p) b b' foul := by
  have black := me ▸ allows.own
  have back c := (black c).symm
  have same {c} kept := allows.same (c := c) kept (by simp [renju])
  refine ⟨fun ⟨l, mem, count, _, free⟩ => no_five ⟨l, mem, ?_⟩, fun is_foul => ?_, fun is_good => ?_⟩
  · rw [blackStones_congr black] at count
    have := all_black ((A.fit.2.2 l (mem_through.1 mem).1).2.2 renju) (Nat.le_of_eq count.symm)
    exact ⟨count, by simp +contextual [this], by simpa [black] using free⟩
  · refine ⟨.of_black black fun l mem strong clear => ⟨mem, fun c on => ?_⟩,
      .of_black black fun _ mem _ => mem⟩
    simp only [closedToWhite, if_pos is_foul] at taken
    rw [same (taken (1, l.cells) (mem_map_of_mem (mem_filter.2 ⟨by simp [*], decide_eq_true clear⟩)) c on)]
    exact clear c on
  simp only [closedToWhite, if_neg is_good] at taken
  split at taken
  · refine .inr ⟨.of_black back fun l mem strong clear => ⟨mem, fun c on white => ?_⟩,
      .of_black back fun _ mem _ => mem⟩
    rw [blackStones_congr black] at strong
    have := same (taken _ (mem_map_of_mem (a := l) (by simp [*])) c (by simp [on, white]))
    exact clear c on (this.trans white)
  next none => exact .inl fun shapes => none (shapes.of_black back (by simp +contextual))

/-- Black's move stays legal on every board that the zone allows. -/
theorem stays_good (renju : A.rule = .renju) (me : A.me = .x) {p} (allows : A.Allows z b b')
    (empty : b p = none) (good : judge A.through A.size b p = .good)
    (taken : z.TakesIn (grounds closedToWhite A.through A.size b p)) : ¬A.Foul b' A.me p := by
  have := grounds_steady renju (fun _ _ h c => (me ▸ h.own c).2)
    (fun b b' p foul allows _ => closedToWhite_steady renju me b b' p foul allows)
    allows empty (by simp [good]) taken
  simp [Foul, this, good]

/-- A move that would be no foul without any white stones needs no grounds. -/
theorem quiet_not_foul {g : Game} {p s} (black : ∀ c, b' c = some .x ↔ b.put p .x c = some .x)
    (strong : ∀ l ∈ g.through p, 3 ≤ blackStones b' l → l ∈ lines)
    (quiet : ¬Shapes lines b'.onlyBlack fun _ => true) : ¬g.Foul b s p := by
  rintro ⟨_, _, foul⟩
  cases size : g.size with | zero => simp [size, judge] at foul | succ n
  rw [size, judge_succ] at foul
  split at foul
  · cases foul
  split at foul
  next shapes => exact quiet (shapes.of_black black strong)
  · cases foul

/-! ## White wins -/

/-- Strong clear lines stay as they are. No other line of a foul is filled, and no other line of a
good cell becomes strong. -/
def limitsOnBlack (lines : List Line) (b : Board) (p : Cell) (foul : Bool) : Grounds :=
  (lines.filter (Clear b ·)).map fun l =>
    if 3 ≤ blackStones b l then (1, l.cells ++ l.flanks)
    else ((if foul then 5 else 3) - blackStones b l, l.cells.filter (· ≠ p))

theorem Aim.Allows.more_black (renju : A.rule = .renju) (me : A.me = .o) (allows : A.Allows z b b')
    (c) (black : b c = some .x) : b' c = some .x := by
  have := allows.own c; have := allows.lost c
  rcases _ : b' c with _ | _ | _ <;> simp_all [Aim.MayLose, Exact, Aim.foe, Side.other]

theorem limitsOnBlack_steady (renju : A.rule = .renju) (me : A.me = .o) (b b' p foul)
    (allows : A.Allows z b b') (stone : b p = some .x) (no_five : ¬Five (A.through p) b)
    (taken : z.TakesIn (limitsOnBlack (A.through p) b p foul)) : Steady (A.through p) b b' foul := by
  have white := me ▸ allows.own
  have taken l (mem : l ∈ A.through p) (clear : Clear b l) :=
    taken _ (mem_map_of_mem (mem_filter.2 ⟨mem, decide_eq_true clear⟩))
  have same l (mem : l ∈ A.through p) (clear : Clear b l) (strong : 3 ≤ blackStones b l) :
      (∀ c ∈ l.cells, b' c = b c) ∧ ∀ c ∈ l.flanks, b' c = b c := by
    have taken := taken l mem clear
    simp only [if_pos strong] at taken
    exact forall_mem_append.1 fun c on => allows.same (taken c on) (by simp [renju])
  have count l (mem : l ∈ A.through p) (clear : Clear b l) (strong : 3 ≤ blackStones b l) :
      blackStones b' l = blackStones b l :=
    countP_congr (by simp +contextual [(same l mem clear strong).1])
  have strong l (mem : l ∈ A.through p) (clear : Clear b' l)
      (many : (if foul then 5 else 3) ≤ blackStones b' l) : Clear b l ∧ 3 ≤ blackStones b l := by
    have clear : Clear b l := by simpa [Clear, white] using clear
    refine ⟨clear, Classical.byContradiction fun weak => ?_⟩
    have taken := taken l mem clear
    simp only [if_neg weak] at taken
    generalize limit : (if foul then 5 else 3) = n at many taken
    have := allows.few l (mem_through.1 mem).1 (me ▸ clear) (n - blackStones b l)
      (by grind) (by grind)
    have : blackStones b' l ≤ blackStones b l + Aim.extras z b b' (n - blackStones b l) l :=
      countP_le_add fun c on => by
        have := taken c; have := clear c on
        rcases _ : b c with _ | _ | _ <;> grind
    grind
  have full {b} l (mem : l ∈ A.through p) (five : blackStones b l = 5) : Clear b l := by
    have := all_black ((A.fit.2.2 l (mem_through.1 mem).1).2.2 renju) (Nat.le_of_eq five.symm)
    simp +contextual [Clear, this]
  refine ⟨fun ⟨l, mem, five, clear', free⟩ => ?_, fun _ => ⟨.same ?_, ?_⟩,
    fun good => .inr ⟨.same ?_, ?_⟩⟩
  · obtain ⟨clear, strong⟩ := strong l mem clear' (by split <;> omega)
    exact no_five ⟨l, mem, count l mem clear strong ▸ five, clear,
      fun c on => (same l mem clear strong).2 c on ▸ free c on⟩
  · intro l mem n _ ⟨_, clear, free⟩
    have same := same l mem clear (by omega)
    exact ⟨mem, same.1, fun c on => same.2 c on ▸ free c on⟩
  · intro ⟨l, mem, five, c, on, black⟩
    exact ⟨l, mem, (count l mem (full l mem five) (by omega)).trans five, c, on,
      allows.more_black renju me c black⟩
  · intro l mem n _ ⟨_, clear', free⟩
    obtain ⟨clear, strong⟩ := strong l mem clear' (by simp only [if_neg good]; omega)
    have same := same l mem clear strong
    exact ⟨mem, fun c on => (same.1 c on).symm, fun c on => same.2 c on ▸ free c on⟩
  · intro ⟨l, mem, five, c, on, black⟩
    obtain ⟨clear, strong⟩ := strong l mem (full l mem five) (by split <;> omega)
    exact ⟨l, mem, count l mem clear strong ▸ five, c, on, (same l mem clear strong).2 c on ▸ black⟩

/-- The case `foul CELL`: Black's foul stays one on every board that the zone allows. -/
theorem foul_zone {p} (foul : A.Foul b A.foe p) (playable : A.Playable b p) (kept : z p ≤ 1)
    (taken : z.TakesIn (grounds limitsOnBlack A.through A.size b p)) : A.Covers z b p := by
  intro b' allows fair
  obtain ⟨renju, foe, foul⟩ := foul
  have me : A.me = .o := by rw [← Aim.foe_other, foe]; rfl
  have := grounds_steady renju (fun _ _ h => h.more_black renju me) (limitsOnBlack_steady renju me)
    allows playable.2.1 (by simp [foul]) taken
  exact absurd ⟨renju, foe, this.trans foul⟩ (fair (allows.playable playable kept).2.1)

end Forcewin
