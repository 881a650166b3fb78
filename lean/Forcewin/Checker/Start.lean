import Forcewin.Checker.Steps

/-! # The start of a part, which in Renju may follow a pass or a foul -/

namespace Forcewin

/-- What a part has cited, with a proof of `p` from that. -/
abbrev Owing (g : Game) (p : Prop) := {cited : Cited // cited.Hold g → p}

namespace Part
open Aim
variable (A : Part) (p : Pos A.toArena)

def fresh : Memory A.toArena := ⟨[], ∅, by simp⟩

def firstTurn (words : List Word) : Check (Owing A.toGame (A.At A.me p.board)) := do
  let ⟨m, _, h⟩ ← A.turn (A.size + 2) A.fresh p words
  return ⟨m.cited, fun granted => (h granted).2.at⟩

def firstStep (words : List Word) : Check (Owing A.toGame (A.At A.foe p.board)) := do
  let ⟨m, _, h⟩ ← A.step (A.turn (A.size + 2)) A.fresh p words
  return ⟨m.cited, fun granted => (h granted).2.at⟩

/-- Reads a step in a game that passes or a foul have ended. Nothing rests on it. -/
def endedStep (words : List Word) : Check Cited := do
  let turn := A.turn (A.size + 2)
  let ⟨m, words, _⟩ ← A.aside turn A.fresh p words
  match words with
  | [.over] => return m.cited
  | [.blocked] | [.cite] | [.see, _] => return (← A.cover turn m p words).memory.cited
  | _ => A.text.refuse "the step follows the end of the game"

/-- The prover is to move. -/
def ownStart (words : List Word) : (passes : Nat) →
    Check (Owing A.toGame (A.Forces A.me A.goal ⟨p.board, A.me, passes⟩))
  | 0 => A.firstTurn p words
  | 1 => do
    if let .pass :: words := words then
      let ⟨renju, hold, on⟩ ← A.requirePass p
      return ⟨← A.endedStep p words, fun _ => pass_back renju hold (on.1 _)⟩
    let ⟨renju⟩ ← A.text.require (A.rule = .renju) "only Renju has passes"
    let ⟨cited, h⟩ ← A.firstTurn p words
    return ⟨cited, fun granted => (h granted).after_his_pass renju⟩
  | _ + 2 => do
    let ⟨hold, safe⟩ ← A.text.require (A.goal = .hold ∧ ¬p.lost) "two passes have drawn the game"
    let _ ← A.text.require (words matches [.over]) "expected `over`"
    return ⟨[], fun _ => two_passes hold (mt p.lost_iff.2 safe) (by omega)⟩

/-- The opponent is to move. -/
def foeStart (words : List Word) : (passes : Nat) →
    Check (Owing A.toGame (A.Forces A.me A.goal ⟨p.board, A.foe, passes⟩))
  | 0 => A.firstStep p words
  | 1 => do
    let ⟨hold⟩ ← A.text.require (A.goal = .hold) "the opponent draws by a second pass"
    let ⟨cited, h⟩ ← A.firstStep p words
    return ⟨cited, fun granted => (h granted).after_my_pass hold⟩
  | _ + 2 => do
    let ⟨hold, safe⟩ ← A.text.require (A.goal = .hold ∧ ¬p.lost) "two passes have drawn the game"
    return ⟨← A.endedStep p words, fun _ => two_passes hold (mt p.lost_iff.2 safe) (by omega)⟩

/-- Checks a part, from the line after its name. -/
def check (mover : Side) (passes : Nat) :
    Check (Owing A.toGame (A.Forces A.me A.goal ⟨p.board, mover, passes⟩)) := do
  let words ← A.nextWords
  if own : mover = A.me then
    let ⟨cited, h⟩ ← A.ownStart p words passes
    return ⟨cited, own ▸ h⟩
  else
    let ⟨cited, h⟩ ← A.foeStart p words passes
    return ⟨cited, (A.me.eq_or_other mover).resolve_left own ▸ h⟩

end Part
end Forcewin
