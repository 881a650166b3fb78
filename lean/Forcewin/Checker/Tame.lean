import Forcewin.Checker.Part
import Forcewin.Lemmas.Tame

/-! # The step `tame`

The partners are worked out without any proof, and then tested against what the lemma needs. -/

namespace Forcewin.Part
open Cells Aim
variable (A : Part)

/-- For each cell of the pairs, the other one. -/
def partners (list : Array Cell) : Array Cell :=
  list.size.fold (init := .replicate A.size 0) fun i _ table => table.setIfInBounds list[i] list[i ^^^ 1]!

def tame (p : Pos A.toArena) (list : Array Cell) : Check (PLift (A.At A.foe p.board)) := do
  let ⟨renju, black⟩ ← A.text.require (A.rule = .renju ∧ A.me = .x) "`tame` needs Renju, and Black as the prover"
  let ⟨hold⟩ ← A.text.require (A.goal = .hold) "`tame` is allowed only in a `holds` part"
  let _ ← A.text.require (A.GoesOn p.board) "`tame` follows the end of the game"
  let (paired, partners) := (ofList list.toList, A.partners list)
  let cells := paired.toList
  let partner c := partners.getD c 0
  let plan : Tame.Plan := ⟨(· ∈ paired), partner⟩
  let ⟨_, pairs⟩ ← A.text.require (cells.length = list.size ∧
    ∀ c ∈ cells, c ∈ p.empty ∧ partner c ∈ paired ∧ partner c ≠ c ∧ partner (partner c) = c)
    "a paired cell is not empty, or is paired twice"
  let hasPair (s : Span A.toGame) : Bool := ∃ c ∈ s.line.cells, c ∈ paired ∧ partner c ∈ s.cells
  have hasPair_iff s : hasPair s ↔ plan.HasPair s.line := by simp [hasPair, plan, Tame.Plan.HasPair]
  let ⟨stops⟩ ← A.text.require (∀ s ∈ A.table.spans, p.Live s → hasPair s) "a live line contains no pair"
  let reachable := p.own ∪ paired
  have reachable_iff c : plan.Reachable p.board c ↔ c ∈ reachable := by
    simp [Tame.Plan.Reachable, plan, reachable, ← black]
  let wild := A.table.spans.filter fun s =>
    s.cells.Avoids p.foe ∧ 3 ≤ s.line.cells.countP (· ∈ reachable) ∧ ¬hasPair s
  have mem_wild {s} (mem : s ∈ A.table.spans) (h : plan.Wild p.board s.line) : s ∈ wild := by
    have white : Side.o = A.foe := by simp [foe, black, Side.other]
    exact List.mem_filter.2 ⟨mem, decide_eq_true ⟨by simpa [Avoids, white] using h.1,
      by simpa only [reachable_iff] using h.2.2, mt (hasPair_iff s).1 h.2.1⟩⟩
  let ⟨short⟩ ← A.text.require (∀ s ∈ wild, s.cells.Within reachable → ∀ f ∈ s.line.flanks, f ∈ reachable →
    ∃ t ∈ A.table.through f, t.cells.Within (s.cells ∪ single f) ∧ hasPair t)
    "two wild lines could make an overline"
  let ⟨apart⟩ ← A.text.require (∀ s ∈ wild, ∀ t ∈ wild, (s.cells ∩ t.cells).Avoids paired ∨
    s.line.direction = t.line.direction ∧ s.cells.Within (t.cells ∪ t.flanks)) "two wild lines share a paired cell"
  let ⟨parallel⟩ ← A.text.require (∀ s ∈ wild, ∀ c ∈ s.line.cells, c ∈ paired → ∀ t ∈ A.table.through c,
    s.line.direction = t.line.direction ∨ (s.cells ∩ t.cells).Within (single c)) "two lines cross twice"
  have through {c} {h : Line → Prop} (all : ∀ s ∈ A.table.spans, c ∈ s.line.cells → h s.line) :
      ∀ l ∈ A.through c, h l :=
    A.table.map_through ▸ List.forall_mem_map.2 fun s mem => (A.table.mem_through.1 mem).elim (all s)
  return ⟨Tame.tame (P := plan) renju black hold {
    pairs := fun c mem => by
      have ⟨empty, other, rest⟩ := pairs c (mem_toList.2 (of_decide_eq_true mem))
      exact ⟨(p.mem_empty.1 empty).1, p.board_none.2 (p.mem_empty.1 empty).2, decide_eq_true other, rest⟩
    stops := A.table.forall_lines.2 fun s mem live => (hasPair_iff s).1 (stops s mem (p.live_iff.2 live))
    short := A.table.forall_lines.2 fun s mem wild full f flank reach => by
      obtain ⟨t, _, within, pair⟩ := short s (mem_wild mem wild)
        (fun c on => (reachable_iff c).1 (full c (by simpa using on))) f flank ((reachable_iff f).1 reach)
      exact ⟨t.line, (hasPair_iff t).1 pair, fun c on =>
        (mem_union.1 (within c (by simpa))).imp (by simp) (mem_single.1 · |>.1)⟩
    apart := fun c mem => through fun s hs on wild => through fun t ht on' other => by
      obtain off | near := apart s (mem_wild hs wild) t (mem_wild ht other)
      · exact absurd (of_decide_eq_true mem) (off c (by simp [on, on']))
      · simpa [Cells.Within] using near
    parallel := fun c mem => through fun s hs on wild => through fun t ht on' =>
      (parallel s (mem_wild hs wild) c on (of_decide_eq_true mem) t (A.table.mem_through.2 ⟨ht, on'⟩)).imp_right
        fun within d first second => (mem_single.1 (within d (by simp [first, second]))).1 }⟩

end Forcewin.Part
