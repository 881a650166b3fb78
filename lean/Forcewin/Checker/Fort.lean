import Forcewin.Checker.Position
import Forcewin.Lemmas.Replies

/-! # A position inside a guard, and what a guard yields for it -/

namespace Forcewin
open Cells

/-- A `Siege`, as sets. -/
structure Fort (A : Arena) where
  (own empty : Cells)
  roster : Roster A.toGame
  /-- The open lines, of that roster. -/
  mask : Nat
  apart : ∀ c, c ∈ own → c ∉ empty
  inside : ∀ c, c ∈ own ∨ c ∈ empty → c < A.size

namespace Fort
variable {A : Arena} (p : Fort A)

def lines : List (Span A.toGame) := p.roster.pick p.mask

/-- The open lines that are not redundant. -/
def essential : List (Span A.toGame) := p.roster.pick (p.roster.essential p.empty p.mask)

theorem exists_essential {s} (mem : s ∈ p.lines) : ∃ t ∈ p.essential, t ∈ p.lines ∧ t.GapsOn p.empty s :=
  p.roster.exists_essential mem

def siege : Siege := ⟨(· ∈ p.own), (· ∈ p.empty), p.lines.map (·.line)⟩

@[simp, grind =] theorem siege_own {c} : p.siege.own c ↔ c ∈ p.own := .rfl
@[simp, grind =] theorem siege_empty {c} : p.siege.empty c ↔ c ∈ p.empty := .rfl

theorem mem_lines {s} (mem : s ∈ p.lines) : s.line ∈ p.siege.lines := List.mem_map_of_mem mem

theorem forall_lines {h : Line → Prop} : (∀ l ∈ p.siege.lines, h l) ↔ ∀ s ∈ p.lines, h s.line :=
  List.forall_mem_map

/-- The position after the opponent's `move` and the prover's `answer`. -/
def exchange (move answer : Cell) (empty : answer ∈ p.empty) : Fort A :=
  ⟨p.own ∪ single answer, p.empty \ (single move ∪ single answer), p.roster,
    without p.mask (p.roster.through answer), by have := p.apart; grind, by have := p.inside; grind⟩

theorem exchange_is {move answer} (first : move ∈ p.empty) (second : answer ∈ p.empty)
    (ne : answer ≠ move) : p.siege.Exchange (p.exchange move answer second).siege move answer :=
  have := lt_room first; have := lt_room second; have := p.apart move
  ⟨by grind, by grind, by grind [exchange], by grind [exchange], p.forall_lines.2 fun _ mem off =>
    have ⟨i, found, has⟩ := p.roster.mem_pick.1 mem
    mem_lines _ (p.roster.mem_pick.2 ⟨i, found, by simp [exchange, has, found, off]⟩)⟩

/-- The Z and U of a guard. -/
structure Held where
  (zone used : Cells)
  sound : A.Guards p.siege (· ∈ zone) (· ∈ used)

/-- The same position, with a roster of its own once that is short enough to be fast. -/
def compact : {q : Fort A // ∀ zone used, A.Guards q.siege zone used → A.Guards p.siege zone used} :=
  if p.roster.spans.size ≤ Roster.fast ∨ Roster.fast < p.lines.length then ⟨p, fun _ _ => id⟩ else
  ⟨{ p with roster := .new A.fit p.lines, mask := maskOf (fun _ => true) p.lines }, fun _ _ h =>
    h.see p.apart h.empty h.used_in <| p.forall_lines.2 fun _ mem =>
      ⟨_, mem_lines _ ((Roster.mem_pick_maskOf (fit := A.fit)).2 ⟨mem, rfl⟩), fun _ on _ => on⟩⟩

end Fort

/-- A closed branch of a guard. -/
abbrev ClosedGuard (A : Arena) := (p : Fort A) × p.Held

end Forcewin
