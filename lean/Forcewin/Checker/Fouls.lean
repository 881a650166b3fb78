import Forcewin.Checker.Part
import Forcewin.Lemmas.Grounds

/-! # Renju: Black's moves, and the case `foul`

The verdicts are those of `judge` in the rules, run with a table of the lines through each cell. -/

namespace Forcewin
open Cells Aim

namespace Part
variable (A : Part)

/-- The zone that takes in these grounds, all of whose cells are on the board. -/
def zoneOf (grounds : Grounds) : Check {z : Zone // z.rank.TakesIn grounds} := do
  let ⟨fit⟩ ← A.text.require (∀ g ∈ grounds, 1 ≤ g.1 ∧ ∀ c ∈ g.2, c < room) "the grounds leave the board"
  return ⟨grounds.foldl (fun z g => z.put g.1 (ofList g.2)) .none, fun g mem c on =>
    (Zone.Puts.foldl (asked := fun (g : Nat × List Cell) c n => c ∈ ofList g.2 ∧ n = max g.1 1)
      (fun _ _ c => ⟨Zone.put_le c, fun _ h => h.2 ▸ Zone.put_mem h.1⟩) grounds _ c).2 _
      ⟨g, mem, mem_ofList.2 ⟨on, (fit g mem).2 c on⟩, by have := (fit g mem).1; omega⟩⟩

def blackBoard (black : Cells) : Board := fun c => if c ∈ black then some .x else none

/-- A quick test that most moves pass: the lines hold no five, at most one four, and threes in at most
one direction. -/
def isPlain (black : Cells) (strong : List (Span A.toGame)) : Bool :=
  let count (s : Span A.toGame) := s.line.cells.countP (· ∈ black)
  let unspoiled (n : Nat) := strong.filter fun s => count s = n ∧ s.flanks.Avoids black
  let (threes, fours) := (unspoiled 3, unspoiled 4)
  (∀ s ∈ strong, count s ≠ 5) ∧ (∀ s ∈ fours, ∀ t ∈ fours, (s.cells ∩ black).Within t.cells) ∧
    ∀ s ∈ threes, ∀ t ∈ threes, s.line.direction = t.line.direction

theorem no_shapes {black strong good} (plain : A.isPlain black strong) :
    ¬Shapes (strong.map (·.line)) (blackBoard black) good := by
  have count l : blackStones (blackBoard black) l = l.cells.countP (· ∈ black) := by simp [blackStones, blackBoard]
  have unspoiled {n l} (mem : l ∈ strong.map (·.line)) (h : Open (blackBoard black) n l) : ∃ s, s.line = l ∧
      s ∈ strong.filter fun s => s.line.cells.countP (· ∈ black) = n ∧ s.flanks.Avoids black := by
    obtain ⟨s, listed, rfl⟩ := List.mem_map.1 mem
    exact ⟨s, rfl, List.mem_filter.2 ⟨listed,
      decide_eq_true ⟨count _ ▸ h.1, by simpa [Avoids, blackBoard] using h.2.2⟩⟩⟩
  obtain ⟨no_five, fours, threes⟩ := of_decide_eq_true plain
  rintro (⟨l, mem, five, _⟩ | ⟨l, hl, four, m, hm, other, c, on, stone, off⟩ | ⟨a, ha, b, hb, ne⟩)
  · obtain ⟨s, listed, rfl⟩ := List.mem_map.1 mem
    exact no_five s listed ((count _).symm.trans five)
  · obtain ⟨⟨s, rfl, hs⟩, t, rfl, ht⟩ := And.intro (unspoiled hl four) (unspoiled hm other)
    exact off (by simpa using fours s hs t ht c (by simpa [blackBoard, on] using stone))
  · obtain ⟨l, hl, three, first, _⟩ := mem_threes.1 (List.mem_filter.1 ha).1
    obtain ⟨m, hm, other, second, _⟩ := mem_threes.1 (List.mem_filter.1 hb).1
    obtain ⟨⟨s, rfl, hs⟩, t, rfl, ht⟩ := And.intro (unspoiled hl three) (unspoiled hm other)
    exact ne (by rw [first, second, threes s hs t ht])

/-- With these black stones and no white ones, the stone on `c` would be no foul, and not doubtful. -/
def isQuiet (black : Cells) (c : Cell) : Bool :=
  let strong := (A.table.through c).filter fun s => 3 ≤ s.line.cells.countP (· ∈ black)
  A.isPlain black strong || ¬Shapes (strong.map (·.line)) (blackBoard black) fun _ => true

theorem not_foul_of_quiet {black c b s} (quiet : A.isQuiet black c)
    (same : ∀ d, d ∈ black ↔ Board.put b c .x d = some .x) : ¬A.Foul b s c := by
  have only : (blackBoard black).onlyBlack = blackBoard black := by
    funext; simp [Board.onlyBlack, blackBoard]
  refine quiet_not_foul (b' := blackBoard black) (by simpa [blackBoard] using same)
    (lines := ((A.table.through c).filter fun s => 3 ≤ s.line.cells.countP (· ∈ black)).map (·.line))
    (A.table.map_through ▸ List.forall_mem_map.2 fun s mem strong => List.mem_map_of_mem
      (List.mem_filter.2 ⟨mem, by simpa [blackStones, blackBoard] using strong⟩)) ?_
  rw [only]
  exact (Bool.or_eq_true_iff.1 quiet).elim A.no_shapes of_decide_eq_true

/-- Requires that the prover's move is no foul, and returns the zone that keeps it so. -/
def fairMove (p next : Pos A.toArena) (c : Cell) (on : A.GoesOn p.board) (playable : A.Playable p.board c)
    (after : next.board = p.board.put c A.me) (renju : A.rule = .renju) (black : A.me = .x) :
    Check {z : Zone // ∀ b, A.Allows z.rank p.board b → ¬A.Foul b A.me c} := do
  have own {z b} (allows : A.Allows z p.board b) d :
      Board.put b c A.me d = some A.me ↔ next.board d = some A.me :=
    after ▸ (allows.put playable.2.1 A.me).own d
  if won : next.won then
    return ⟨.none, fun b allows => Game.not_foul_of_wins A.fit
      (mt (Game.hasWon_congr allows.own).1 (on.1 _))
      ((Game.hasWon_congr (own allows)).2 (next.won_iff.1 won))⟩
  else if quiet : A.isQuiet next.own c then
    return ⟨.none, fun b allows => A.not_foul_of_quiet quiet fun d => by
      rw [← black, own allows, Stones.board_own]⟩
  else
    let through := A.table.linesThrough
    let ⟨good⟩ ← A.requireCell (judge through A.size p.board c = .good) c "is a foul"
    let ⟨zone, taken⟩ ← A.zoneOf (grounds closedToWhite through A.size p.board c)
    return ⟨zone, fun b allows => stays_good renju black allows playable.2.1
      (A.table.linesThrough_eq ▸ good) (A.table.linesThrough_eq ▸ taken)⟩

/-- The case `foul CELL`. -/
def foul (p : Stones A.toArena) (c : Cell) : Check {z : Zone // A.Covers z.rank p.board c} := do
  let ⟨renju, black⟩ ← A.text.require (A.rule = .renju ∧ A.foe = .x)
    "`foul` needs Renju, and White as the prover"
  let ⟨playable⟩ ← A.requireCell (A.Playable p.board c) c "is not empty"
  let through := A.table.linesThrough
  let ⟨foul⟩ ← A.requireCell (judge through A.size p.board c = .foul) c "is no foul"
  let ⟨zone, taken⟩ ← A.zoneOf ((1, [c]) :: grounds limitsOnBlack through A.size p.board c)
  have ⟨kept, taken⟩ := List.forall_mem_cons.1 taken
  return ⟨zone, foul_zone ⟨renju, black, A.table.linesThrough_eq ▸ foul⟩ playable
    (kept c (by simp)) (A.table.linesThrough_eq ▸ taken)⟩

end Part
end Forcewin
