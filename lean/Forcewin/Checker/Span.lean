import Forcewin.Checker.Cells
import Forcewin.Lemmas.Play

/-! # A line as sets -/

namespace Forcewin

/-- A line of the game, with its cells and flanks as sets. -/
structure Span (g : Game) where
  line : Line
  (cells flanks : Cells)
  mem : line ∈ g.lines
  mem_cells : ∀ c, c ∈ cells ↔ c ∈ line.cells
  mem_flanks : ∀ c, c ∈ flanks ↔ c ∈ line.flanks

attribute [simp, grind =] Span.mem_cells Span.mem_flanks

/-- The gaps of `s` are on `t`. -/
abbrev Span.GapsOn {g} (empty : Cells) (s t : Span g) : Prop :=
  ∀ c ∈ s.line.cells, c ∈ empty → c ∈ t.line.cells

end Forcewin
