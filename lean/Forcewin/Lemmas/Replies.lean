import Forcewin.Lemmas.Guards

/-! # The branch of a guard: its replies, and the three ways to cover a cell -/

namespace Forcewin
open List Needs Classical

/-- Each open line through `c` passes through `move` too, or is redundant. -/
def Siege.Dominates (p : Siege) (move c : Cell) : Prop :=
  ∀ l ∈ p.lines, c ∈ l.cells → move ∉ l.cells →
    ∃ m ∈ p.lines, c ∉ m.cells ∧ ∀ d ∈ m.cells, p.empty d → d ∈ l.cells

/-- `q` is the position after the opponent's `move` and the prover's `answer`. -/
structure Siege.Exchange (p q : Siege) (move answer : Cell) : Prop where
  move_empty : p.empty move ∧ ¬p.own move
  answer_empty : p.empty answer ∧ answer ≠ move
  own : ∀ c, q.own c ↔ p.own c ∨ c = answer
  empty : ∀ c, q.empty c → p.empty c ∧ c ≠ move ∧ c ≠ answer
  lines : ∀ l ∈ p.lines, answer ∉ l.cells → l ∈ q.lines

namespace Aim
variable {A : Aim} {p q : Siege} {zone used zone' used' : Cell → Prop} {threat threat' : Bool}
  {c move answer : Cell} {f back : Cell → Cell}

/-- The prover has an answer to the move on `c`. That the move fills no line is known too, unless the
branch has a `threat`, which is an `else`. -/
structure Answers (A : Aim) (p : Siege) (zone used : Cell → Prop) (threat : Bool) (c : Cell) : Prop where
  answer : Answer Safe ((hisNeeds p.lines zone).gain c) ((A.myNeeds p.own used).lose c)
  unmet : ¬threat → ((hisNeeds p.lines zone).gain c).Unmet

/-- The third way to cover a cell: the prover follows the image of a reply. -/
theorem Answers.image (h : A.Answers p zone used threat c) (undone : ∀ c, back (f c) = c)
    (redone : ∀ c, f (back c) = c) (own : ∀ c, p.own (back c) → p.own c)
    (opens : ∀ l ∈ p.lines, ∃ m ∈ p.lines, ∀ c ∈ m.cells, f c ∈ l.cells)
    (lines : ∀ l ∈ A.lines, ∃ m ∈ A.lines, ∀ c ∈ m.cells, back c ∈ l.cells)
    (hz : ∀ c, zone c → zone' (f c)) (hu : ∀ c, used (back c) → used' c) (ht : threat → threat') :
    A.Answers p zone' used' threat' (f c) := by
  have game := NoWorse.his_move (c := c) ⟨undone, redone,
    his_above (lines := p.lines) (zone := zone) (zone' := zone') fun l mem =>
      (opens l mem).imp fun _ h => ⟨h.1, fun c on inside => ⟨h.2 c on, hz c inside⟩⟩,
    mine_above (A := A) (own := p.own) (own' := p.own) (used := used) (used' := used')
      fun l mem _ => (lines l mem).imp (by grind)⟩
  exact ⟨h.answer.noWorse game Safe.noWorse, fun no => game.harder.unmet (h.unmet (mt ht no))⟩

theorem Answers.mono (h : A.Answers p zone used threat c) (hz : ∀ c, zone c → zone' c)
    (hu : ∀ c, used c → used' c) (ht : threat → threat') : A.Answers p zone' used' threat' c :=
  h.image (f := id) (back := id) (fun _ => rfl) (fun _ => rfl) (fun _ => id)
    (fun l mem => ⟨l, mem, fun _ => id⟩) (fun l mem => ⟨l, mem, fun _ => id⟩) hz hu ht

/-- The prover meets the move on `c` with a reply whose cells are swapped by `f`. -/
theorem Guards.swapped (h : A.Guards q zone used) (step : p.Exchange q move answer)
    (twice : ∀ c, f (f c) = c) (fixed : ∀ d, used d → f d = d ∧ (d = c → p.own d))
    (hz : ∀ d, zone d ∨ d = answer → zone' (f d) ∧ f d ≠ c)
    (lines : ∀ l ∈ p.lines, ∃ m ∈ p.lines, ∀ d ∈ m.cells, zone d ∨ d = answer → f d ∈ l.cells) :
    A.Answers p zone' used threat c := by
  refine ⟨⟨f answer, .inr (h.safe.noWorse ⟨twice, twice, fun s kept => ?_, ?_⟩)⟩, fun _ => ?_⟩
  · obtain ⟨gained, off⟩ := mem_lose.1 kept
    obtain ⟨_, need, rfl⟩ := mem_map.1 gained
    obtain ⟨l, mem, rfl⟩ := mem_map.1 need
    obtain ⟨m, mem, sub⟩ := lines l mem
    have := hz answer
    exact ⟨_, mem_map_of_mem (step.lines m mem (by grind)), by grind⟩
  · refine forall_myNeeds.2 fun l mem rule within => ?_
    have := step.own
    exact ⟨_, mem_map_of_mem (mem_lose.2 ⟨mem_myNeeds mem rule within, by grind⟩), by grind⟩
  · refine forall_gain.2 (forall_mem_map.2 fun l mem => ?_)
    obtain ⟨m, mem, sub⟩ := lines l mem
    by_cases on : answer ∈ m.cells
    · exact ⟨f answer, by grind⟩
    · obtain ⟨d, _⟩ := h.safe.unmet _ (mem_map_of_mem (step.lines m mem on))
      exact ⟨f d, by grind⟩

/-- The first way to cover a cell: it lies outside the reply's zone. -/
theorem Guards.outside (h : A.Guards q zone used) (step : p.Exchange q move answer)
    (hz : ∀ d, zone d ∨ d = answer → zone' d) (off : ¬zone c ∧ c ≠ answer) :
    A.Answers p zone' used threat c :=
  h.swapped (f := id) step (fun _ => rfl) (by have := h.used_in; have := step.own; grind) (by grind)
    fun l mem => ⟨l, mem, by grind⟩

/-- The second way to cover a cell: the reply's move dominates it. -/
theorem Guards.dominated (h : A.Guards q zone used) (step : p.Exchange q move answer)
    (hz : ∀ d, zone d ∨ d = answer ∨ d = move → zone' d) (unused : ¬used c)
    (dominates : p.Dominates move c) : A.Answers p zone' used threat c := by
  have := h.empty; have := h.used_in
  have ⟨_, _, _, _, _⟩ := step
  refine h.swapped (f := fun d => if d = c then move else if d = move then c else d) step
    (by grind) (by grind) (by grind) fun l mem => ?_
  by_cases bare : c ∈ l.cells ∧ move ∉ l.cells
  · exact (dominates l mem bare.1 bare.2).imp (by grind)
  · exact ⟨l, mem, by grind⟩

/-- The reply `else CELL` covers every other cell. -/
theorem threat_answers {l} (rule : A.rule = .freestyle) (mem : l ∈ A.lines)
    (line : ∀ d ∈ l.cells, used d ∧ (p.own d ∨ d = answer)) (ne : c ≠ answer) :
    A.Answers p zone used true c :=
  ⟨⟨answer, .inl ⟨_, mem_lose.2 ⟨mem_myNeeds mem rule (by grind), by grind⟩, by grind⟩⟩, by simp⟩

/-- A branch. With an `else`, two cells of each open line in the zone keep one move from filling it. -/
theorem guards_branch (empty : ∀ c, zone c → p.empty c) (used_in : ∀ c, used c → zone c ∨ p.own c)
    (all : ∀ c, A.Answers p zone used threat c)
    (two : threat → ∀ l ∈ p.lines, ∀ c, ∃ d ∈ l.cells, zone d ∧ d ≠ c) : A.Guards p zone used := by
  refine ⟨empty, used_in, .intro fun c => ⟨?_, (all c).answer⟩⟩
  by_cases h : threat
  · exact forall_gain.2 (forall_mem_map.2 fun l mem => (two h l mem c).imp (by grind))
  · exact (all c).unmet h

end Aim
end Forcewin
