import Forcewin.Lemmas.Gravity

/-! # The step `shadow`

As for `follow`, the lemma takes any sets of cells that fit together. -/

namespace Forcewin.Shadow
open Game Aim

structure Plan where
  /-- The cells that the prover gets, and the columns that are not kept. -/
  (gets spare : Cell → Bool)

variable (A : Aim) (start : Board) (plan : Plan)

/-- A kept column is made of pairs whose upper cell the prover gets. If its top is left over, he gets
cells in no other. -/
abbrev Plan.FitsAt (c : Cell) : Prop :=
  (A.width ≤ c → plan.spare c = plan.spare (c - A.width)) ∧
  if start c ≠ none then ¬plan.gets c ∧ (A.width ≤ c → start (c - A.width) ≠ none)
  else if plan.gets c then
    A.width ≤ c ∧ ¬plan.spare c ∧ start (c - A.width) = none ∧ ¬plan.gets (c - A.width)
  else if plan.spare c then True
  else if c + A.width < A.size then plan.gets (c + A.width) = true
  else ∀ d < A.size, plan.gets d → d ≤ c ∧ (c - d) % A.width = 0

/-- The opponent cannot take the cell before the prover has won. -/
def Plan.Bars (c : Cell) : Prop := plan.gets c ∨ ∃ t, A.Threat start A.me t ∧
  (c = t + A.width ∨ plan.gets t ∧ t ≤ c ∧ (c - t) % A.width = 0)

structure Plan.Works : Prop where
  cells : ∀ c < A.size, plan.FitsAt A start c
  even : (∀ c, ¬plan.gets c) ∨ A.emptiesIn plan.spare start % 2 = 0
  stops : ∀ l ∈ A.lines, A.Live start A.foe l → (∃ c ∈ l.cells, plan.Bars A start c) ∨
    (∃ c ∈ l.cells, start c = none ∧ c + A.width ∈ l.cells) ∨
    ∀ c ∈ l.cells, A.width ≤ c ∧ start (c - A.width) ≠ some A.foe

/-- The prover has every cell that he gets. -/
def Done (b : Board) : Prop := ∀ c < A.size, plan.gets c → b c = some A.me

/-- Or he will get them, and has a spare move whenever he needs one. -/
def Paired (b : Board) : Prop := A.emptiesIn plan.spare b % 2 = 0 ∧
  ∀ c < A.size, plan.gets c → b c = some A.me ∨ b c = none ∧ b (c - A.width) = none

/-- What the prover keeps true whenever the opponent is to move. -/
structure Kept (b : Board) : Prop where
  grown : A.Grown start b
  safe : ¬A.HasWon b A.foe
  covered : ∀ c, c + A.width < A.size → start c ≠ some A.foe → b c = some A.foe →
    b (c + A.width) = some A.me
  gets : Done A plan b ∨ Paired A plan b

variable {A start plan} {b : Board} {c : Cell} (gravity : A.gravity) (works : plan.Works A start)
include gravity works

theorem Kept.not_his (h : Kept A start plan b) (playable : A.Playable b c) (d) (inside : d < A.size)
    (gets : plan.gets d) : b.put c A.foe d ≠ some A.foe := by
  have : A.width ≤ d := by have := works.cells d inside; grind
  have : b d = some A.me ∨ b d = none ∧ b (d - A.width) = none :=
    h.gets.elim (.inl <| · d inside gets) (·.2 d inside gets)
  grind [Playable]

theorem Kept.not_lost (rule : A.rule = .freestyle) (stacked : A.Stacked) (h : Kept A start plan b)
    (on : A.GoesOn b) (playable : A.Playable b c) : ¬A.HasWon (b.put c A.foe) A.foe := by
  rintro ⟨l, mem, full, _⟩
  have grown := h.grown.put gravity playable A.foe
  have not_his := h.not_his gravity works playable
  have not_won := mt (hasWon_put_other playable.2.1 me_ne).1 (on.1 A.me)
  have under d (on_line : d + A.width ∈ l.cells) (new : start d ≠ some A.foe) :
      b.put c A.foe d = some A.me := by
    have inside := inside mem on_line
    have := full _ on_line; have := h.covered d; have := A.marks b d; have := A.fit.1
    have := grown.settled _ inside; have := h.grown.settled _ inside; have := playable.2.1
    simp only [Nat.add_sub_cancel] at *
    clear full not_his; grind
  obtain ⟨d, on_line, gets | ⟨t, threat, rfl | ⟨gets, le, column⟩⟩⟩ | ⟨d, low, empty, high⟩ | lies :=
    works.stops l mem ⟨fun d _ => by have := grown.kept d; clear under; grind, by simp [Exact, rule]⟩
  · exact not_his d (inside mem on_line) gets (full d on_line)
  · exact not_won (threat.wins rule grown (under t on_line (by simp [threat.1])))
  · have inside := inside mem on_line
    have := grown.settled.below inside (by simp [full d on_line]) le column
    have := not_his t (by omega) gets
    exact not_won (threat.wins rule grown (by have := A.marks (b.put c A.foe) t; simp_all))
  · simpa [full d low] using under d high (by simp [empty])
  · refine not_won (stacked.wins rule mem fun d on_line => ?_)
    obtain ⟨high, new⟩ := lies d on_line
    exact ⟨high, under _ (by rwa [Nat.sub_add_cancel high]) new⟩

/-- The answer on top of a move keeps the pairs. -/
theorem Kept.on_top (h : Kept A start plan b) (paired : Paired A plan b) (playable : A.Playable b c)
    (inside : c + A.width < A.size) : Paired A plan ((b.put c A.foe).put (c + A.width) A.me) := by
  have fits := works.cells _ inside
  simp only [Plan.FitsAt, Nat.add_sub_cancel, Nat.le_add_left, forall_const] at fits
  refine ⟨?_, fun d within gets => ?_⟩
  · have := emptiesIn_put plan.spare playable A.foe
    have second := emptiesIn_put plan.spare (h.grown.settled.on_top A.fit playable inside A.foe) A.me
    have := paired.1
    rw [fits.1] at second; omega
  have : ¬plan.gets c := fun gets => h.not_his gravity works playable c playable.1 gets (by grind)
  have : plan.spare c ∨ plan.gets (c + A.width) := by
    have := works.cells c playable.1; have := h.grown.kept c; have := playable.2.1; grind
  have : A.width ≤ d ∧ ¬plan.spare (d - A.width) ∧ ¬plan.gets (d - A.width) := by
    have := works.cells d within; grind
  have := paired.2 d within gets
  have := fits.1; clear fits; grind

/-- Once the opponent has filled a column, the prover is done, or has a spare move. -/
theorem Kept.spare_move (h : Kept A start plan b) (paired : Paired A plan b)
    (playable : A.Playable b c) (top : ¬c + A.width < A.size) : Done A plan (b.put c A.foe) ∨
    ∃ d, A.Playable (b.put c A.foe) d ∧ Paired A plan ((b.put c A.foe).put d A.me) := by
  have not_his := h.not_his gravity works playable
  have count := emptiesIn_put plan.spare playable A.foe
  have even := paired.1
  by_cases spare : plan.spare c
  · simp only [spare, Bool.toNat_true] at count
    obtain ⟨e, inside, spare', empty⟩ := exists_of_odd (g := A.toGame) (set := plan.spare)
      (b := b.put c A.foe) (by omega)
    obtain ⟨d, next, spare'⟩ := exists_playable_in A.fit (plan.spare ·)
      (fun c inside spare high _ => (works.cells c inside).1 high ▸ spare) inside empty spare'
    refine .inr ⟨d, next, ?_, fun e inside gets => ?_⟩
    · have := emptiesIn_put plan.spare next A.me
      simp only [spare', Bool.toNat_true] at this; omega
    · have : ¬plan.spare e ∧ ¬plan.spare (e - A.width) := by have := works.cells e inside; grind
      have := paired.2 e inside gets; grind
  refine .inl fun d inside gets => ?_
  have : ¬plan.gets c := fun gets => not_his c playable.1 gets (by grind)
  have : d ≤ c ∧ (c - d) % A.width = 0 := by
    have fits := (works.cells c playable.1).2
    have empty : start c = none := by have := h.grown.kept c; have := playable.2.1; grind
    simp only [empty, ne_eq, not_true, if_false, if_neg this, if_neg spare, if_neg top] at fits
    exact fits d inside gets
  have := (h.grown.put gravity playable A.foe).settled.below playable.1 (by grind) this.1 this.2
  have := not_his d inside gets
  have := A.marks (b.put c A.foe) d
  simp_all

/-- The step `shadow`. -/
theorem shadow (rule : A.rule = .freestyle) (stacked : A.Stacked) (hold : A.goal = .hold)
    (on : A.GoesOn start) : A.At A.foe start := by
  refine strategy (Kept A start plan) (fun _ => hold) (fun _ h => h.safe) (by simp [hold]) ?_ ?_
  · intro b c h on playable ih
    have safe := h.not_lost gravity works rule stacked on playable
    refine holds_unless_goesOn hold safe fun on => ?_
    have empty := playable.2.1
    have stays {b d} (s) (empty : b d = none) (done : Done A plan b) : Done A plan (b.put d s) :=
      fun e inside gets => by have := done e inside gets; grind
    obtain ⟨d, next, on_top, gets⟩ : ∃ d, A.Playable (b.put c A.foe) d ∧
        (c + A.width < A.size → d = c + A.width) ∧
        (Done A plan (b.put c A.foe) ∨ Paired A plan ((b.put c A.foe).put d A.me)) := by
      by_cases inside : c + A.width < A.size
      · exact ⟨_, h.grown.settled.on_top A.fit playable inside _, fun _ => rfl,
          h.gets.imp (stays _ empty) (h.on_top gravity works · playable inside)⟩
      obtain done | ⟨d, next, paired⟩ :=
        h.gets.elim (.inl ∘ stays A.foe empty) (h.spare_move gravity works · playable inside)
      · exact on.2.imp fun _ next => ⟨next, (absurd · inside), .inl done⟩
      · exact ⟨d, next, (absurd · inside), .inr paired⟩
    refine move on next (by simp [Foul, rule]) (ih _ ?_ (Nat.le_of_lt (empties_put next _)))
    refine ⟨(h.grown.put gravity playable _).put gravity next _,
      mt (hasWon_put_other next.2.1 foe_ne).1 safe, fun e => ?_, gets.imp_left (stays _ next.2.1)⟩
    have := h.covered e; have := next.2.1; clear stays ih; grind
  · refine ⟨⟨fun _ _ => rfl, fun c => ?_⟩, on.1 _, by grind,
      works.even.imp (by grind [Done]) fun even => ⟨even, fun c => ?_⟩⟩ <;>
      (have := works.cells c; grind)

end Forcewin.Shadow
