import Forcewin.Rules

/-! # Sets of cells, as seven machine words

Nothing outside this file looks at the words: the `mem_` lemmas say what each operation means. -/

namespace Forcewin

/-- The library's instances call `p` through a closure, and these compile to plain loops. -/
@[macro_inline] scoped instance (priority := high) fastAll {α} (p : α → Prop) [DecidablePred p]
    (l : List α) : Decidable (∀ a ∈ l, p a) := decidable_of_iff (l.all (p ·)) (by simp)

@[macro_inline] scoped instance (priority := high) fastAny {α} (p : α → Prop) [DecidablePred p]
    (l : List α) : Decidable (∃ a ∈ l, p a) := decidable_of_iff (l.any (p ·)) (by simp)

@[macro_inline] scoped instance (priority := high) fastBelow (p : Nat → Prop) [DecidablePred p]
    (n : Nat) : Decidable (∀ i < n, p i) :=
  decidable_of_iff (n.all fun i _ => p i) (by simp [Nat.all_eq_finRange_all, Fin.forall_iff])

structure Cells where
  (w0 w1 w2 w3 w4 w5 w6 : UInt64)
  deriving DecidableEq, Hashable

namespace Cells

/-- The cells below this fit in a set. -/
scoped notation "room" => 448

@[inline] def word (s : Cells) (i : Nat) : UInt64 :=
  if i = 0 then s.w0 else if i = 1 then s.w1 else if i = 2 then s.w2 else if i = 3 then s.w3
  else if i = 4 then s.w4 else if i = 5 then s.w5 else if i = 6 then s.w6 else 0

@[inline] def ofWords (f : Nat → UInt64) : Cells := ⟨f 0, f 1, f 2, f 3, f 4, f 5, f 6⟩

@[inline] def zip (f : UInt64 → UInt64 → UInt64) (s t : Cells) : Cells :=
  ⟨f s.w0 t.w0, f s.w1 t.w1, f s.w2 t.w2, f s.w3 t.w3, f s.w4 t.w4, f s.w5 t.w5, f s.w6 t.w6⟩

instance : Membership Cell Cells := ⟨fun s c => (s.word (c / 64)).toBitVec.getLsbD (c % 64)⟩
instance : EmptyCollection Cells := ⟨⟨0, 0, 0, 0, 0, 0, 0⟩⟩
@[inline] instance : Union Cells := ⟨zip (· ||| ·)⟩
@[inline] instance : Inter Cells := ⟨zip (· &&& ·)⟩
@[inline] instance : SDiff Cells := ⟨zip (· &&& ~~~·)⟩

variable {s t : Cells} {c d : Cell}

private theorem mem_def : c ∈ s ↔ (s.word (c / 64)).toBitVec.getLsbD (c % 64) := .rfl

private theorem word_ofWords (f i) : (ofWords f).word i = if i < 7 then f i else 0 := by
  simp only [word, ofWords]; grind

private theorem word_zip (f i) (zero : f 0 0 = 0) : (zip f s t).word i = f (s.word i) (t.word i) := by
  simp only [word, zip]; grind

private theorem word_high {i} (high : 7 ≤ i) : s.word i = 0 := by simp only [word]; grind

theorem lt_room (mem : c ∈ s) : c < room := Classical.byContradiction fun _ => by
  simp [mem_def, word_high (s := s) (i := c / 64) (by omega)] at mem

@[simp, grind ←] theorem not_mem_empty : c ∉ (∅ : Cells) := by
  simp [mem_def, word, EmptyCollection.emptyCollection]

@[simp, grind =] theorem mem_union : c ∈ s ∪ t ↔ c ∈ s ∨ c ∈ t := by
  simp [mem_def, Union.union, word_zip]

@[simp, grind =] theorem mem_inter : c ∈ s ∩ t ↔ c ∈ s ∧ c ∈ t := by
  simp [mem_def, Inter.inter, word_zip]

@[simp, grind =] theorem mem_sdiff : c ∈ s \ t ↔ c ∈ s ∧ c ∉ t := by
  simp [mem_def, SDiff.sdiff, word_zip, Nat.mod_lt]

private theorem low_bit (w : UInt64) : w &&& 1 != 0 ↔ w.toBitVec.getLsbD 0 := by
  simp [← UInt64.toNat_inj, BitVec.getLsbD]

@[inline] def has (s : Cells) (c : Cell) : Bool := s.word (c >>> 6) >>> c.toUInt64 &&& 1 != 0

@[inline] instance : Decidable (c ∈ s) := decidable_of_iff (s.has c) <| by
  rw [has, low_bit, mem_def, Nat.shiftRight_eq_div_pow]
  simp [Nat.mod_mod_of_dvd, -BitVec.getLsbD_eq_getElem]

/-- The sets of one cell, made once. -/
def singles : Array Cells :=
  (Array.range room).map fun c => ofWords fun i => if i = c >>> 6 then 1 <<< c.toUInt64 else 0

@[inline] def single (c : Cell) : Cells := singles.getD c ∅

@[simp, grind =] theorem mem_single : d ∈ single c ↔ d = c ∧ c < room := by
  by_cases inside : c < room
  case neg => simp [single, singles, inside]
  rw [single, singles, Array.getD_eq_getD_getElem?, Array.getElem?_map, Array.getElem?_range, if_pos inside,
    Option.map_some, Option.getD_some, mem_def, word_ofWords, Nat.shiftRight_eq_div_pow]
  split
  · split <;> simp [Nat.mod_mod_of_dvd, -BitVec.getLsbD_eq_getElem] <;> omega
  · simp; omega

@[inline] def isEmpty (s : Cells) : Bool :=
  s.w0 ||| s.w1 ||| s.w2 ||| s.w3 ||| s.w4 ||| s.w5 ||| s.w6 == 0

theorem isEmpty_iff : s.isEmpty ↔ ∀ c, c ∉ s := by
  have words : s.isEmpty ↔ ∀ i, s.word i = 0 := by
    simp only [isEmpty, beq_iff_eq, UInt64.or_eq_zero_iff]
    exact ⟨by simp +contextual [word], fun h => ⟨⟨⟨⟨⟨⟨h 0, h 1⟩, h 2⟩, h 3⟩, h 4⟩, h 5⟩, h 6⟩⟩
  refine words.trans ⟨fun h c => by simp [mem_def, h], fun h i => ?_⟩
  refine UInt64.toBitVec_inj.1 (BitVec.eq_of_getLsbD_eq fun j small => ?_)
  have := h (64 * i + j)
  rw [mem_def, show (64 * i + j) / 64 = i by omega, show (64 * i + j) % 64 = j by omega] at this
  simpa using this

@[grind] def Within (s t : Cells) : Prop := ∀ c, c ∈ s → c ∈ t
@[grind] def Avoids (s t : Cells) : Prop := ∀ c, c ∈ s → c ∉ t

@[inline] instance : Decidable (s.Within t) :=
  decidable_of_iff (s \ t).isEmpty (by simp [isEmpty_iff, Within])

@[inline] instance : Decidable (s.Avoids t) :=
  decidable_of_iff (s ∩ t).isEmpty (by simp [isEmpty_iff, Avoids])

/-- Takes the words one by one, so that no set is made on the way. -/
@[specialize] def unionOnto {α} (f : α → Cells) (w0 w1 w2 w3 w4 w5 w6 : UInt64) : List α → Cells
  | [] => ⟨w0, w1, w2, w3, w4, w5, w6⟩
  | a :: rest =>
    let s := ⟨w0, w1, w2, w3, w4, w5, w6⟩ ∪ f a
    unionOnto f s.w0 s.w1 s.w2 s.w3 s.w4 s.w5 s.w6 rest

/-- The union of `f a` over a list. -/
@[inline] def unionOf {α} (list : List α) (f : α → Cells) : Cells := unionOnto f 0 0 0 0 0 0 0 list

@[simp, grind =] theorem mem_unionOf {α} {list : List α} {f} :
    c ∈ unionOf list f ↔ ∃ a ∈ list, c ∈ f a := by
  suffices ∀ s : Cells, c ∈ unionOnto f s.w0 s.w1 s.w2 s.w3 s.w4 s.w5 s.w6 list ↔ c ∈ s ∨ ∃ a ∈ list, c ∈ f a
    from (this ∅).trans (by simp)
  induction list <;> simp_all [unionOnto, or_assoc]

/-- The cells of the list that pass a test. -/
@[inline] def select (cells : List Cell) (p : Cell → Bool) : Cells :=
  unionOf cells fun c => if p c then single c else ∅

@[simp, grind =] theorem mem_select {cells p} : c ∈ select cells p ↔ c ∈ cells ∧ p c ∧ c < room := by
  simp only [select, mem_unionOf, apply_ite (c ∈ ·)]; grind

def ofList (cells : List Cell) : Cells := unionOf cells single

@[simp, grind =] theorem mem_ofList {cells} : c ∈ ofList cells ↔ c ∈ cells ∧ c < room := by
  grind [ofList]

/-- Adds the set bits of `w` to `rest`, counting the lowest as `first`. -/
def bits : (count : Nat) → (w : UInt64) → (first : Cell) → (rest : List Cell) → List Cell
  | 0, _, _, rest => rest
  | count + 1, w, first, rest =>
    if w = 0 then rest
    else bits count (w >>> 1) (first + 1) (if w &&& 1 != 0 then first :: rest else rest)

private theorem mem_bits {count w first rest} : c ∈ bits count w first rest ↔
    c ∈ rest ∨ first ≤ c ∧ c < first + count ∧ w.toBitVec.getLsbD (c - first) := by
  induction count generalizing w first rest with | zero => grind [bits] | succ count ih
  rw [bits]
  split
  · simp [*]
  have shift i : (w >>> 1).toBitVec.getLsbD i = w.toBitVec.getLsbD (1 + i) := by simp
  simp only [ih, low_bit, shift]
  by_cases low : c ≤ first
  · rw [show c - first = 0 by omega]; generalize w.toBitVec.getLsbD = bit; grind
  · rw [show 1 + (c - (first + 1)) = c - first by omega]; generalize w.toBitVec.getLsbD = bit; grind

def toList (s : Cells) : List Cell :=
  bits 64 s.w0 0 <| bits 64 s.w1 64 <| bits 64 s.w2 128 <| bits 64 s.w3 192 <|
    bits 64 s.w4 256 <| bits 64 s.w5 320 <| bits 64 s.w6 384 []

@[simp, grind =] theorem mem_toList : c ∈ s.toList ↔ c ∈ s := by
  have part i rest : c ∈ bits 64 (s.word i) (64 * i) rest ↔ c ∈ rest ∨ c / 64 = i ∧ c ∈ s := by
    rw [mem_bits, mem_def]
    refine or_congr_right ?_
    by_cases h : c / 64 = i
    · rw [h, show c - 64 * i = c % 64 by omega]; generalize BitVec.getLsbD _ _ = bit; grind
    · generalize BitVec.getLsbD _ = bit; grind
  have := @lt_room s c
  change c ∈ (bits 64 (s.word 0) (64 * 0) <| bits 64 (s.word 1) (64 * 1) <|
    bits 64 (s.word 2) (64 * 2) <| bits 64 (s.word 3) (64 * 3) <| bits 64 (s.word 4) (64 * 4) <|
    bits 64 (s.word 5) (64 * 5) <| bits 64 (s.word 6) (64 * 6) []) ↔ _
  simp only [part]
  by_cases mem : c ∈ s <;> simp [mem]
  have := this mem; omega

@[inline] def filter (p : Cell → Bool) (s : Cells) : Cells := select s.toList p

@[simp, grind =] theorem mem_filter {p} : c ∈ s.filter p ↔ c ∈ s ∧ p c := by
  have := @lt_room s c; grind [filter]

end Cells
end Forcewin
