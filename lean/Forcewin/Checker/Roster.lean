import Forcewin.Checker.Span

/-! # Sets of lines, as the bits of a number

This is right for any number of lines, and fast for so few that the number fits a machine word. -/

namespace Forcewin
variable {g : Game}

/-- The set of the lines that pass a test, numbered from `first`. -/
@[specialize] def maskFrom (test : Span g → Bool) (first : Nat) : List (Span g) → Nat
  | [] => 0
  | s :: rest => if test s then maskFrom test (first + 1) rest ||| 1 <<< first else maskFrom test (first + 1) rest

@[inline] def maskOf (test : Span g → Bool) (spans : List (Span g)) : Nat := maskFrom test 0 spans

theorem testBit_maskOf {test} {spans : List (Span g)} {i} :
    (maskOf test spans).testBit i = spans[i]?.any test := by
  suffices ∀ first, (maskFrom test first spans).testBit i = (first ≤ i && spans[i - first]?.any test) by
    simpa [maskOf] using this 0
  induction spans <;> grind [maskFrom, Nat.one_shiftLeft]

@[inline] def without (mask other : Nat) : Nat := mask ^^^ (mask &&& other)

@[simp] theorem testBit_without {mask other i} :
    (without mask other).testBit i = (mask.testBit i && !other.testBit i) := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]; grind

/-- Some lines, numbered from 0. -/
structure Roster (g : Game) where
  spans : Array (Span g)
  /-- For each cell, the set of the lines through it. -/
  masks : Array Nat
  testBit_masks : ∀ c i, (masks.getD c 0).testBit i = spans[i]?.any (c ∈ ·.cells)

namespace Roster

/-- Lean keeps a number of so many bits in a machine word. -/
def fast := 63

def new (fit : g.Fit) (spans : List (Span g)) : Roster g where
  spans := spans.toArray
  masks := (Array.range g.size).map fun c => maskOf (c ∈ ·.cells) spans
  testBit_masks c i := by
    by_cases inside : c < g.size
    · simp [inside, testBit_maskOf]
    · simpa [inside, Option.any_eq_false] using fun (s : Span g) (_ : spans[i]? = some s) =>
        mt ((fit.2.2 _ s.mem).2.1 c) inside

variable (r : Roster g) {mask : Nat} {s : Span g}

@[inline] def through (c : Cell) : Nat := r.masks.getD c 0

@[simp] theorem testBit_through {c i} : (r.through c).testBit i = r.spans[i]?.any (c ∈ ·.cells) :=
  r.testBit_masks c i

/-- The lines of a set, in their order. -/
def pick (mask : Nat) : List (Span g) :=
  r.spans.size.foldRev (fun i _ lines => if mask.testBit i then r.spans[i] :: lines else lines) []

theorem mem_pick : s ∈ r.pick mask ↔ ∃ i, r.spans[i]? = some s ∧ mask.testBit i := by
  rw [pick, Nat.foldRev_eq_finRange_foldr]
  suffices ∀ list : List (Fin r.spans.size),
      s ∈ list.foldr (fun (i : Fin r.spans.size) lines => if mask.testBit i then r.spans[i.1] :: lines else lines) [] ↔
        ∃ i ∈ list, r.spans[i.1] = s ∧ mask.testBit i by
    simp [this, Fin.exists_iff, Array.getElem?_eq_some_iff]
  intro list
  induction list <;> grind

theorem mem_pick_maskOf {fit spans test} :
    s ∈ (new fit spans).pick (maskOf test spans) ↔ s ∈ spans ∧ test s := by
  rw [mem_pick, List.mem_iff_getElem?]
  simp only [new, testBit_maskOf, List.getElem?_toArray]; grind

/-- The lines of the set that hold each of these cells that is empty. -/
def holding (empty : Cells) (cells : List Cell) (mask : Nat) : Nat :=
  cells.foldl (fun mask c => if c ∈ empty then mask &&& r.through c else mask) mask

theorem of_holding {empty cells i} (h : (r.holding empty cells mask).testBit i) :
    mask.testBit i ∧ ∀ c ∈ cells, c ∈ empty → r.spans[i]?.any (c ∈ ·.cells) := by
  induction cells generalizing mask with
  | nil => exact ⟨h, nofun⟩
  | cons c _ ih => have := ih h; have := r.testBit_through (c := c) (i := i); grind

/-- The lines of the set that are not redundant. Each in turn drops those that hold all its gaps. -/
def essential (empty : Cells) (mask : Nat) : Nat :=
  r.spans.size.fold (init := mask) fun i _ kept =>
    if kept.testBit i then without kept (r.holding empty r.spans[i].line.cells (without kept (1 <<< i)))
    else kept

theorem exists_essential {empty} (mem : s ∈ r.pick mask) :
    ∃ t ∈ r.pick (r.essential empty mask), t ∈ r.pick mask ∧ t.GapsOn empty s := by
  suffices (∀ i, (r.essential empty mask).testBit i → mask.testBit i) ∧
      ∃ i t, r.spans[i]? = some t ∧ (r.essential empty mask).testBit i ∧ t.GapsOn empty s by
    simp only [mem_pick]; grind
  rw [essential, Nat.fold_eq_finRange_foldl]
  refine List.foldlRecOn (motive := fun kept : Nat => (∀ i, kept.testBit i → mask.testBit i) ∧
    ∃ i t, r.spans[i]? = some t ∧ kept.testBit i ∧ t.GapsOn empty s) _ _ ?_ ?_
  · exact have ⟨i, h⟩ := r.mem_pick.1 mem; ⟨fun _ => id, i, s, h.1, h.2, fun _ on _ => on⟩
  rintro kept ⟨fewer, j, t, found, has, gaps⟩ ⟨i, _⟩ _
  dsimp only
  split
  case isFalse => exact ⟨fewer, j, t, found, has, gaps⟩
  next present =>
    refine ⟨by simp +contextual [fewer], ?_⟩
    generalize eq : r.holding empty _ _ = dropped
    have holds {j} (h : dropped.testBit j) := r.of_holding (eq ▸ h)
    cases gone : dropped.testBit j
    · exact ⟨j, t, found, by simp [has, gone], gaps⟩
    · have stays : ¬dropped.testBit i := fun h => by simpa [Nat.one_shiftLeft] using (holds h).1
      exact ⟨i, r.spans[i], by simp, by simp [present, stays], fun c on gap =>
        gaps c (by simpa [found] using (holds gone).2 c on gap) gap⟩

end Roster
end Forcewin
