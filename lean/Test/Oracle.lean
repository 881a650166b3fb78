import Forcewin
import Test.Search

/-! # Answers the questions of the tests in `crates/forcewin-check/tests/check/verified`

A question is a line with its kind and a length, and then so many bytes. The answer is one line. -/

open Forcewin

/-- The claim that the checker accepts, or the line at which it refuses. -/
def verdict (input : IO.FS.Stream) : BaseIO String := do
  match ← (check input).toBaseIO with
  | .ok claim => return "\t".intercalate claim.lines
  | .error (.invalid line cause) => return s!"refused at line {line}: {cause}"
  | .error (.unread error) => return s!"unread: {error}"

/-- The positions of heads that follow each other, all of one game. -/
def readPositions (input : IO.FS.Stream) : Check (Grid × List Position) := do
  let text ← Text.new input
  text.nextLine
  let (version, grid) ← text.versionAndGame
  let mut positions := #[(← text.head grid version 0).position]
  while ← text.advance do
    let _ ← text.versionAndGame
    positions := positions.push (← text.head grid version 0).position
  return (grid, positions.toList)

/-- For each position, the cells that the rules forbid to Black. -/
def fouls (grid : Grid) (positions : List Position) : Option (List (List String)) :=
  let g := grid.game
  positions.map fun p =>
    ((List.range g.size).filter fun c => p.board c = none ∧ g.Foul p.board .x c).map (cellName g.width)

def Forcewin.Position.node (p : Position) (size : Nat) : Node :=
  let bits side := size.fold (fun c _ bits => if p.board c = some side then bits ||| 2 ^ c else bits) 0
  ⟨bits .x, bits .o, p.mover, p.passes⟩

/-- For each position, the outcomes that are true under the rules. -/
def outcomes (grid : Grid) (positions : List Position) : Option (List (List String)) := do
  let g := grid.game
  let nodes := positions.map (·.node g.size)
  let parts ← [(Side.x, Goal.win), (.x, .hold), (.o, .win), (.o, .hold)].mapM fun (side, goal) => do
    let forces := nodes.mapM fun n => return (← search g side goal (2 * g.size + 3) n).decide
    return ((side, goal), (← forces.run.run' ∅).toArray)
  return nodes.mapIdx fun i n =>
    [Outcome.win, .draw, .loss, .winOrDraw, .drawOrLoss].filterMap fun outcome => do
      guard ((outcome.parts n.mover).all fun part => (parts.lookup part).bind (·[i]?) = some true)
      return outcome.name

def forPositions (input : IO.FS.Stream) (answer : Grid → List Position → Option (List (List String))) :
    IO String := do
  let .ok (grid, positions) ← (readPositions input).toBaseIO | throw (.userError "a head is invalid")
  let some answers := answer grid positions | throw (.userError "a game has no end")
  return "\t".intercalate (answers.map " ".intercalate)

def main : IO Unit := do
  let (stdin, stdout) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let [kind, length] := (← stdin.getLine).trimAscii.toString.splitOn " " | break
    let input := IO.FS.Stream.ofBuffer (← IO.mkRef { data := ← stdin.read length.toNat!.toUSize })
    stdout.putStrLn <| ← match kind with
      | "check" => verdict input
      | "fouls" => forPositions input fouls
      | "outcomes" => forPositions input outcomes
      | _ => throw (.userError s!"unknown question {kind}")
    stdout.flush
