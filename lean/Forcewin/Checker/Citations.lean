import Std.Data.HashSet
import Forcewin.Checker.Part

/-! # Settling what the parts of a file cite

A statement becomes known once all that its part cites is known, so nothing can rest on itself. -/

namespace Forcewin
variable {g : Game}

/-- A part that has been read: its statement holds if all that it cites does. -/
structure Conditional (g : Game) where
  statement : Statement
  cited : Cited
  sound : cited.Hold g → statement.Holds g

def Statement.image (s : Statement) (σ : Symmetry g) : Statement :=
  { s with own := σ.image s.own, foe := σ.image s.foe }

theorem Statement.of_image {s : Statement} {σ : Symmetry g} (t : Table g)
    (inside : s.own.Within t.all ∧ s.foe.Within t.all) (h : (s.image σ).Holds g) : s.Holds g :=
  have takes : σ.Takes (boardOf s.me s.own s.foe) (boardOf s.me (σ.image s.own) (σ.image s.foe)) :=
    fun c => by simp only [boardOf, σ.mem_image t inside.1, σ.mem_image t inside.2]
  takes.symm.forces (p := ⟨_, s.mover, 0⟩) h

structure Known (g : Game) where
  statements : Std.HashSet Statement
  sound : ∀ s ∈ statements, s.Holds g

namespace Known

/-- The statement is known, or the prover is known to win there. -/
abbrev Serves (known : Known g) (s : Statement) : Prop :=
  s ∈ known.statements ∨ { s with goal := .win } ∈ known.statements

theorem Serves.holds {known : Known g} {s} (h : known.Serves s) : s.Holds g := by
  refine h.elim (known.sound _) fun wins => ?_
  have wins : g.Forces s.me .win _ := known.sound _ wins
  unfold Statement.Holds
  cases s.goal
  · exact wins
  · exact wins.toHold

variable (t : Table g) (symmetries : Thunk (List (Symmetry g)))

/-- Refuses a `cite` of which no image is known. -/
def settle (known : Known g) (cited : Cited) : Check (PLift (cited.Hold g)) :=
  match found : cited.find? fun (s, _) => ¬((s.own.Within t.all ∧ s.foe.Within t.all) ∧
      (known.Serves s ∨ ∃ σ ∈ symmetries.get, known.Serves (s.image σ))) with
  | some (_, line) => throw (.invalid line "no part proves what is cited here")
  | none => pure ⟨fun s mem =>
    have ⟨inside, h⟩ := Decidable.not_not.1 (mt decide_eq_true (List.find?_eq_none.1 found s mem))
    h.elim Serves.holds fun ⟨_, _, h⟩ => Statement.of_image t inside h.holds⟩

/-- All that the parts state. A part cites only wins or its own goal, and only beyond its start, so
the wins are settled first, and the fullest boards before the others. -/
def ofParts (parts : List (Conditional g)) : Check (Known g) := do
  let ranked := parts.map fun part =>
    (part.statement.progress g + if part.statement.goal = .win then 4 * g.size else 0, part)
  let mut known : Known g := ⟨∅, by simp⟩
  for (_, part) in ranked.mergeSort (·.1 ≥ ·.1) do
    let ⟨granted⟩ ← known.settle t symmetries part.cited
    known := ⟨known.statements.insert part.statement, fun s mem =>
      (Std.HashSet.mem_insert.1 mem).elim (fun eq => eq_of_beq eq ▸ part.sound granted) (known.sound s)⟩
  return known

end Known
end Forcewin
