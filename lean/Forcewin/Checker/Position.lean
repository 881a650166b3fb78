import Forcewin.Checker.Table

/-! # A position of the real game, as the prover's stones and the opponent's -/

namespace Forcewin
open Cells Game

/-- An aim, with the table of its game. -/
structure Arena extends Aim where
  table : Table toGame

@[inline] def boardOf (me : Side) (own foe : Cells) : Board := fun c =>
  if c ∈ own then some me else if c ∈ foe then some me.other else none

structure Stones (A : Arena) where
  (own foe : Cells)
  apart : ∀ c, c ∈ own → c ∉ foe
  inside : ∀ c, c ∈ own ∨ c ∈ foe → c < A.size

variable {A : Arena} {c : Cell}

/-- The stones fill the line, and no stone beyond its ends spoils it. -/
abbrev Span.Filled {g} (s : Span g) (side : Side) (stones : Cells) : Prop :=
  s.cells.Within stones ∧ (g.Exact side → s.flanks.Avoids stones)

/-- Whether the stones fill one of these lines. -/
def fills {g} (spans : List (Span g)) (side : Side) (stones : Cells) : Bool :=
  spans.any (·.Filled side stones)

section
variable {g : Game} (t : Table g) {b : Board} {side : Side} {stones : Cells}

theorem fills_iff (same : ∀ c, b c = some side ↔ c ∈ stones) :
    fills t.spans side stones ↔ g.HasWon b side := by
  simp [fills, HasWon, t.exists_lines, Span.Filled, Within, Avoids, same, -Bool.decide_and]

theorem fills_through (same : ∀ d, b.put c side d = some side ↔ d ∈ stones)
    (before : ¬g.HasWon b side) : fills (t.through c) side stones ↔ g.HasWon (b.put c side) side := by
  rw [hasWon_put before, ← t.map_through]
  simp only [fills, List.any_eq_true, decide_eq_true_eq, Span.Filled, Within, Avoids, same,
    Span.mem_cells, Span.mem_flanks, List.mem_map, ne_eq]
  exact ⟨fun ⟨s, mem, h⟩ => ⟨_, ⟨s, mem, rfl⟩, h⟩, fun ⟨_, ⟨s, mem, eq⟩, h⟩ => ⟨s, mem, eq ▸ h⟩⟩

end

namespace Stones
variable (p : Stones A)

@[inline] def board : Board := boardOf A.me p.own p.foe

@[grind =] theorem board_apply :
    p.board c = if c ∈ p.own then some A.me else if c ∈ p.foe then some A.foe else none := rfl

@[simp] theorem board_own : p.board c = some A.me ↔ c ∈ p.own := by grind
@[simp] theorem board_foe : p.board c = some A.foe ↔ c ∈ p.foe := by have := p.apart c; grind
@[simp] theorem board_none : p.board c = none ↔ c ∉ p.own ∧ c ∉ p.foe := by grind

@[inline] def empty : Cells := A.table.all \ (p.own ∪ p.foe)

@[simp, grind =] theorem mem_empty : c ∈ p.empty ↔ c < A.size ∧ c ∉ p.own ∧ c ∉ p.foe := by
  simp [empty]

@[inline] def canPlay (c : Cell) : Bool :=
  c < A.size && !(c ∈ p.own || c ∈ p.foe) &&
    (!A.gravity || c < A.width || c - A.width ∈ p.own || c - A.width ∈ p.foe)

@[inline] instance : Decidable (A.Playable p.board c) :=
  decidable_of_iff (p.canPlay c) (by grind [canPlay, Playable])

def playable : Cells :=
  if A.gravity then
    let empty := p.empty
    select A.table.range fun c => c ∈ empty ∧ (c < A.width ∨ c - A.width ∉ empty)
  else p.empty

@[simp] theorem mem_playable : c ∈ p.playable ↔ A.Playable p.board c := by
  have := A.table.lt_room (c := c); have := A.table.mem_range (c := c)
  grind [playable, Playable]

/-- The line is live for the opponent. -/
abbrev Live (s : Span A.toGame) : Prop :=
  s.cells.Avoids p.own ∧ (A.Exact A.foe → s.flanks.Avoids p.foe)

theorem live_iff {s} : p.Live s ↔ A.Live p.board A.foe s.line := by
  simp [Live, Game.Live, Avoids]

/-- The stones of a board. -/
def ofBoard (A : Arena) (b : Board) : Stones A where
  own := A.table.all.filter (b · = some A.me)
  foe := A.table.all.filter (b · = some A.foe)
  apart := by grind
  inside := by grind

theorem board_ofBoard {b : Board} (inside : ∀ c, b c ≠ none → c < A.size) : (ofBoard A b).board = b :=
  funext fun c => by have := A.marks b c; have := inside c; grind [ofBoard]

end Stones

/-- The stones, and who has won with them. -/
structure Pos (A : Arena) extends Stones A where
  (won lost : Bool)
  won_iff : won ↔ A.HasWon toStones.board A.me
  lost_iff : lost ↔ A.HasWon toStones.board A.foe

def Stones.toPos (p : Stones A) : Pos A :=
  ⟨p, fills A.table.spans A.me p.own, fills A.table.spans A.foe p.foe,
    fills_iff _ fun _ => p.board_own, fills_iff _ fun _ => p.board_foe⟩

namespace Pos
variable (p : Pos A)

def goesOn : Bool := !p.won && !p.lost && !p.empty.isEmpty

@[inline] instance : Decidable (A.GoesOn p.board) := decidable_of_iff p.goesOn <| by
  have space : ¬p.empty.isEmpty ↔ ∃ c, A.Playable p.board c := by
    simp only [isEmpty_iff, Classical.not_forall_not]
    exact ⟨fun ⟨c, h⟩ => exists_playable A.fit (c := c) (by grind) (by grind),
      fun ⟨c, h⟩ => ⟨c, by grind [Playable]⟩⟩
  simp [goesOn, Aim.goesOn_iff, ← p.won_iff, ← p.lost_iff, ← space, and_assoc]

/-- The position after a move of the prover. -/
def mine (c : Cell) (on : A.GoesOn p.board) (playable : A.Playable p.board c) :
    {next : Pos A // next.board = p.board.put c A.me} :=
  have := A.table.lt_room playable.1
  let next : Stones A := ⟨p.own ∪ single c, p.foe,
    by have := p.apart; grind [Playable], by have := p.inside; grind [Playable]⟩
  have board : next.board = p.board.put c A.me := by funext; grind
  ⟨⟨next, fills (A.table.through c) A.me next.own, false,
    board ▸ fills_through _ (fun _ => board ▸ next.board_own) (on.1 _),
    by simpa [board, hasWon_put_other playable.2.1] using on.1 _⟩, board⟩

/-- The position after a move of the opponent. -/
def his (c : Cell) (on : A.GoesOn p.board) (playable : A.Playable p.board c) :
    {next : Pos A // next.board = p.board.put c A.foe} :=
  have := A.table.lt_room playable.1
  let next : Stones A := ⟨p.own, p.foe ∪ single c,
    by have := p.apart; grind [Playable], by have := p.inside; grind [Playable]⟩
  have board : next.board = p.board.put c A.foe := by funext; grind [Playable]
  ⟨⟨next, false, fills (A.table.through c) A.foe next.foe,
    by simpa [board, hasWon_put_other playable.2.1] using on.1 _,
    board ▸ fills_through _ (fun _ => board ▸ next.board_foe) (on.1 _)⟩, board⟩

end Pos
end Forcewin
