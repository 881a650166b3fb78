/-!
# The rules

This page is all that one has to read to know what an accepted proof says. It imports nothing.
-/

namespace Forcewin

/-- Cells are numbered from 0. -/
scoped notation "Cell" => Nat

/-- Black is `x`, and White is `o`. -/
inductive Side | x | o
  deriving DecidableEq

def Side.other : Side → Side
  | .x => .o
  | .o => .x

/-- Whose stone is on each cell. -/
abbrev Board := Cell → Option Side

def Board.put (b : Board) (cell : Cell) (side : Side) : Board :=
  fun c => if c = cell then some side else b c

structure Line where
  cells : List Cell
  /-- The cells just beyond its ends. Only `exact` and Renju look at them. -/
  flanks : List Cell
  /-- Parallel lines share it. Only Renju looks at it. -/
  direction : Nat

inductive Rule | freestyle | exact | renju
  deriving DecidableEq

/-- A game on the cells below `size`, with any set of lines. -/
structure Game where
  size : Nat
  lines : List Line
  rule : Rule
  /-- With gravity, the cell `c` rests on the cell `c - width`, if there is one. -/
  gravity : Bool
  width : Nat

/-! ## Renju's fouls

Here `lines` are the lines through the cell that is judged, and `b` has a black stone on it. -/

def blackStones (b : Board) (l : Line) : Nat := l.cells.countP (b · = some .x)

/-- The line has `n` black stones, and filling it would make exactly five in a row. -/
abbrev Open (b : Board) (n : Nat) (l : Line) : Prop :=
  blackStones b l = n ∧ (∀ c ∈ l.cells, b c ≠ some .o) ∧ ∀ c ∈ l.flanks, b c ≠ some .x

abbrev Five (lines : List Line) (b : Board) : Prop := ∃ l ∈ lines, Open b 5 l

abbrev Overline (lines : List Line) (b : Board) : Prop :=
  ∃ l ∈ lines, blackStones b l = 5 ∧ ∃ c ∈ l.flanks, b c = some .x

/-- Two lines lack one stone each, and do not hold the same four. -/
abbrev TwoFours (lines : List Line) (b : Board) : Prop :=
  ∃ l ∈ lines, Open b 4 l ∧ ∃ m ∈ lines, Open b 4 m ∧ ∃ c ∈ l.cells, b c = some .x ∧ c ∉ m.cells

/-- With a stone on `q`, the three stones of `l` would be a straight four: one in another line too. -/
abbrev Straightens (lines : List Line) (b : Board) (l : Line) (q : Cell) : Prop :=
  b q = none ∧ ∃ m ∈ lines, q ∈ m.cells ∧ Open b 3 m ∧
    (∀ c ∈ l.cells, b c = some .x → c ∈ m.cells) ∧ ∃ c ∈ l.cells, c ∉ m.cells

/-- Each three, as its direction and a cell that makes it a straight four. -/
def threes (lines : List Line) (b : Board) : List (Nat × Cell) :=
  List.eraseDups <| (lines.filter (Open b 3 ·)).flatMap fun l =>
    (l.cells.filter (Straightens lines b l ·)).map (l.direction, ·)

abbrev TwoDirections (threes : List (Nat × Cell)) : Prop := ∃ s ∈ threes, ∃ t ∈ threes, s.1 ≠ t.1

inductive Verdict | five | foul | good
  deriving DecidableEq

/-- The verdict on a black stone at `p`. A three counts only if the move that straightens it is
good. Each level of the recursion fills a cell, so a `depth` of the board's size is never used up. -/
def judge (through : Cell → List Line) : (depth : Nat) → Board → Cell → Verdict
  | 0, _, _ => .good
  | depth + 1, before, p =>
    let b := before.put p .x
    let lines := through p
    if Five lines b then .five
    else if Overline lines b ∨ TwoFours lines b then .foul
    else if ¬TwoDirections (threes lines b) then .good
    else if TwoDirections ((threes lines b).filter (judge through depth b ·.2 = .good)) then .foul
    else .good

/-! ## Playing -/

structure Position where
  board : Board
  mover : Side
  /-- How many of the last moves were passes. -/
  passes : Nat

/-- To *hold* is to win or draw. -/
inductive Goal | win | hold
  deriving DecidableEq

namespace Game
variable (g : Game)

def through (cell : Cell) : List Line := g.lines.filter (cell ∈ ·.cells)

def Foul (b : Board) (side : Side) (cell : Cell) : Prop :=
  g.rule = .renju ∧ side = .x ∧ judge g.through g.size b cell = .foul

/-- A run that is longer than a line does not win for this side. -/
def Exact (side : Side) : Prop := g.rule = .exact ∨ g.rule = .renju ∧ side = .x

def HasWon (b : Board) (side : Side) : Prop :=
  ∃ l ∈ g.lines, (∀ c ∈ l.cells, b c = some side) ∧ (g.Exact side → ∀ c ∈ l.flanks, b c ≠ some side)

def Playable (b : Board) (cell : Cell) : Prop :=
  cell < g.size ∧ b cell = none ∧ (g.gravity → g.width ≤ cell → b (cell - g.width) ≠ none)

def IsOver (p : Position) : Prop :=
  g.HasWon p.board .x ∨ g.HasWon p.board .o ∨ (∀ c, ¬g.Playable p.board c) ∨ 2 ≤ p.passes

inductive Move (p : Position) : Position → Prop
  | place (cell : Cell) : g.Playable p.board cell → ¬g.Foul p.board p.mover cell →
      Move p ⟨p.board.put cell p.mover, p.mover.other, 0⟩
  | pass : g.rule = .renju → Move p ⟨p.board, p.mover.other, p.passes + 1⟩

/-- `side` can reach its goal in finitely many moves, whatever the other side does. -/
inductive Forces (side : Side) (goal : Goal) : Position → Prop
  | ended {p} : g.IsOver p → ¬g.HasWon p.board side.other → (goal = .win → g.HasWon p.board side) →
      Forces side goal p
  | someMove {p q} : ¬g.IsOver p → p.mover = side → g.Move p q → Forces side goal q →
      Forces side goal p
  | everyMove {p} : ¬g.IsOver p → p.mover = side.other → (∀ q, g.Move p q → Forces side goal q) →
      Forces side goal p

end Game

/-! ## Claims -/

/-- Every `k` cells in a row, column or diagonal. Cells count row by row from the bottom left. -/
def gridLines (columns rows k : Nat) : List Line :=
  [((1 : Int), (0 : Int)), (0, 1), (1, 1), (-1, 1)].zipIdx.flatMap fun ((right, up), direction) =>
    (List.range (columns * rows)).filterMap fun start =>
      let along (steps : Int) : Option Cell :=
        let column := (start % columns : Nat) + steps * right
        let row := (start / columns : Nat) + steps * up
        if 0 ≤ column ∧ column < columns ∧ 0 ≤ row ∧ row < rows
        then some (row.toNat * columns + column.toNat) else none
      let cells := (List.range k).filterMap fun (steps : Nat) => along steps
      if cells.length = k then some ⟨cells, [-1, (k : Int)].filterMap along, direction⟩ else none

/-- A game as a proof names it. -/
structure Grid where
  (columns rows k : Nat)
  gravity : Bool
  rule : Rule
  deriving DecidableEq

def Grid.game (grid : Grid) : Game where
  size := grid.columns * grid.rows
  lines := gridLines grid.columns grid.rows grid.k
  rule := grid.rule
  gravity := grid.gravity
  width := grid.columns

/-- How the game ends for the side to move. -/
inductive Outcome | win | draw | loss | winOrDraw | drawOrLoss
  deriving DecidableEq

/-- Who forces what, if the outcome is right. -/
def Outcome.parts (mover : Side) : Outcome → List (Side × Goal)
  | .win => [(mover, .win)]
  | .draw => [(mover, .hold), (mover.other, .hold)]
  | .loss => [(mover.other, .win)]
  | .winOrDraw => [(mover, .hold)]
  | .drawOrLoss => [(mover.other, .hold)]

/-- The head of a proof. -/
structure Claim where
  grid : Grid
  position : Position
  /-- Renju: the cell of the last move, if that was a foul. -/
  foul : Option Cell
  outcome : Outcome

/-- A game that a foul has ended is White's. Any other claim says who forces what. -/
def Claim.IsTrue (claim : Claim) : Prop :=
  ∀ part ∈ claim.outcome.parts claim.position.mover, match claim.foul with
    | none => claim.grid.game.Forces part.1 part.2 claim.position
    | some cell => claim.grid.game.Foul claim.position.board .x cell ∧ part.1 = .o

end Forcewin
