import Forcewin.Lemmas.Gravity

/-! # The step `follow`

The lemma takes any sets of cells that fit together as `Plan.FitsAt` says, and the checker tests
that of the sets that it has worked out. -/

namespace Forcewin.Follow
open Game Aim

structure Plan where
  /-- The cells that the prover gets, the ends, and the cells above an end. -/
  (gets ends out : Cell → Bool)
  /-- The first cells of the odd columns, which are answered with each other. -/
  spare : Cell → Bool

variable (A : Aim) (start : Board) (plan : Plan)

/-- Each empty cell is out of play, or spare, or in a pair whose upper cell the prover gets. -/
abbrev Plan.FitsAt (c : Cell) : Prop :=
  if start c ≠ none then
    ¬plan.gets c ∧ ¬plan.out c ∧ ¬plan.spare c ∧ (A.width ≤ c → start (c - A.width) ≠ none)
  else if plan.out c then
    A.width ≤ c ∧ ¬plan.gets c ∧ ¬plan.spare c ∧ (plan.out (c - A.width) ∨ plan.ends (c - A.width))
  else if plan.gets c then
    A.width ≤ c ∧ ¬plan.spare c ∧ start (c - A.width) = none ∧
      ¬plan.gets (c - A.width) ∧ ¬plan.spare (c - A.width)
  else if plan.spare c then A.width ≤ c → start (c - A.width) ≠ none
  else c + A.width < A.size ∧ plan.gets (c + A.width)

structure Plan.Works : Prop where
  cells : ∀ c < A.size, plan.FitsAt A start c
  ends : ∀ c, plan.ends c → c < A.size ∧ plan.gets c ∧ A.Threat start A.me c
  even : A.emptiesIn plan.spare start % 2 = 0
  stops : ∀ l ∈ A.lines, A.Live start A.foe l → (∃ c ∈ l.cells, plan.gets c ∨ plan.out c) ∨
    ∀ c ∈ l.cells, A.width ≤ c ∧ (start (c - A.width) = some A.me ∨ plan.gets (c - A.width))
  wins : A.goal = .win → (∃ c, plan.ends c) ∨ ∃ l ∈ A.lines, ∀ c ∈ l.cells, start c = some A.me ∨ plan.gets c

/-- What the prover keeps true whenever the opponent is to move. -/
structure Kept (b : Board) : Prop where
  grown : A.Grown start b
  safe : ¬A.HasWon b A.foe
  paired : ∀ c < A.size, plan.gets c → b c = some A.me ∨ b c = none ∧ b (c - A.width) = none
  unreached : ∀ c < A.size, plan.out c ∨ plan.ends c → b c = none
  even : A.emptiesIn plan.spare b % 2 = 0

variable {A start plan} {b : Board} {c : Cell}
  (gravity : A.gravity) (rule : A.rule = .freestyle) (stacked : A.Stacked) (works : plan.Works A start)

include gravity works in
/-- The opponent cannot play on a cell that the prover gets, nor on one out of play. -/
theorem Kept.barred (h : Kept A start plan b) (playable : A.Playable b c) :
    start c = none ∧ ¬plan.gets c ∧ ¬plan.out c := by
  have := works.cells c playable.1; have := h.grown.kept c
  have := h.paired c; have := h.unreached (c - A.width)
  grind [Playable]

include gravity rule stacked works

theorem Kept.not_lost (h : Kept A start plan b) (on : A.GoesOn b) (playable : A.Playable b c) :
    ¬A.HasWon (b.put c A.foe) A.foe := by
  rintro ⟨l, mem, full, _⟩
  have barred := h.barred gravity works playable
  have grown := h.grown.put gravity playable A.foe
  obtain ⟨d, on_line, _⟩ | under := works.stops l mem
    ⟨fun d _ => by have := grown.kept d; grind, by simp [Exact, rule]⟩
  · have := inside mem on_line; have := full d on_line; have := h.paired d; have := h.unreached d
    grind
  · refine on.1 A.me (stacked.wins rule mem fun d on_line => ?_)
    have := inside mem on_line; have := full d on_line; have := under d on_line
    have := grown.settled d; have := h.grown.kept (d - A.width); have := h.paired (d - A.width)
    grind

theorem Kept.answer (h : Kept A start plan b) (on : A.GoesOn b) (playable : A.Playable b c)
    (ih : ∀ b', Kept A start plan b' → A.empties b' ≤ A.empties (b.put c A.foe) → A.At A.foe b') :
    A.At A.me (b.put c A.foe) := by
  have safe := h.not_lost gravity rule stacked works on playable
  have barred := h.barred gravity works playable
  have grown := h.grown.put gravity playable A.foe
  have count := emptiesIn_put plan.spare playable A.foe
  have even := h.even
  have fits := works.cells c playable.1
  have empty := playable.2.1
  have play d (next : A.Playable (b.put c A.foe) d)
      (kind : if plan.spare c then plan.spare d else d = c + A.width ∧ plan.gets d) :
      A.At A.me (b.put c A.foe) := by
    have grown := grown.put gravity next A.me
    by_cases last : plan.ends d
    · exact wins_at next safe ((works.ends d last).2.2.wins rule grown (by grind))
    have fits' := works.cells d next.1
    refine move (goesOn_iff.2 ⟨mt (hasWon_put_other empty me_ne).1 (on.1 _), safe, d, next⟩) next
      (by simp [Foul, rule]) (ih _ ?_ (Nat.le_of_lt (empties_put next _)))
    have := next.2.1
    have kinds : ¬plan.out d ∧ plan.spare d = plan.spare c := by grind
    refine ⟨grown, mt (hasWon_put_other next.2.1 foe_ne).1 safe, fun e inside gets => ?_,
      fun e inside _ => ?_, ?_⟩
    · have : A.width ≤ e ∧ ¬plan.gets (e - A.width) ∧ ¬plan.spare (e - A.width) := by
        have := works.cells e inside; grind
      have := h.paired e inside gets
      clear fits fits'; grind
    · have := h.unreached e inside; have := works.ends e; clear fits fits'; grind
    · have := emptiesIn_put plan.spare next A.me
      rw [kinds.2] at this; omega
  by_cases spare : plan.spare c
  · obtain ⟨d, inside, spare', empty⟩ := exists_of_odd (g := A.toGame) (set := plan.spare)
      (b := b.put c A.foe) (by simp only [spare, Bool.toNat_true] at count; omega)
    refine play d ⟨inside, empty, ?_⟩ (by simp [spare, spare'])
    have := works.cells d inside; have := grown.kept (d - A.width); clear fits play; grind
  · have : c + A.width < A.size ∧ plan.gets (c + A.width) := by clear play; grind
    exact play _ (h.grown.settled.on_top A.fit playable this.1 _) (by simp [spare, this])

/-- The step `follow`. -/
theorem follow (on : A.GoesOn start) : A.At A.foe start := by
  refine strategy (Kept A start plan) (by simp [rule]) (fun _ h => h.safe) (fun b h none win => ?_)
    (fun _ _ h => h.answer gravity rule stacked works) ?_
  · have full c (inside : c < A.size) : b c ≠ Option.none := fun empty =>
      (exists_playable A.fit inside empty).elim none
    obtain ⟨c, last⟩ | ⟨l, mem, gets⟩ := works.wins win
    · have inside := (works.ends c last).1
      exact absurd (h.unreached c inside (.inr last)) (full c inside)
    · refine ⟨l, mem, fun c on_line => ?_, by simp [Exact, rule]⟩
      have := inside mem on_line; have := full c; have := h.paired c; have := h.grown.kept c
      grind
  · refine ⟨⟨fun _ _ => rfl, fun c => ?_⟩, on.1 _, fun c => ?_, fun c => ?_, works.even⟩ <;>
      (have := works.cells c; have := works.ends c; grind)

end Forcewin.Follow
