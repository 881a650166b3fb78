import Forcewin.Checker.Roster
import Forcewin.Lemmas.Gravity

/-! # The lines of a game by cell -/

namespace Forcewin
open Cells

structure Table (g : Game) where
  all : Cells
  /-- The same cells, from the lowest. -/
  range : List Cell
  spans : List (Span g)
  spansAt : Array (List (Span g))
  linesAt : Array (List Line)
  roster : Roster g
  /-- Some line has fewer than five cells. -/
  short : Bool
  long : ¬short → ∀ l ∈ g.lines, 5 ≤ l.cells.length
  fit : g.Fit
  stacked : g.gravity → g.Stacked
  mem_all : ∀ c, c ∈ all ↔ c < g.size
  roster_eq : roster = .new fit spans
  range_eq : range = List.range g.size
  spans_eq : spans.map (·.line) = g.lines
  spansAt_eq : spansAt = (Array.range g.size).map fun c => spans.filter (c ∈ ·.cells)
  linesAt_eq : linesAt = spansAt.map (·.map (·.line))

namespace Table
variable {g : Game} (t : Table g) {c : Cell}

attribute [simp, grind =] mem_all

/-- Fails unless the game is one that the lemmas and the sets serve, as every proof's is. -/
def new (g : Game) : Option (Table g) :=
  if h : g.Fit ∧ (g.gravity → g.Stacked) ∧ g.size ≤ room ∧ ∀ l ∈ g.lines, ∀ c ∈ l.flanks, c < room then
    let spans : List (Span g) := g.lines.attach.map fun (l : {l // l ∈ g.lines}) =>
      ⟨l.1, ofList l.1.cells, ofList l.1.flanks, l.2,
        fun c => by simpa using fun on => Nat.lt_of_lt_of_le ((h.1.2.2 l l.2).2.1 c on) h.2.2.1,
        fun c => by simpa using h.2.2.2 l l.2 c⟩
    let spansAt := (Array.range g.size).map fun c => spans.filter (c ∈ ·.cells)
    some {
      all := ofList (List.range g.size), range := List.range g.size, spans, spansAt
      linesAt := spansAt.map (·.map (·.line))
      short := g.lines.any (·.cells.length < 5), long := by simp
      roster := .new h.1 spans, roster_eq := rfl
      fit := h.1, stacked := h.2.1
      mem_all c := by have := h.2.2.1; simp; omega
      range_eq := rfl, spans_eq := by simp [spans, Function.comp_def], spansAt_eq := rfl, linesAt_eq := rfl }
  else none

include t in
theorem lt_room (inside : c < g.size) : c < room := Cells.lt_room ((t.mem_all c).2 inside)

@[simp] theorem mem_range : c ∈ t.range ↔ c < g.size := by simp [t.range_eq]

theorem forall_lines {p : Line → Prop} : (∀ l ∈ g.lines, p l) ↔ ∀ s ∈ t.spans, p s.line := by
  conv => lhs; rw [← t.spans_eq]
  exact List.forall_mem_map

theorem exists_lines {p : Line → Prop} : (∃ l ∈ g.lines, p l) ↔ ∃ s ∈ t.spans, p s.line := by
  conv => lhs; rw [← t.spans_eq]
  grind

@[inline] def through (c : Cell) : List (Span g) := t.spansAt.getD c []

theorem through_eq : t.through c = t.spans.filter (c ∈ ·.cells) := by
  by_cases inside : c < g.size
  · simp [through, t.spansAt_eq, inside]
  · simpa [through, t.spansAt_eq, inside] using fun (s : Span g) (_ : s ∈ t.spans) =>
      mt ((t.fit.2.2 _ s.mem).2.1 c) inside

@[simp, grind =] theorem mem_through {s} : s ∈ t.through c ↔ s ∈ t.spans ∧ c ∈ s.line.cells := by
  simp [through_eq]

theorem map_through : (t.through c).map (·.line) = g.through c := by
  conv => rhs; rw [Game.through, ← t.spans_eq]
  simp [through_eq, List.filter_map, Function.comp_def]

def linesThrough (c : Cell) : List Line := t.linesAt.getD c []

@[simp] theorem linesThrough_eq : t.linesThrough = g.through := funext fun c => by
  rw [← t.map_through]
  simp only [linesThrough, through, t.linesAt_eq, Array.getD_eq_getD_getElem?, Array.getElem?_map]
  cases t.spansAt[c]? <;> rfl

end Table
end Forcewin
