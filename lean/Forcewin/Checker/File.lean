import Forcewin.Checker.Citations
import Forcewin.Checker.Start

/-! # A file: one proof, and those that are joined to it -/

namespace Forcewin

/-- What the proofs of a file share. -/
structure File where
  text : Text
  grid : Grid
  /-- Kept, as its lines take long to make. -/
  game : Game
  game_eq : grid.game = game
  table : Table game
  symmetries : Thunk (List (Symmetry game))

/-- What one part of a claim says. -/
def Claim.Says (claim : Claim) (part : Side × Goal) : Prop := match claim.foul with
  | none => claim.grid.game.Forces part.1 part.2 claim.position
  | some cell => claim.grid.game.Foul claim.position.board .x cell ∧ part.1 = .o

namespace File
variable (F : File) (head : Head F.grid)

/-- Refuses a position that cannot occur in a game. -/
def requirePossible : Check Unit := do
  let ⟨board, mover, passes⟩ := head.position
  let g := F.game
  let _ ← F.text.require (¬g.HasWon board mover) "the side to move has won already"
  if passes = 0 ∧ head.foul.isNone then return
  let before : Board := fun c => if head.foul = c then none else board c
  let _ ← F.text.require (¬g.HasWon board mover.other ∧ ¬g.HasWon before .x)
    "`after` needs a board on which nobody has won"
  let _ ← F.text.require (∀ c ∈ head.foul.toList, mover = .x ∧ board c = some .x)
    "a foul must be a black stone, and the turn x's"

/-- The parts that may serve a `cite`, among those read so far. -/
abbrev Reading := StateT (List (Conditional F.game)) Check

/-- Checks a part, from its name. -/
def part (me : Side) (goal : Goal) : F.Reading (Owing F.game (head.claim.Says (me, goal))) := do
  let name := [me.name, if goal = .win then "wins" else "holds"]
  F.text.nextLine
  let words ← F.text.spelt
  if words.head? = "outline" then Text.needsForcewin "an outline"
  let _ ← F.text.require (words = name) s!"the claim needs the part `{" ".intercalate name}`"
  let arena : Arena := ⟨⟨F.game, F.table.fit, me, goal⟩, F.table⟩
  let p := (Stones.ofBoard arena head.position.board).toPos
  have board : p.board = head.position.board :=
    Stones.board_ofBoard (A := arena) (show ∀ c, _ → c < F.game.size from F.game_eq ▸ head.inside)
  let statement := p.statement head.position.mover
  let A : Part := {
    toArena := arena, text := F.text, symmetries := F.symmetries, version := head.version
    rows := F.grid.rows, linesBefore := head.linesBefore, start := statement.progress F.game
    guards := ← IO.mkRef ∅ }
  match foul : head.foul with
  | some cell =>
    let ⟨white⟩ ← F.text.require (F.game.Foul head.position.board .x cell ∧ me = .o)
      "`after` must name a foul, with which White has won"
    return ⟨← A.endedStep p (← A.nextWords), fun _ => by simpa [Claim.Says, Head.claim, foul, F.game_eq] using white⟩
  | none =>
    let ⟨cited, h⟩ ← A.check p head.position.mover head.position.passes
    if fresh : head.position.passes = 0 then
      modify (⟨statement, cited, fun granted => by have := h granted; rwa [fresh] at this⟩ :: ·)
    return ⟨cited, fun granted => by
      have := h granted
      rw [show p.board = _ from board] at this
      simpa only [Claim.Says, Head.claim, foul, F.game_eq] using this⟩

def parts : (list : List (Side × Goal)) → F.Reading (Owing F.game (∀ part ∈ list, head.claim.Says part))
  | [] => return ⟨[], fun _ => nofun⟩
  | (me, goal) :: rest => do
    let ⟨first, h⟩ ← F.part head me goal
    let ⟨others, h'⟩ ← parts rest
    return ⟨first ++ others, fun granted =>
      List.forall_mem_cons.2 ((List.forall_mem_append.1 granted).imp h h')⟩

/-- Checks all of a proof that follows its head. -/
def body : F.Reading (Owing F.game head.claim.IsTrue) := do
  F.requirePossible head
  F.parts head (head.outcome.parts head.position.mover)

/-- Checks the further proofs to the end of the input, and returns what they cite. -/
def joined : F.Reading Cited := do
  let mut cited := []
  while ← F.text.advance (betweenProofs := true) do
    let linesBefore := (← F.text.line) - 1
    let (version, grid) ← F.text.versionAndGame
    let _ ← F.text.require (grid = F.grid) "the game is not that of the first proof"
    cited := (← F.body (← F.text.head F.grid version linesBefore)).1 ++ cited
  return cited

end File

/-- Reads a file of proofs. The type says it all: this returns a claim only with a proof of it. -/
def certify (input : IO.FS.Stream) : Check {claim : Claim // claim.IsTrue} := do
  let text ← Text.new input
  text.nextLine
  let (version, grid) ← text.versionAndGame
  let game := grid.game
  let some table := Table.new game | text.refuse "the lemmas do not cover this game"
  let F : File := ⟨text, grid, game, rfl, table, Thunk.mk fun _ => table.symmetries⟩
  let head ← text.head grid version 0
  let (⟨cited, sound⟩, parts) ← F.body head []
  if version < 2 then
    let _ ← text.require (!(← text.advance)) "there is text after the end of the proof"
  let (further, parts) ← F.joined parts
  let known ← Known.ofParts table F.symmetries parts
  let ⟨granted⟩ ← known.settle table F.symmetries cited
  let _ ← known.settle table F.symmetries further
  return ⟨head.claim, sound granted⟩

end Forcewin
