import Std.Data.HashMap
import Forcewin.Checker.Fort
import Forcewin.Checker.Head
import Forcewin.Checker.Symmetries
import Forcewin.Checker.Zone

/-! # What the check of one part knows, and what each of its functions returns

Every function returns its result together with a proof of what that result means. Lean checks those
proofs when it builds the program, and leaves them out of it. -/

namespace Forcewin

deriving instance Hashable for Side, Goal

/-- That the prover reaches his goal in a position. -/
structure Statement where
  (me mover : Side)
  goal : Goal
  (own foe : Cells)
  deriving DecidableEq, Hashable

def Statement.Holds (s : Statement) (g : Game) : Prop :=
  g.Forces s.me s.goal ⟨boardOf s.me s.own s.foe, s.mover, 0⟩

/-- How far the game has come. A part may cite only what lies beyond its start. -/
def Statement.progress (s : Statement) (g : Game) : Nat :=
  if g.rule = .renju ∧ s.goal = .hold then
    2 * (s.own ∪ s.foe).toList.length + if s.mover = s.me then 0 else 1
  else 2 * s.own.toList.length + if s.mover = s.me then 1 else 0

/-- Statements that are yet to be proved, each with the line that cites it. -/
abbrev Cited := List (Statement × Nat)

def Cited.Hold (cited : Cited) (g : Game) : Prop := ∀ s ∈ cited, s.1.Holds g

def Stones.statement {A : Arena} (p : Stones A) (mover : Side) : Statement :=
  ⟨A.me, mover, A.goal, p.own, p.foe⟩

/-- What is fixed while a part is read. -/
structure Part extends Arena where
  text : Text
  symmetries : Thunk (List (Symmetry toGame))
  (version rows : Nat)
  /-- The lines that a `LINE` does not count, as they come before this proof. -/
  linesBefore : Nat
  /-- The progress at the start of the part. -/
  start : Nat
  /-- The closed branches of the guards so far, by their lines. -/
  guards : IO.Ref (Std.HashMap Nat (ClosedGuard toArena))

namespace Part
variable (A : Part)

@[inline] def nextWords : Check (List Word) := A.text.nextWords A.width A.rows

@[noinline] def badCell {α} (c : Cell) (fault : String) : Check α :=
  A.text.refuse s!"{cellName A.width c} {fault}"

@[inline] def requireCell (p : Prop) [Decidable p] (c : Cell) (fault : String) : Check (PLift p) :=
  if h : p then pure ⟨h⟩ else A.badCell c fault

@[inline] def requireCovered (uncovered : Cells) (line : Nat) : Check (PLift (∀ c, c ∉ uncovered)) :=
  if h : uncovered.isEmpty then pure ⟨Cells.isEmpty_iff.1 h⟩
  else A.badCell (uncovered.toList.foldl min A.size) s!"is not covered by the branch of line {line}"

/-- Reads cells to the end of the line. -/
def cells (words : List Word) : Check (List Cell) := words.mapM fun
  | .cell c => pure c
  | _ => A.text.refuse "expected a cell of the board"

end Part

/-- The closed branches of the steps so far, by their lines, and what the part has cited. -/
structure Memory (A : Arena) where
  cited : Cited
  branches : Std.HashMap Nat (Stones A × Zone)
  sound : cited.Hold A.toGame → ∀ (line : Nat) p z, branches[line]? = some (p, z) →
    A.Within z.rank A.foe p.board

/-- All that has been cited so far holds. -/
def Memory.Granted {A} (m : Memory A) : Prop := m.cited.Hold A.toGame

/-- A value of which `sound` is true if all that is cited holds, `before` among it. -/
structure Yield (A : Arena) (before : Prop) {α} (sound : α → Prop) where
  memory : Memory A
  value : α
  proof : memory.Granted → before ∧ sound value

/-- What a turn or a step yields: a zone within which the prover reaches his goal. -/
abbrev Proved (A : Arena) (before : Prop) (mover : Side) (p : Stones A) :=
  Yield A before fun z : Zone => A.Within z.rank mover p.board

/-- The same for a rule that needs no memory. -/
abbrev Shown (A : Arena) (mover : Side) (p : Stones A) := {z : Zone // A.Within z.rank mover p.board}

@[inline] def Memory.yield {A α} {sound : α → Prop} (m : Memory A) (value : Subtype sound) :
    Yield A m.Granted sound := ⟨m, value.1, fun granted => ⟨granted, value.2⟩⟩

/-- The rule `over`. -/
def Part.over (A : Part) (p : Pos A.toArena) (mover : Side) : Check (Shown A.toArena mover p.toStones) := do
  let ⟨ended⟩ ← A.text.require (¬A.GoesOn p.board) "the game is not over"
  let ⟨safe⟩ ← A.text.require (¬p.lost) "the opponent has won"
  let ⟨enough⟩ ← A.text.require (A.goal = .win → p.won) "the game is drawn, not won"
  have safe := mt p.lost_iff.2 safe
  if zoned : A.Zoned then
    return ⟨.atEnd p.toStones, Zone.atEnd_sound (p.won_iff.1 (enough zoned.1)) safe⟩
  else
    return ⟨.none, Aim.At.within (Aim.over ended safe (p.won_iff.1 ∘ enough)) zoned⟩

end Forcewin
