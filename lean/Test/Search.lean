import Std.Data.DHashMap
import Forcewin.Lemmas.Play

/-! # Deciding the rules' `Forces` by trying every move

Each answer is a proof of `Forces` or of its negation, so a test of the answers is one of the rules. -/

namespace Forcewin
open Game

/-- A position whose stones are the bits of two numbers. -/
structure Node where
  (black white : Nat)
  mover : Side
  passes : Nat
  deriving DecidableEq

instance : Hashable Node := ⟨fun n => hash (n.black, n.white, n.mover matches .x, n.passes)⟩

namespace Node
variable (g : Game) (n : Node)

def board : Board := fun c =>
  if n.black.testBit c then some .x else if n.white.testBit c then some .o else none

def position : Position := ⟨n.board, n.mover, n.passes⟩

def place (c : Cell) : Node := match n.mover with
  | .x => ⟨n.black ||| 2 ^ c, n.white, .o, 0⟩
  | .o => ⟨n.black, n.white ||| 2 ^ c, .x, 0⟩

theorem position_place {c} (empty : n.board c = none) :
    (n.place c).position = ⟨n.board.put c n.mover, n.mover.other, 0⟩ := by
  cases h : n.mover <;> simp only [place, h, position, Side.other, Position.mk.injEq, and_true] <;>
    funext d <;> simp only [board, Board.put, Nat.testBit_or, Nat.testBit_two_pow] at empty ⊢ <;> grind

def next : List Node :=
  ((List.range g.size).filter fun c => g.Playable n.board c ∧ ¬g.Foul n.board n.mover c).map n.place ++
    if g.rule = .renju then [{ n with mover := n.mover.other, passes := n.passes + 1 }] else []

theorem move_iff {q} : g.Move n.position q ↔ ∃ m ∈ n.next g, m.position = q := by
  simp only [next, List.mem_append, List.mem_map, List.mem_filter, List.mem_range, decide_eq_true_eq,
    List.mem_ite_nil_right, List.mem_singleton]
  constructor
  · rintro (⟨c, playable, fair⟩ | renju)
    · exact ⟨_, .inl ⟨c, ⟨playable.1, playable, fair⟩, rfl⟩, n.position_place playable.2.1⟩
    · exact ⟨_, .inr ⟨renju, rfl⟩, rfl⟩
  · rintro ⟨_, ⟨c, ⟨_, playable, fair⟩, rfl⟩ | ⟨renju, rfl⟩, rfl⟩
    · exact n.position_place playable.2.1 ▸ .place c playable fair
    · exact .pass renju

end Node

variable (g : Game) (side : Side) (goal : Goal)

instance (p : Position) : Decidable (g.IsOver p) :=
  have : Decidable (∀ c, ¬g.Playable p.board c) :=
    decidable_of_iff (∀ c < g.size, ¬g.Playable p.board c) ⟨fun h c can => h c can.1 can, fun h c _ => h c⟩
  inferInstanceAs (Decidable (_ ∨ _))

theorem forces_iff (n : Node) : g.Forces side goal n.position ↔
    if g.IsOver n.position then ¬g.HasWon n.board side.other ∧ (goal = .win → g.HasWon n.board side)
    else if n.mover = side then ∃ m ∈ n.next g, g.Forces side goal m.position
    else ∀ m ∈ n.next g, g.Forces side goal m.position := by
  have : n.position.board = n.board ∧ n.position.mover = n.mover := ⟨rfl, rfl⟩
  have := side.other_ne; have := side.eq_or_other n.mover; have moves := @n.move_iff g
  constructor
  · intro h; cases h <;> grind
  · intro h
    split at h
    next over => exact .ended over h.1 h.2
    split at h
    next on mine => exact have ⟨m, mem, h⟩ := h; .someMove on mine (moves.2 ⟨m, mem, rfl⟩) h
    next on _ => exact .everyMove on (by grind) (by grind)

abbrev Solved := Std.DHashMap Node fun n => Decidable (g.Forces side goal n.position)

/-- Fails if a game lasts too long. -/
abbrev Search := OptionT (StateM (Solved g side goal))

variable {g side goal} in
def decideAny {p : Node → Prop} (test : (n : Node) → Search g side goal (Decidable (p n))) :
    (nodes : List Node) → Search g side goal (Decidable (∃ n ∈ nodes, p n))
  | [] => return .isFalse nofun
  | n :: rest => do
    match ← test n with
    | .isTrue h => return .isTrue ⟨n, by simp, h⟩
    | .isFalse h => return @decidable_of_iff _ _ (by simp [h]) (← decideAny test rest)

def search : (depth : Nat) → (n : Node) → Search g side goal (Decidable (g.Forces side goal n.position))
  | 0, _ => failure
  | depth + 1, n => do
    if let some known := (← get).get? n then return known
    have unfolded := (forces_iff g side goal n).symm
    let answer : Decidable (g.Forces side goal n.position) ←
      if over : g.IsOver n.position then
        pure (decidable_of_iff _ (if_pos over ▸ unfolded))
      else if mine : n.mover = side then
        let succeeds ← decideAny (search depth) (n.next g)
        pure (@decidable_of_iff _ _ (by rwa [if_neg over, if_pos mine] at unfolded) succeeds)
      else
        let escapes ← decideAny (fun m => return @instDecidableNot _ (← search depth m)) (n.next g)
        pure (@decidable_of_iff _ _ (by simpa [over, mine] using unfolded) (@instDecidableNot _ escapes))
    modify (·.insert n answer)
    return answer

end Forcewin
