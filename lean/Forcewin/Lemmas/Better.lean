import Forcewin.Lemmas.Play

/-! # Comparing positions by their lines

This is why `see` may pass over dead cells, and why taking a stone away cannot help its owner. -/

namespace Forcewin.Aim
open Game
variable {A : Aim} {a b : Board} {c : Cell} {s : Side}

/-- On each line that the prover can fill in `a`, he is as far in `b`, and the other way round for
the opponent. With gravity, the same cells are empty. -/
structure Better (A : Aim) (a b : Board) : Prop where
  mine : ∀ l ∈ A.lines, (∀ c ∈ l.cells, a c ≠ some A.foe) →
    ∀ c ∈ l.cells, b c ≠ some A.foe ∧ (a c = some A.me → b c = some A.me)
  his : ∀ l ∈ A.lines, (∀ c ∈ l.cells, b c ≠ some A.me) →
    ∀ c ∈ l.cells, a c ≠ some A.me ∧ (b c = some A.foe → a c = some A.foe)
  empty : A.gravity → ∀ c, a c = none ↔ b c = none

namespace Better

theorem lost (rule : A.rule = .freestyle) (h : A.Better a b) :
    A.HasWon b A.foe → A.HasWon a A.foe :=
  fun ⟨l, mem, full, _⟩ => ⟨l, mem, by have := h.his l mem; grind, by simp [Exact, rule]⟩

theorem won (rule : A.rule = .freestyle) (h : A.Better a b) : A.HasWon a A.me → A.HasWon b A.me :=
  fun ⟨l, mem, full, _⟩ => ⟨l, mem, by have := h.mine l mem; grind, by simp [Exact, rule]⟩

theorem both (h : A.Better a b) (ha : a c = none) (hb : b c = none) (s : Side) :
    A.Better (a.put c s) (b.put c s) where
  mine l mem free := by have := h.mine l mem (by grind); grind
  his l mem free := by have := h.his l mem (by grind); grind
  empty := by have := h.empty; grind

/-- A stone of the prover in `a`, on a cell that is taken in `b`. -/
theorem mine_in_vain (h : A.Better a b) (free : ¬A.gravity) (ha : a c = none) (hb : b c ≠ none) :
    A.Better (a.put c A.me) b where
  mine l mem free := by have := h.mine l mem (by grind); have := A.marks b c; grind
  his l mem free := by have := h.his l mem free; have := A.marks b c; grind
  empty := by simp [free]

/-- A stone of the opponent in `b`, on a cell that is taken in `a`. -/
theorem his_in_vain (h : A.Better a b) (free : ¬A.gravity) (ha : a c ≠ none) (hb : b c = none) :
    A.Better a (b.put c A.foe) where
  mine l mem free := by have := h.mine l mem free; have := A.marks a c; grind
  his l mem free := by have := h.his l mem (by grind); have := A.marks a c; grind
  empty := by simp [free]

theorem mine_spare (h : A.Better a b) (free : ¬A.gravity) : A.Better a (b.put c A.me) where
  mine l mem free := by have := h.mine l mem free; grind
  his l mem free := by have := h.his l mem (by grind); grind
  empty := by simp [free]

theorem his_spare (h : A.Better a b) (free : ¬A.gravity) : A.Better (a.put c A.foe) b where
  mine l mem free := by have := h.mine l mem (by grind); grind
  his l mem free := by have := h.his l mem free; grind
  empty := by simp [free]

theorem playable (h : A.Better a b) (ha : a c = none) (hb : b c = none) :
    A.Playable a c ↔ A.Playable b c := by
  have := h.empty; grind [Playable]

/-- Where `a` goes on and `b` does not, the prover has won `b`, or its board is full. -/
theorem of_ended (rule : A.rule = .freestyle) (h : A.Better a b) (on : A.GoesOn a)
    (ended : ¬A.GoesOn b) (full : ¬A.gravity → (∀ c < A.size, b c ≠ none) → A.At s b) {t} :
    A.At t b := by
  have safe : ¬A.HasWon b A.foe := mt (h.lost rule) (on.1 _)
  by_cases wins : A.HasWon b A.me
  · exact Aim.won wins safe
  have none c : ¬A.Playable b c := fun h => ended (goesOn_iff.2 ⟨wins, safe, c, h⟩)
  obtain ⟨c, _⟩ := on.2
  have := h.empty
  have free : ¬A.gravity := by have := none c; grind [Playable]
  exact (full free fun c => by have := none c; grind [Playable]).of_ended ended

end Better

/-- The prover keeps to his strategy for `a`. He plays anywhere when its cell is taken, and imagines
some move when the opponent's is not possible in `a`. -/
theorem At.better (rule : A.rule = .freestyle) (h : A.At s a) (better : A.Better a b) :
    A.At s b := by
  have fair b s c : ¬A.Foul b s c := by simp [Foul, rule]
  suffices ∀ p, A.Forces A.me A.goal p → p.passes = 0 → ∀ b, A.Better p.board b → A.At p.mover b
    from this _ h rfl b better
  clear h better
  intro p h
  induction h with intro passes b better
  | @ended p over safe enough =>
    by_cases wins : A.HasWon p.board A.me
    · exact won (better.won rule wins) (mt (better.lost rule) safe)
    refine blocked (by cases h : A.goal <;> simp_all) fun l mem live => safe ⟨l, mem, ?_, ?_⟩
    · intro c on_line
      have taken : p.board c ≠ none := fun empty => not_isOver.2
        ⟨goesOn_iff.2 ⟨wins, safe, exists_playable A.fit (inside mem on_line) empty⟩, by omega⟩ over
      have := better.his l mem (by simpa using live.1) c on_line
      have := A.marks p.board c
      grind
    · simp [Exact, rule]
  | @someMove p _ on mine move _ ih =>
    have on := (not_isOver.1 on).1
    cases move with
    | pass renju => simp [rule] at renju
    | place c playable =>
    simp only [mine, me_other, forall_const] at ih ⊢
    have ha := playable.2.1
    by_cases on' : A.GoesOn b
    case neg =>
      exact better.of_ended rule on on' fun free full =>
        ih b (better.mine_in_vain free ha (full c playable.1))
    by_cases hb : b c = none
    · exact move on' ((better.playable ha hb).1 playable) (fair _ _ _) (ih _ (better.both ha hb _))
    · obtain ⟨d, spare⟩ := on'.2
      have free : ¬A.gravity := fun gravity => hb ((better.empty gravity c).1 ha)
      exact move on' spare (fair _ _ _) (ih _ ((better.mine_in_vain free ha hb).mine_spare free))
  | @everyMove p on his _ ih =>
    have on := (not_isOver.1 on).1
    have ih c (playable : A.Playable p.board c) := ih _ (.place c playable (fair _ _ _)) rfl
    simp only [his, me_other, foe_other] at ih ⊢
    obtain ⟨d, spare⟩ := on.2
    by_cases on' : A.GoesOn b
    case neg => exact better.of_ended rule on on' fun free _ => ih d spare b (better.his_spare free)
    refine replies on' (fun c playable _ => ?_) (by simp [rule])
    have hb := playable.2.1
    by_cases ha : p.board c = none
    · exact ih c ((better.playable ha hb).2 playable) _ (better.both ha hb _)
    · have free : ¬A.gravity := fun gravity => ha ((better.empty gravity c).2 hb)
      exact ih d spare _ ((better.his_in_vain free ha hb).his_spare free)

end Forcewin.Aim
