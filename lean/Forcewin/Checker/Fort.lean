import Forcewin.Checker.Position
import Forcewin.Lemmas.Replies

/-! # A position inside a guard, and what a guard yields for it -/

namespace Forcewin
open Cells

/-- A `Siege`, as sets. -/
structure Fort (A : Arena) where
  (own empty : Cells)
  /-- In the order of the table. Those without a stone of the prover are the open lines. -/
  candidates : List (Span A.toGame)
  apart : ∀ c, c ∈ own → c ∉ empty
  inside : ∀ c, c ∈ own ∨ c ∈ empty → c < A.size

variable {A : Arena}

def Stones.fort (p : Stones A) : Fort A :=
  ⟨p.own, p.empty, A.table.spans.filter (p.Live ·), by grind, by have := p.inside; grind⟩

namespace Fort
variable (p : Fort A)

def lines : List (Span A.toGame) := p.candidates.filter (·.cells.Avoids p.own)

theorem mem_lines_iff {s} : s ∈ p.lines ↔ s ∈ p.candidates ∧ s.cells.Avoids p.own := by simp [lines]

def siege : Siege := ⟨(· ∈ p.own), (· ∈ p.empty), p.lines.map (·.line)⟩

@[simp, grind =] theorem siege_own {c} : p.siege.own c ↔ c ∈ p.own := .rfl
@[simp, grind =] theorem siege_empty {c} : p.siege.empty c ↔ c ∈ p.empty := .rfl

theorem mem_lines {s} (mem : s ∈ p.lines) : s.line ∈ p.siege.lines := List.mem_map_of_mem mem

theorem forall_lines {h : Line → Prop} : (∀ l ∈ p.siege.lines, h l) ↔ ∀ s ∈ p.lines, h s.line :=
  List.forall_mem_map

/-- The same position, with no candidate that is not open. -/
def pruned : Fort A := { p with candidates := p.lines }

theorem pruned_siege : p.pruned.siege = p.siege := by
  have : p.pruned.lines = p.lines := List.filter_eq_self.2 fun _ mem => (List.mem_filter.1 mem).2
  rw [siege, this]; rfl

/-- The position after the opponent's `move` and the prover's `answer`. -/
def exchange (move answer : Cell) (empty : answer ∈ p.empty) : Fort A :=
  ⟨p.own ∪ single answer, p.empty \ (single move ∪ single answer), p.candidates,
    by have := p.apart; grind, by have := p.inside; grind⟩

theorem exchange_is {move answer} (first : move ∈ p.empty) (second : answer ∈ p.empty)
    (ne : answer ≠ move) : p.siege.Exchange (p.exchange move answer second).siege move answer :=
  have := lt_room first; have := lt_room second; have := p.apart move
  ⟨by grind, by grind, by grind [exchange], by grind [exchange],
    p.forall_lines.2 fun _ mem off => mem_lines _ (by
      simp only [lines, exchange, List.mem_filter, decide_eq_true_eq] at mem ⊢; grind)⟩

/-- The gaps of `s` are on `t`. -/
abbrev GapsOn (s t : Span A.toGame) : Prop := (s.cells ∩ p.empty).Within t.cells

def addEssential (kept : List (Span A.toGame)) (s : Span A.toGame) : List (Span A.toGame) :=
  if ∃ t ∈ kept, p.GapsOn t s then kept else s :: kept.filter (¬p.GapsOn s ·)

/-- The open lines that are not redundant. -/
def essential : List (Span A.toGame) := p.lines.foldl p.addEssential []

theorem exists_essential {s} (mem : s ∈ p.lines) : ∃ t ∈ p.essential, t ∈ p.lines ∧ p.GapsOn t s := by
  suffices ∀ rest kept : List (Span A.toGame), (∀ t ∈ rest, t ∈ p.lines) →
      s ∈ rest ∨ (∃ t ∈ kept, p.GapsOn t s) → (∀ t ∈ kept, t ∈ p.lines) →
      ∃ t ∈ rest.foldl p.addEssential kept, t ∈ p.lines ∧ p.GapsOn t s
    from this _ _ (fun _ => id) (.inl mem) nofun
  intro rest
  induction rest with
  | nil => exact fun _ _ found known => (found.resolve_left nofun).imp fun t h => ⟨h.1, known t h.1, h.2⟩
  | cons next rest ih =>
    intro kept listed found known
    have refl : p.GapsOn s s := by grind
    have trans {t} (h : p.GapsOn next t) (h' : p.GapsOn t s) : p.GapsOn next s := by grind
    refine ih _ (fun t mem => listed t (by simp [mem])) ?_ ?_ <;> clear ih <;>
      unfold addEssential <;> split <;> grind [-Within]

/-- The Z and U of a guard. -/
structure Held where
  (zone used : Cells)
  sound : A.Guards p.siege (· ∈ zone) (· ∈ used)

end Fort

/-- A closed branch of a guard. -/
abbrev ClosedGuard (A : Arena) := (p : Fort A) × p.Held

end Forcewin
