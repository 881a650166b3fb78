import Forcewin.Lemmas.Zones

/-! # The zones of `cite`, `see` and `like`

None of these lemmas needs a position that play can reach, or a game that goes on. -/

namespace Forcewin.Aim
open Game
variable {A : Aim} {a b : Board} {s : Side} {z z' : Ranks}

/-- The zone of `cite` allows no extra stone. -/
theorem cite_zone (h : A.At s b) (all : ∀ c < A.size, z c ≤ 1) : A.Within z s b := by
  intro b' allows
  by_cases zoned : A.Zoned
  case neg => exact allows.eq zoned ▸ h
  by_cases rule : A.rule = .freestyle
  · have own := allows.own
    have fewer c : b' c = some A.foe → b c = some A.foe := by
      have := allows.gained c; have := allows.zoned c; have := all c; have := A.marks b c; grind
    exact h.better rule ⟨by grind, by grind, by simp [zoned.2]⟩
  · have : b' = b := funext fun c => Classical.byContradiction fun ne =>
      ne (allows.same (all c (allows.zoned c ne).2) rule)
    exact this ▸ h

/-- Both sides have a stone on the line. -/
def Dead (A : Aim) (b : Board) (l : Line) : Prop :=
  (∃ c ∈ l.cells, b c = some A.me) ∧ ∃ c ∈ l.cells, b c = some A.foe

/-- The step `see`. Two boards have the same key just if they differ only on lines that are dead in
both and, with gravity, have the same empty cells. -/
theorem see_zone (rule : A.rule = .freestyle) (there : A.Within z s a)
    (key : ∀ l ∈ A.lines, (∀ c ∈ l.cells, a c = b c) ∨ A.Dead a l ∧ A.Dead b l)
    (empty : A.gravity → ∀ c, a c = none ↔ b c = none) : A.Within z s b := by
  intro b' h
  let a' : Board := fun c => if a c = none ∧ b c = none then b' c else a c
  have allows : A.Allows z a a' := {
    own c := by have := h.own c; grind
    zoned c := by have := h.zoned c; grind
    gained c := by have := h.gained c; grind
    lost c := by grind
    few := h.few_of fun l mem => by have := key l mem; grind [Dead] }
  refine (there a' allows).better rule ⟨fun l mem free c on => ?_, fun l mem free c on => ?_, ?_⟩
  · obtain same | ⟨⟨_, d, on, _⟩, _⟩ := key l mem
    · have := same c on; have := free c on; have := h.own c; have := A.marks b c; grind
    · have := free d on; grind
  · obtain same | ⟨_, ⟨d, on, _⟩, _⟩ := key l mem
    · have := same c on; have := free c on; have := h.own c; have := A.marks b c; grind
    · have := free d on; have := h.own d; grind
  · intro gravity c
    have := empty gravity c; have := h.zoned c; grind

/-- The step `like`: the new stones and those that `z'` allows on top are, together, allowed by `z`. -/
theorem like_zone (zoned : A.Zoned) (there : A.Within z s a)
    (own : ∀ c, b c = some A.me ↔ a c = some A.me) (inside : ∀ c, b c ≠ a c → c < A.size)
    (gained : ∀ c, a c = none → b c ≠ none → 1 < z c)
    (lost : ∀ c, a c ≠ none → b c = none → A.MayLose z c) (le : ∀ c, z' c ≤ z c)
    (room : ∀ l ∈ A.lines, (∀ c ∈ l.cells, a c ≠ some A.me) → ∀ n, 1 ≤ n → n ≤ 5 →
      extras z a b n l < n ∧ ∀ c ∈ l.cells, z c ≤ n → z' c ≤ n - extras z a b n l) :
    A.Within z' s b := by
  intro b' h
  apply there
  exact {
    own c := (h.own c).trans (own c)
    zoned c := by have := h.zoned c; have := inside c; grind
    gained c := by have := h.gained c; have := gained c; have := le c; grind
    lost c := by have := h.lost c; have := lost c; have := le c; grind
    few l mem free n low high := by
      obtain ⟨_, put⟩ := room l mem free n low high
      have := h.few l mem (by grind) (n - extras z a b n l) (by omega) (by omega)
      have : extras z a b' n l ≤ extras z a b n l + extras z' b b' (n - extras z a b n l) l :=
        countP_le_add fun c on => by have := put c on; grind
      omega }

end Forcewin.Aim
