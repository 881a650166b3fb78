import Forcewin.Lemmas.Play

/-! # Renju: overlines, fours and threes carry over to a board that keeps their lines -/

namespace Forcewin
open List

variable {f turn : Nat → Nat} {lines lines' : List Line} {b b' : Board} {l : Line}

/-- The shapes of a foul. `good` says which moves make a three count. -/
abbrev Shapes (lines : List Line) (b : Board) (good : Cell → Bool) : Prop :=
  Overline lines b ∨ TwoFours lines b ∨ TwoDirections ((threes lines b).filter (good ·.2))

theorem judge_succ (through : Cell → List Line) (n : Nat) (b : Board) (p : Cell) :
    judge through (n + 1) b p =
      if Five (through p) (b.put p .x) then .five
      else if Shapes (through p) (b.put p .x) (judge through n (b.put p .x) · = .good) then .foul
      else .good := by
  have sub {ts : List (Nat × Cell)} {q} : TwoDirections (ts.filter q) → TwoDirections ts :=
    fun ⟨s, hs, t, ht, ne⟩ => ⟨s, (mem_filter.1 hs).1, t, (mem_filter.1 ht).1, ne⟩
  have choose (five a b two real : Prop) [Decidable five] [Decidable a] [Decidable b]
      [Decidable two] [Decidable real] (h : real → two) :
      (if five then Verdict.five else if a ∨ b then .foul else if ¬two then .good
        else if real then .foul else .good) =
      if five then .five else if a ∨ b ∨ real then .foul else .good := by grind
  exact choose _ _ _ _ _ sub

theorem mem_threes {t : Nat × Cell} : t ∈ threes lines b ↔
    ∃ l ∈ lines, Open b 3 l ∧ t.1 = l.direction ∧ t.2 ∈ l.cells ∧ Straightens lines b l t.2 := by
  simp only [threes, mem_eraseDups, mem_flatMap, mem_filter, mem_map, decide_eq_true_eq]
  constructor
  · rintro ⟨l, ⟨mem, three⟩, q, ⟨on, h⟩, rfl⟩
    exact ⟨l, mem, three, rfl, on, h⟩
  · rintro ⟨l, mem, three, direction, on, h⟩
    exact ⟨l, ⟨mem, three⟩, t.2, ⟨on, h⟩, by rw [← direction]⟩

theorem empty_of_mem_threes {t : Nat × Cell} (h : t ∈ threes lines b) : b t.2 = none :=
  have ⟨_, _, _, _, _, h⟩ := mem_threes.1 h
  h.1

theorem all_black (length : l.cells.length = 5) (five : 5 ≤ blackStones b l) :
    ∀ c ∈ l.cells, b c = some .x := by
  have : blackStones b l = l.cells.length := Nat.le_antisymm countP_le_length (by omega)
  simpa using countP_eq_length.1 this

/-- `f` takes each open line with three or more stones to one that looks the same. -/
structure Keeps (f turn : Nat → Nat) (lines : List Line) (b : Board) (lines' : List Line)
    (b' : Board) : Prop where
  cells : f.Injective
  directions : turn.Injective
  line : ∀ l ∈ lines, ∀ n, 3 ≤ n → Open b n l → ∃ m ∈ lines', m.cells ~ l.cells.map f ∧
    m.direction = turn l.direction ∧ Open b' n m ∧ ∀ c ∈ l.cells, b' (f c) = b c

namespace Keeps

theorem same (h : ∀ l ∈ lines, ∀ n, 3 ≤ n → Open b n l →
    l ∈ lines' ∧ (∀ c ∈ l.cells, b' c = b c) ∧ ∀ c ∈ l.flanks, b' c ≠ some .x) :
    Keeps id id lines b lines' b' := by
  refine ⟨Function.injective_id, Function.injective_id, fun l mem n strong is_open => ?_⟩
  obtain ⟨mem', same, free⟩ := h l mem n strong is_open
  refine ⟨l, mem', by simp, rfl, ⟨.trans (countP_congr (by grind)) is_open.1, ?_, free⟩, same⟩
  exact fun c on => same c on ▸ is_open.2.1 c on

theorem mem_iff (h : Keeps f turn lines b lines' b') {m l : Line} (image : m.cells ~ l.cells.map f)
    (c : Cell) : f c ∈ m.cells ↔ c ∈ l.cells := by
  simp [image.mem_iff, h.cells.eq_iff]

theorem five (h : Keeps f turn lines b lines' b') : Five lines b → Five lines' b' :=
  fun ⟨l, mem, five⟩ =>
    have ⟨m, mem, _, _, five, _⟩ := h.line l mem 5 (by omega) five
    ⟨m, mem, five⟩

theorem fours (h : Keeps f turn lines b lines' b') : TwoFours lines b → TwoFours lines' b' := by
  rintro ⟨l, hl, four, m, hm, other, c, on, black, off⟩
  obtain ⟨l', hl', il, _, four', same⟩ := h.line l hl 4 (by omega) four
  obtain ⟨m', hm', im, _, other', _⟩ := h.line m hm 4 (by omega) other
  exact ⟨l', hl', four', m', hm', other', f c, (h.mem_iff il c).2 on, same c on ▸ black,
    mt (h.mem_iff im c).1 off⟩

theorem three (h : Keeps f turn lines b lines' b') {t} (mem : t ∈ threes lines b) :
    (turn t.1, f t.2) ∈ threes lines' b' := by
  obtain ⟨l, hl, three, direction, on, empty, m, hm, on_m, other, shared, c, on_l, off⟩ :=
    mem_threes.1 mem
  obtain ⟨l', hl', il, direction', three', same⟩ := h.line l hl 3 (by omega) three
  obtain ⟨m', hm', im, _, other', _⟩ := h.line m hm 3 (by omega) other
  refine mem_threes.2 ⟨l', hl', three', by simp [direction, direction'], (h.mem_iff il _).2 on,
    (same _ on).trans empty, m', hm', (h.mem_iff im _).2 on_m, other', fun d image black => ?_,
    f c, (h.mem_iff il c).2 on_l, mt (h.mem_iff im c).1 off⟩
  obtain ⟨d, on, rfl⟩ := mem_map.1 (il.mem_iff.1 image)
  exact (h.mem_iff im d).2 (shared d on (same d on ▸ black))

theorem shapes (h : Keeps f turn lines b lines' b') {good good' : Cell → Bool}
    (overline : Overline lines b → Overline lines' b')
    (stays : ∀ t ∈ threes lines b, good t.2 → good' (f t.2)) :
    Shapes lines b good → Shapes lines' b' good' := by
  refine .imp overline (.imp h.fours fun ⟨s, hs, t, ht, ne⟩ => ?_)
  have keep {t} (mem : t ∈ (threes lines b).filter (good ·.2)) :
      (turn t.1, f t.2) ∈ (threes lines' b').filter (good' ·.2) :=
    have ⟨mem, is_good⟩ := mem_filter.1 mem
    mem_filter.2 ⟨h.three mem, stays t mem is_good⟩
  exact ⟨_, keep hs, _, keep ht, fun eq => ne (h.directions eq)⟩

end Keeps
end Forcewin
