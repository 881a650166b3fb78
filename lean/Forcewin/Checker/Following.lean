import Forcewin.Checker.Part
import Forcewin.Lemmas.Follow
import Forcewin.Lemmas.Shadow

/-! # The steps `follow` and `shadow`

The sets of cells are worked out without any proof, and then tested against what the lemma needs. -/

namespace Forcewin.Part
open Cells Aim Game
variable (A : Part)

/-- The cells `first`, `first + step` and so on that lie below `stop`, added to `cells`. -/
def ladder (step stop : Nat) (cells : Cells) (first : Cell) : Cells :=
  if first < stop ∧ 0 < step then ladder step stop (cells ∪ single first) (first + step) else cells
termination_by stop - first

def isThreat (p : Stones A.toArena) (c : Cell) : Bool :=
  c ∈ p.empty && let own := p.own ∪ single c; (A.table.through c).any (·.cells.Within own)

theorem threat_of_isThreat {p c} (h : A.isThreat p c) : c < A.size ∧ A.Threat p.board A.me c := by
  simp only [isThreat, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true] at h
  obtain ⟨empty, s, _, within⟩ := h
  exact ⟨by grind, by grind, _, s.mem, fun d on => by have := within d (by simpa); grind⟩

def requireFollowing (step : String) (p : Pos A.toArena) :
    Check (PLift (A.gravity ∧ A.rule = .freestyle ∧ A.GoesOn p.board)) := do
  let ⟨gravity, rule⟩ ← A.text.require (A.gravity ∧ A.rule = .freestyle)
    s!"`{step}` needs gravity without `exact`"
  let ⟨on⟩ ← A.text.require (A.GoesOn p.board) s!"`{step}` follows the end of the game"
  return ⟨gravity, rule, on⟩

theorem emptiesIn_eq (p : Stones A.toArena) {set : Cells} :
    A.emptiesIn (· ∈ set) p.board = A.table.range.countP fun c => c ∈ set ∧ p.board c = none := by
  simp [emptiesIn, A.table.range_eq]

/-- The cells that the prover gets by `follow`, and the spare ones. -/
def followCells (p : Stones A.toArena) (out : Cells) : Cells × Cells :=
  let inPlay := p.empty \ out
  p.playable.toList.foldl (init := (∅, ∅)) fun (gets, spare) first =>
    let count := A.rows.fold (init := 0) fun up _ n => if first + up * A.width ∈ inPlay then n + 1 else n
    let stop := first + count * A.width
    if count % 2 = 0 then (ladder (2 * A.width) stop gets (first + A.width), spare)
    else (ladder (2 * A.width) stop gets (first + 2 * A.width), spare ∪ single first)

def follow (p : Pos A.toArena) (words : List Word) : Check (PLift (A.At A.foe p.board)) := do
  let ⟨gravity, rule, on⟩ ← A.requireFollowing "follow" p
  let listed ← A.cells words
  let _ ← A.text.require (listed.map (· % A.width)).Nodup "two ends are in one column"
  let ends := ofList listed
  let out := listed.foldl (fun out c => ladder A.width A.size out (c + A.width)) ∅
  let (gets, spare) := A.followCells p.toStones out
  let ⟨threats⟩ ← A.text.require (∀ c ∈ listed, c ∈ gets ∧ A.isThreat p.toStones c)
    "an end is playable, or is not the one gap of a live line of the prover"
  let ⟨cells⟩ ← A.text.require (∀ c ∈ A.table.range,
    Follow.Plan.FitsAt A.toAim p.board ⟨(· ∈ gets), (· ∈ ends), (· ∈ out), (· ∈ spare)⟩ c)
    "the columns do not pair up"
  let ⟨even⟩ ← A.text.require (A.table.range.countP (fun c => c ∈ spare ∧ p.board c = none) % 2 = 0)
    "the number of cells in play is odd"
  let owned := p.own ∪ gets
  let barred := owned ∪ out
  let ⟨stops⟩ ← A.text.require (∀ s ∈ A.table.spans, s.cells.Avoids barred →
    2 ≤ A.version ∧ ∀ c ∈ s.line.cells, A.width ≤ c ∧ c - A.width ∈ owned) "`follow` does not stop every line"
  let ⟨wins⟩ ← A.text.require (A.goal = .win → listed ≠ [] ∨ ∃ s ∈ A.table.spans, s.cells.Within owned)
    "`follow` holds, but does not win"
  return ⟨Follow.follow gravity rule (A.table.stacked gravity) (on := on) {
    cells c inside := cells c (by simpa)
    ends c mem := by
      have ⟨gets, threat⟩ := threats c (mem_ofList.1 (of_decide_eq_true mem)).1
      have := A.threat_of_isThreat threat
      exact ⟨this.1, decide_eq_true gets, this.2⟩
    even := A.emptiesIn_eq _ ▸ even
    stops := A.table.forall_lines.2 fun s mem live => by
      by_cases free : s.cells.Avoids barred
      · exact .inr (by simpa [owned] using (stops s mem free).2)
      · have := (p.live_iff.2 live).1
        exact .inl (by clear cells stops wins threats; grind)
    wins win := (wins win).imp
      (fun some => (List.exists_mem_of_ne_nil _ some).imp fun c mem => decide_eq_true
        (mem_ofList.2 ⟨mem, Cells.lt_room (threats c mem).1⟩))
      fun ⟨s, _, within⟩ => ⟨_, s.mem, by simpa [Cells.Within, owned] using within⟩ }⟩

/-- The cells that the prover gets by `shadow`, and the columns that are not kept. -/
def shadowCells (p : Stones A.toArena) : Cells × Cells :=
  let (odd, even) := p.playable.toList.partition fun c => (A.rows - c / A.width) % 2 = 1
  let kept := if odd.length = 1 then odd else if odd.length % 2 = 0 then even else []
  (kept.foldl (fun gets c => ladder (2 * A.width) A.size gets (c + A.width)) ∅,
    A.table.all \ kept.foldl (fun cells c => ladder A.width A.size cells (c % A.width)) ∅)

/-- A threat below the cell keeps the opponent from it. -/
def isAboveThreat (p : Stones A.toArena) (gets : Cells) (c : Cell) : Bool :=
  (c / A.width).any fun down _ =>
    let t := c - (down + 1) * A.width
    (c = t + A.width ∨ t ∈ gets ∧ (c - t) % A.width = 0) ∧ A.isThreat p t

def shadow (p : Pos A.toArena) : Check (PLift (A.At A.foe p.board)) := do
  let _ ← A.text.require (2 ≤ A.version) "`shadow` needs version 2"
  let ⟨gravity, rule, on⟩ ← A.requireFollowing "shadow" p
  let ⟨hold⟩ ← A.text.require (A.goal = .hold) "`shadow` is allowed only in a `holds` part"
  let (gets, spare) := A.shadowCells p.toStones
  let ⟨cells, even⟩ ← A.text.require
    ((∀ c ∈ A.table.range, Shadow.Plan.FitsAt A.toAim p.board ⟨(· ∈ gets), (· ∈ spare)⟩ c) ∧
      (gets.isEmpty ∨ A.table.range.countP (fun c => c ∈ spare ∧ p.board c = none) % 2 = 0))
    "the columns do not pair up"
  let barred := p.own ∪ gets
  let ⟨stops⟩ ← A.text.require (∀ s ∈ A.table.spans, s.cells.Avoids barred →
    (∃ c ∈ s.line.cells, c ∈ p.empty ∧ c + A.width ∈ s.cells) ∨
    (∀ c ∈ s.line.cells, A.width ≤ c ∧ c - A.width ∉ p.foe) ∨
    ∃ c ∈ s.line.cells, A.isAboveThreat p.toStones gets c) "`shadow` does not stop every line"
  return ⟨Shadow.shadow gravity (rule := rule) (stacked := A.table.stacked gravity) (hold := hold) (on := on) {
    cells c inside := cells c (by simpa)
    even := even.imp (by simp [isEmpty_iff]) (A.emptiesIn_eq _ ▸ ·)
    stops := A.table.forall_lines.2 fun s mem live => by
      by_cases free : s.cells.Avoids barred
      case neg =>
        have := (p.live_iff.2 live).1
        obtain ⟨c, on, gets⟩ : ∃ c ∈ s.line.cells, c ∈ gets := by clear cells stops even; grind
        exact .inl ⟨c, on, .inl (decide_eq_true gets)⟩
      obtain ⟨c, on, empty, above⟩ | lies | ⟨c, on, above⟩ := stops s mem free
      · exact .inr (.inl ⟨c, on, p.board_none.2 (p.mem_empty.1 empty).2, by simpa using above⟩)
      · exact .inr (.inr (by simpa using lies))
      · obtain ⟨_, _, below⟩ := List.any_eq_true.1 ((Nat.any_eq_finRange_any _).symm.trans above)
        obtain ⟨below, threat⟩ := of_decide_eq_true below
        exact .inl ⟨c, on, .inr ⟨_, (A.threat_of_isThreat threat).2,
          below.imp_right fun h => ⟨decide_eq_true h.1, Nat.sub_le _ _, h.2⟩⟩⟩ }⟩

end Forcewin.Part
