import Forcewin.Checker.Text

/-! # The head of a proof, which states the claim

Nothing is proved about reading it: the claim that is proved is the one that `Claim.lines` prints. -/

namespace Forcewin

def Side.name : Side → String
  | .x => "x"
  | .o => "o"

def Outcome.name : Outcome → String
  | .win => "win"
  | .draw => "draw"
  | .loss => "loss"
  | .winOrDraw => "win-or-draw"
  | .drawOrLoss => "draw-or-loss"

def Grid.name (grid : Grid) : String :=
  s!"{grid.columns},{grid.rows},{grid.k}" ++ (if grid.gravity then ",gravity" else "") ++
    match grid.rule with
    | .freestyle => ""
    | .exact => ",exact"
    | .renju => ",renju"

def cellName (columns : Nat) (c : Cell) : String :=
  s!"{Char.ofNat ('a'.toNat + c % columns)}{c / columns + 1}"

/-- The claim as a head spells it, without the version. -/
def Claim.lines (claim : Claim) : List String :=
  let ⟨grid, ⟨board, mover, passes⟩, foul, outcome⟩ := claim
  let row (r : Nat) := String.join <| (List.range grid.columns).map fun column =>
    (board (r * grid.columns + column)).elim "." Side.name
  let after := List.replicate passes "pass" ++ foul.toList.map (cellName grid.columns)
  [s!"game {grid.name}",
    "board " ++ "/".intercalate ((List.range grid.rows).reverse.map row),
    " ".intercalate (["turn", mover.name] ++ if after.isEmpty then [] else "after" :: after),
    s!"outcome {outcome.name}"]

def Grid.parse (name : String) : Option Grid := do
  let [columns, rows, k] ← ((name.splitOn ",").take 3).mapM String.toNat? | none
  guard (1 ≤ columns ∧ columns ≤ 26 ∧ 1 ≤ rows ∧ rows ≤ 26 ∧ columns * rows ≤ 400 ∧ 2 ≤ k ∧ k ≤ 26)
  let variants : List (Bool × Rule) :=
    [(false, .freestyle), (true, .freestyle), (false, .exact), (true, .exact)] ++
      if k = 5 then [(false, .renju)] else []
  (variants.map fun (gravity, rule) => (⟨columns, rows, k, gravity, rule⟩ : Grid)).find? (·.name = name)

/-- The mark on each cell. -/
def Grid.parseBoard (grid : Grid) (text : String) : Option (Array (Option Side)) := do
  let rows := (text.splitOn "/").reverse.map String.toList
  guard (rows.length = grid.rows ∧ ∀ row ∈ rows, row.length = grid.columns)
  rows.flatten.toArray.mapM fun
    | '.' => some none
    | 'x' => some (some .x)
    | 'o' => some (some .o)
    | _ => none

/-- The passes and the foul that the rest of a `turn` line names. -/
def Grid.parseAfter (grid : Grid) : List String → Option (Nat × Option Cell)
  | [] => some (0, none)
  | ["after", "pass"] => some (1, none)
  | ["after", "pass", "pass"] => some (2, none)
  | ["after", name] => do
    (0, some (← (List.range (grid.columns * grid.rows)).find? (cellName grid.columns · = name)))
  | _ => none

structure Head (grid : Grid) where
  (version linesBefore : Nat)
  position : Position
  foul : Option Cell
  outcome : Outcome
  inside : ∀ c, position.board c ≠ none → c < grid.game.size

def Head.claim {grid} (head : Head grid) : Claim := ⟨grid, head.position, head.foul, head.outcome⟩

namespace Text

/-- Reads the next line, which starts with the name, by `parse`. -/
def field {α} (text : Text) (name expected : String) (parse : List String → Option α) : Check α := do
  text.nextLine
  let words ← text.spelt
  let _ ← text.require (words.head? = name) s!"expected `{name}`"
  (parse words.tail).elim (text.refuse s!"expected {expected}") pure

/-- Reads the first two lines of a head, from the current one. -/
def versionAndGame (text : Text) : Check (Nat × Grid) := do
  let version ← match ← text.spelt with
    | ["forcewin-proof", "1"] => pure 1
    | ["forcewin-proof", "2"] => pure 2
    | _ => text.refuse "expected `forcewin-proof 1` or `forcewin-proof 2`"
  let grid ← text.field "game" "COLUMNS,ROWS,K[,gravity][,exact] or COLUMNS,ROWS,5,renju" fun
    | [name] => Grid.parse name
    | _ => none
  let _ ← text.require (grid.rule = .renju → 2 ≤ version) "Renju needs version 2"
  return (version, grid)

/-- Reads the other three. -/
def head (text : Text) (grid : Grid) (version linesBefore : Nat) : Check (Head grid) := do
  let marks ← text.field "board" "a board of the game's size, in `.`, `x` and `o`" fun
    | [rows] => grid.parseBoard rows
    | _ => none
  let board : Board := fun c => if c < grid.columns * grid.rows then marks.getD c none else none
  let _ ← text.require (grid.gravity → ∀ c ∈ List.range marks.size,
    grid.columns ≤ c → board c ≠ none → board (c - grid.columns) ≠ none) "a stone floats"
  let (mover, passes, foul) ← text.field "turn" "`x` or `o`" fun
    | side :: after => do
      guard (after = [] ∨ grid.rule = .renju)
      return (← [Side.x, .o].find? (·.name = side), ← grid.parseAfter after)
    | _ => none
  let known : List Outcome := [.win, .draw, .loss] ++ if 2 ≤ version then [.winOrDraw, .drawOrLoss] else []
  let outcome ← text.field "outcome" "an outcome" fun words => known.find? ([·.name] = words)
  return ⟨version, linesBefore, ⟨board, mover, passes⟩, foul, outcome, by grind [Grid.game]⟩

end Text
end Forcewin
