import Forcewin.Checker.Branch
import Forcewin.Checker.Following
import Forcewin.Checker.Guards
import Forcewin.Checker.Reuse
import Forcewin.Checker.Tame

/-! # Turns and steps: the grammar of a part -/

namespace Forcewin.Part
open Cells Aim
variable (A : Part)

def blocked (p : Pos A.toArena) : Check (PLift (A.At A.foe p.board)) := do
  let ⟨hold⟩ ← A.text.require (A.goal = .hold) "`blocked` is allowed only in a `holds` part"
  let ⟨dead⟩ ← A.text.require (∀ s ∈ A.table.spans, ¬p.Live s) "a line is not blocked"
  return ⟨Aim.blocked hold (A.table.forall_lines.2 fun s mem => mt p.live_iff.2 (dead s mem))⟩

/-- A step that is allowed only where stars are not, and so needs no zone. -/
@[inline] def unzoned (m : Memory A.toArena) (p : Pos A.toArena) (step : Check (PLift (A.At A.foe p.board))) :
    Check (Proved A.toArena m.Granted A.foe p.toStones) := do
  let ⟨sound⟩ ← step
  let ⟨plain⟩ ← A.text.require (¬A.Zoned) "the step is not allowed where stars are"
  return m.yield ⟨.none, sound.within plain⟩

/-- A step without its `aside`. -/
def cover (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) :
    List Word → Check (Proved A.toArena m.Granted A.foe p.toStones)
  | [.opening] => A.branch turn m p
  | [.over] => return m.yield (← A.over p A.foe)
  | [.cite] => A.cite m p.toStones A.foe
  | [.see, .number line] => A.see m p.toStones line
  | [.like, .number line] => A.like m p line
  | .guard :: words => A.unzoned m p (A.enterGuard p words)
  | [.blocked] => A.unzoned m p (A.blocked p)
  | [.tame] => A.unzoned m p (A.tame p #[])
  | [.tame, .paired list] => A.unzoned m p (A.tame p list)
  | .follow :: words => A.unzoned m p (A.follow p words)
  | [.shadow] => A.unzoned m p (A.shadow p)
  | _ => A.text.refuse "expected a step"

/-- The position of an `aside`, from its cells up to the `{`. -/
def otherPosition (p : Stones A.toArena) : List Word → Check (Pos A.toArena)
  | [.opening] => return p.toPos
  | .cell c :: words => do
    let ⟨inside, free⟩ ← A.requireCell (c < A.size ∧ c ∉ p.own) c "is a stone of the prover"
    otherPosition ⟨p.own, if c ∈ p.foe then p.foe \ single c else p.foe ∪ single c,
      by have := p.apart; grind, by have := p.inside; grind⟩ words
  | _ => A.text.refuse "expected a cell of the board, or `{`"

/-- Checks the `aside` with which a step may start, and returns the words of the step's cover. -/
@[inline] def aside (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) :
    List Word → Check (Yield A.toArena m.Granted fun _ : List Word => True)
  | .aside :: words => do
    let _ ← A.text.require (2 ≤ A.version) "`aside` needs version 2"
    let _ ← A.text.require A.Zoned "`aside` is allowed only in a `wins` part without gravity"
    let ⟨m, _, h⟩ ← A.branch turn m (← A.otherPosition p.toStones words)
    return ⟨m, ← A.nextWords, fun granted => ⟨(h granted).1, trivial⟩⟩
  | words => return m.yield ⟨words, trivial⟩

def step (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) (words : List Word) :
    Check (Proved A.toArena m.Granted A.foe p.toStones) := do
  let ⟨m, words, before⟩ ← A.aside turn m p words
  let ⟨m, zone, h⟩ ← A.cover turn m p words
  return ⟨m, zone, fun granted => (h granted).imp_left (before · |>.1)⟩

/-- The turn `CELL step`. -/
def move (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) (c : Cell) (words : List Word) :
    Check (Proved A.toArena m.Granted A.me p.toStones) := do
  let ⟨on⟩ ← A.requireCell (A.GoesOn p.board) c "is played after the end of the game"
  let ⟨playable⟩ ← A.requireCell (A.Playable p.board c) c "is not a legal move"
  let ⟨next, after⟩ := p.mine c on playable
  have kept {z : Zone} : (z.put 1 (single c)).rank c ≤ 1 :=
    Zone.put_mem (by simpa using A.table.lt_room playable.1)
  if black : A.rule = .renju ∧ A.me = .x then
    let ⟨grounds, fair⟩ ← A.fairMove p next c on playable after black.1 black.2
    let ⟨m, zone, h⟩ ← A.step turn m next words
    return ⟨m, (zone.union grounds).put 1 (single c), fun granted => (h granted).imp_right fun next =>
      move_zone on playable kept
        (fun b allows => fair b (allows.mono fun d => Nat.le_trans (Zone.put_le d) (Zone.union_le_right d)))
        (after ▸ next.mono fun d => Nat.le_trans (Zone.put_le d) (Zone.union_le_left d))⟩
  else
    let ⟨m, zone, h⟩ ← A.step turn m next words
    return ⟨m, zone.put 1 (single c), fun granted => (h granted).imp_right fun next =>
      move_zone on playable kept (fun _ _ foul => black ⟨foul.1, foul.2.1⟩) (after ▸ next.mono Zone.put_le)⟩

def requirePass (p : Pos A.toArena) : Check (PLift (A.rule = .renju ∧ A.goal = .hold ∧ A.GoesOn p.board)) := do
  let ⟨renju, hold⟩ ← A.text.require (A.rule = .renju ∧ A.goal = .hold)
    "`pass` is allowed only in a `holds` part of Renju"
  let ⟨on⟩ ← A.text.require (A.GoesOn p.board) "`pass` follows the end of the game"
  return ⟨renju, hold, on⟩

/-- Each turn within another adds a stone, so a `depth` just above the board's size is never used up. -/
def turn : (depth : Nat) → A.Turn
  | 0, _, _, _ => A.text.refuse "the branches are nested too deeply"
  | depth + 1, m, p, .cell c :: words => A.move (turn depth) m p c words
  | _ + 1, m, p, [.over] => return m.yield (← A.over p A.me)
  | _ + 1, m, p, [.cite] => A.cite m p.toStones A.me
  | depth + 1, m, p, .pass :: words => do
    let ⟨renju, hold, on⟩ ← A.requirePass p
    let ⟨m, zone, h⟩ ← A.step (turn depth) m p words
    return ⟨m, zone, fun granted => (h granted).imp_right fun next =>
      (pass renju hold on next.at).within (by simp [Zoned, hold])⟩
  | _ + 1, _, _, _ => A.text.refuse "expected a turn"

end Forcewin.Part
