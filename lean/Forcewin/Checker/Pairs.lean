import Forcewin.Checker.Replies

/-! # The guard `pairs` -/

namespace Forcewin
open Cells Aim

/-- The pairs that have been read. -/
structure Pairing where
  cells : Cells
  /-- For the first cell of each pair, the second. Any other entry is in no set. -/
  mates : Array Cell

namespace Pairing
variable {A : Arena} {p : Fort A} {pairs : Pairing} {a b : Cell}

/-- The line contains a pair. -/
abbrev Blocks (pairs : Pairing) (s : Span A.toGame) : Prop :=
  ∃ c ∈ s.line.cells, pairs.mates.getD c room ∈ s.cells

/-- The position in which the opponent has the paired cells, and their lines are no longer open. -/
def after (pairs : Pairing) (p : Fort A) : Fort A :=
  ⟨p.own, p.empty \ pairs.cells, p.candidates.filter fun s => s.cells.Avoids p.own ∧ ¬pairs.Blocks s,
    by have := p.apart; grind, by have := p.inside; grind⟩

theorem mem_after {s} : s ∈ (pairs.after p).lines ↔ s ∈ p.lines ∧ ¬pairs.Blocks s := by
  simp only [Fort.mem_lines_iff, after, List.mem_filter, decide_eq_true_eq]
  grind [-Avoids]

/-- A guard of the position after the pairs is, with them, one of the position before. -/
def Sound (p : Fort A) (pairs : Pairing) : Prop := ∀ zone used,
  A.Guards (pairs.after p).siege zone used → A.Guards p.siege (fun c => zone c ∨ c ∈ pairs.cells) used

def none (size : Nat) : Pairing := ⟨∅, .replicate size room⟩

theorem none_sound {size} : (none size).Sound p := by
  have mates c : (none size).mates.getD c room = room := by
    simp only [none, Array.getD_eq_getD_getElem?]; grind
  have same : ((none size).after p).siege = p.siege := by
    have free (s : Span A.toGame) : ¬(none size).Blocks s := fun ⟨c, _, on⟩ => by
      simpa [mates] using lt_room on
    simp only [after, Fort.siege, Fort.lines, free]
    simp [none]
  exact fun zone used h => by simpa [none] using same ▸ h

@[inline] def add (pairs : Pairing) (a b : Cell) : Pairing :=
  ⟨pairs.cells ∪ (single a ∪ single b), pairs.mates.setIfInBounds a b⟩

theorem Sound.add (h : pairs.Sound p) (ne : a ≠ b) (ha : a ∈ p.empty \ pairs.cells)
    (hb : b ∈ p.empty \ pairs.cells) : (pairs.add a b).Sound p := by
  intro zone used next
  have := lt_room ha; have := lt_room hb
  have := h _ _ <| next.pair (p := (pairs.after p).siege) ne ha hb rfl (by grind [after, Pairing.add]) <|
    (Fort.forall_lines _).2 fun s mem => Classical.or_iff_not_imp_left.2 fun off =>
      Fort.mem_lines _ (mem_after.2 ⟨(mem_after.1 mem).1, fun ⟨c, on, mate⟩ =>
        (mem_after.1 mem).2 ⟨c, on, by
          clear h next mem
          simp only [Pairing.add, Array.getD_eq_getD_getElem?] at mate ⊢; grind⟩⟩)
  exact (show (fun c => (zone c ∨ c = a ∨ c = b) ∨ c ∈ pairs.cells) =
    (fun c => zone c ∨ c ∈ (pairs.add a b).cells) by clear h next this; grind [Pairing.add]) ▸ this

/-- Adds the pairs of `cells` from the index `i` on, if their cells are empty and all different. -/
def addAll (p : Fort A) (cells : Array Cell) (i : Nat) (paired : Cells) (mates : Array Cell)
    (sound : Sound p ⟨paired, mates⟩) : Option {pairs // Sound p pairs} :=
  if _ : i + 1 < cells.size then
    let (a, b) := (cells[i], cells[i + 1])
    if h : a ≠ b ∧ (a ∈ p.empty ∧ a ∉ paired) ∧ b ∈ p.empty ∧ b ∉ paired then
      addAll p cells (i + 2) _ _ (sound.add h.1 (mem_sdiff.2 h.2.1) (mem_sdiff.2 h.2.2))
    else .none
  else some ⟨_, sound⟩

end Pairing

namespace Part
variable (A : Part)

/-- The guard that has nothing left to block. -/
def nothingOpen (p : Fort A.toArena) : Check p.Held := do
  let ⟨closed⟩ ← A.text.require p.lines.isEmpty "an open line contains no pair"
  return ⟨∅, ∅, guards_nothing (by simpa [Fort.siege] using closed) (by simp) (by simp)⟩

/-- The words after `pairs`. -/
def pairs (guard : A.Guard) (p : Fort A.toArena) : List Word → Check p.Held
  | [] => A.nothingOpen p
  | .paired cells :: words => do
    let some ⟨pairs, sound⟩ := Pairing.addAll p cells 0 _ _ (Pairing.none_sound (size := A.size))
      | A.text.refuse "a paired cell is not empty, or is paired twice"
    let ⟨zone, used, next⟩ ← match words with
      | [] => A.nothingOpen (pairs.after p)
      | .then :: words => guard (pairs.after p) words
      | _ => A.text.refuse "expected a pair of cells of the board"
    return ⟨zone ∪ pairs.cells, used, by simpa using sound _ _ next⟩
  | _ => A.text.refuse "expected a pair of cells of the board"

end Part
end Forcewin
