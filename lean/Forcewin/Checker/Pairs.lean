import Forcewin.Checker.Replies

/-! # The guard `pairs` -/

namespace Forcewin
open Cells Aim
variable {A : Arena}

/-- The position in which the opponent has the paired cells, and these lines are still open. -/
def Fort.paired (p : Fort A) (cells : Cells) (mask : Nat) : Fort A :=
  ⟨p.own, p.empty \ cells, p.roster, mask, by have := p.apart; grind, by have := p.inside; grind⟩

/-- A guard of the position after these pairs is, with them, one of the position before. -/
def Fort.PairsUp (p : Fort A) (cells : Cells) (mask : Nat) : Prop := ∀ zone used,
  A.Guards (p.paired cells mask).siege zone used → A.Guards p.siege (fun c => zone c ∨ c ∈ cells) used

namespace Fort
variable {p : Fort A} {cells : Cells} {mask : Nat} {a b : Cell}

theorem pairsUp_none : p.PairsUp ∅ p.mask := fun _ _ h => by simpa [paired, siege, lines] using h

theorem PairsUp.add (h : p.PairsUp cells mask) (ne : a ≠ b) (ha : a ∈ p.empty \ cells) (hb : b ∈ p.empty \ cells) :
    p.PairsUp (cells ∪ (single a ∪ single b)) (without mask (p.roster.through a &&& p.roster.through b)) := by
  intro zone used next
  have := lt_room ha; have := lt_room hb
  have := h _ _ <| next.pair (p := (p.paired cells mask).siege) ne ha hb rfl (by grind [paired]) <|
    (forall_lines _).2 fun s mem => Classical.or_iff_not_imp_left.2 fun off =>
      have ⟨i, found, has⟩ := p.roster.mem_pick.1 mem
      mem_lines _ (p.roster.mem_pick.2 ⟨i, found, by
        simpa [paired, found, show mask.testBit i from has, Decidable.imp_iff_not_or] using off⟩)
  exact (show (fun c => (zone c ∨ c = a ∨ c = b) ∨ c ∈ cells) =
    (fun c => zone c ∨ c ∈ cells ∪ (single a ∪ single b)) by clear h next this; grind) ▸ this

/-- The pairs that have been read. -/
structure Pairing (p : Fort A) where
  cells : Cells
  mask : Nat
  sound : p.PairsUp cells mask

/-- Adds the pairs of `list` from the index `i` on, if their cells are empty and all different. -/
def addPairs (list : Array Cell) (i : Nat) (cells : Cells) (mask : Nat) (sound : p.PairsUp cells mask) :
    Option p.Pairing :=
  if _ : i + 1 < list.size then
    let (a, b) := (list[i], list[i + 1])
    if h : a ≠ b ∧ (a ∈ p.empty ∧ a ∉ cells) ∧ b ∈ p.empty ∧ b ∉ cells then
      addPairs list (i + 2) _ _ (sound.add h.1 (mem_sdiff.2 h.2.1) (mem_sdiff.2 h.2.2))
    else none
  else some ⟨cells, mask, sound⟩

end Fort

namespace Part
variable (A : Part)

/-- The guard that has nothing left to block. -/
@[inline] def nothingOpen (p : Fort A.toArena) : Check p.Held := do
  let ⟨closed⟩ ← A.text.require (p.mask = 0) "an open line contains no pair"
  return ⟨∅, ∅, guards_nothing
    (by simp [Fort.siege, Fort.lines, List.eq_nil_iff_forall_not_mem, Roster.mem_pick, closed])
    (by simp) (by simp)⟩

/-- The words after `pairs`. -/
def pairs (guard : A.Guard) (p : Fort A.toArena) : List Word → Check p.Held
  | [] => A.nothingOpen p
  | .paired list :: words => do
    let some ⟨cells, mask, sound⟩ := p.addPairs list 0 _ _ p.pairsUp_none
      | A.text.refuse "a paired cell is not empty, or is paired twice"
    let ⟨zone, used, next⟩ ← match words with
      | [] => A.nothingOpen (p.paired cells mask)
      | .then :: words => guard (p.paired cells mask) words
      | _ => A.text.refuse "expected a pair of cells of the board"
    return ⟨zone ∪ cells, used, by simpa using sound _ _ next⟩
  | _ => A.text.refuse "expected a pair of cells of the board"

end Part
end Forcewin
