import Forcewin.Checker.Table
import Forcewin.Lemmas.Symmetry

/-! # The turns and mirrors of a board

Each is tested against the game's lines and gravity, so nothing needs proving about grids. -/

namespace Forcewin
variable {g : Game}

/-- Leaves the cells outside the board where they are. -/
def confine (g : Game) (f : Cell → Cell) (c : Cell) : Cell := if c < g.size then f c else c

def Table.keptBy? (t : Table g) (f back turn : Nat → Nat) (injective : turn.Injective) :
    Option (PLift (g.KeptBy (confine g f) (confine g back) turn)) :=
  let f' := confine g f
  if h : (∀ c ∈ t.range, f c < g.size ∧ back (f c) = c) ∧
      (g.gravity → ∀ c ∈ t.range, g.width ≤ f' c → g.width ≤ c ∧ f' c - g.width = f' (c - g.width)) ∧
      ∀ l ∈ g.lines, ∃ s ∈ t.through (f' (l.cells.headD 0)), l.MapsTo f' turn s.line then
    some ⟨{
      undone c := by have := h.1 c; simp only [t.mem_range] at this; clear h; grind [confine]
      inside c inside := by simpa [confine, inside] using (h.1 c (by simpa)).1
      falls := by simpa using h.2.1
      lines l mem := have ⟨s, _, image⟩ := h.2.2 l mem; ⟨_, s.mem, image⟩
      directions := injective }⟩
  else none

/-- A mirror swaps the two diagonals, and transposing swaps rows and columns. -/
def turnDirection (diagonals transpose : Bool) : Nat → Nat
  | 0 => if transpose then 1 else 0
  | 1 => if transpose then 0 else 1
  | 2 => if diagonals then 3 else 2
  | 3 => if diagonals then 2 else 3
  | n + 4 => n + 4

theorem turnDirection_injective (d t) : (turnDirection d t).Injective := by
  have twice : ∀ n, turnDirection d t (turnDirection d t n) = n
    | 0 | 1 | 2 | 3 => by cases d <;> cases t <;> rfl
    | _ + 4 => rfl
  exact fun a b eq => by rw [← twice a, eq, twice]

/-- All that keep the game, the identity first. -/
def Table.symmetries (t : Table g) : List (Symmetry g) :=
  let columns := g.width
  let rows := g.size / columns
  (List.range (if columns = rows then 8 else 4)).filterMap fun choice => do
    let (mirror, flip, transpose) := (choice.testBit 0, choice.testBit 1, choice.testBit 2)
    let reflect c := (if flip then rows - 1 - c / columns else c / columns) * columns +
      if mirror then columns - 1 - c % columns else c % columns
    let swap c := if transpose then c % columns * columns + c / columns else c
    let turn := turnDirection (mirror != flip) transpose
    let ⟨there⟩ ← t.keptBy? (swap ∘ reflect) (reflect ∘ swap) turn (turnDirection_injective _ _)
    let ⟨home⟩ ← t.keptBy? (reflect ∘ swap) (swap ∘ reflect) turn (turnDirection_injective _ _)
    return ⟨_, _, turn, there, home⟩

def Symmetry.image (σ : Symmetry g) (s : Cells) : Cells := .ofList (s.toList.map σ.forth)

theorem Symmetry.mem_image (σ : Symmetry g) (t : Table g) {s : Cells} (inside : s.Within t.all) (c) :
    σ.forth c ∈ σ.image s ↔ c ∈ s := by
  simpa [image, σ.injective.eq_iff] using fun mem =>
    t.lt_room (σ.there.inside c ((t.mem_all c).1 (inside c mem)))

end Forcewin
