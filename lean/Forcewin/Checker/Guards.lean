import Forcewin.Checker.Pairs

/-! # The step `guard`, and the guards `potential` and `see` -/

namespace Forcewin.Part
open Cells Aim Needs
variable (A : Part)

def potential (p : Fort A.toArena) : Check p.Held := do
  let needs : Needs := p.essential.map (·.line.cells.filter (· ∈ p.empty))
  let zone := unionOf p.essential (·.cells) ∩ p.empty
  let sum := total needs
  let ⟨below, light⟩ ← A.text.require (sum < one ∧ ∀ c ∈ zone.toList, sum + totalAt needs c < one)
    "the potential is not less than 1"
  return ⟨zone, ∅, guards_potential (needs := needs)
    (List.forall_mem_map.2 fun s _ => List.Nodup.sublist List.filter_sublist (A.fit.2.2 _ s.mem).1)
    (fun c => by
      by_cases mem : c ∈ zone
      · exact light c (by simpa)
      · rwa [totalAt, List.filter_eq_nil_iff.2 (List.forall_mem_map.2 (by clear light; grind))])
    (by grind) (by simp) <| p.forall_lines.2 fun s mem =>
      have ⟨t, essential, _, gaps⟩ := p.exists_essential mem
      ⟨_, List.mem_map_of_mem essential, fun c => by have := gaps c; clear light; grind⟩⟩

/-- Each of `lines` contains the cells in the zone of one of `there`. As both lists are in the table's
order, the same line is sought first, among those `ahead`. -/
def blocks (zone : Cells) (there : List (Span A.toGame)) : (lines ahead : List (Span A.toGame)) → Bool
  | [], _ => true
  | s :: lines, ahead =>
    match ahead.dropWhile (·.cells ≠ s.cells) with
    | _ :: ahead => blocks zone there lines ahead
    | [] => (∃ t ∈ there, (t.cells ∩ zone).Within s.cells) && blocks zone there lines ahead

theorem of_blocks {zone there lines ahead} (h : A.blocks zone there lines ahead) (sub : ahead ⊆ there) :
    ∀ s ∈ lines, ∃ t ∈ there, (t.cells ∩ zone).Within s.cells := by
  induction lines generalizing ahead with | nil => simp | cons s lines ih
  rw [blocks] at h
  split at h
  next t rest found =>
    have ⟨mem, sub⟩ := List.cons_subset.1 (found ▸ (List.dropWhile_subset _).trans sub)
    have same := List.head?_dropWhile_not (·.cells ≠ s.cells) ahead
    simp only [found, List.head?_cons, decide_eq_false_iff_not, Decidable.not_not] at same
    exact List.forall_mem_cons.2 ⟨⟨t, mem, fun _ h => same ▸ (mem_inter.1 h).1⟩, ih h sub⟩
  · have ⟨first, rest⟩ := Bool.and_eq_true_iff.1 h
    exact List.forall_mem_cons.2 ⟨of_decide_eq_true first, ih rest sub⟩

def seeGuard (p : Fort A.toArena) (line : Nat) : Check p.Held := do
  let some ⟨q, zone, used, sound⟩ := (← A.guards.get)[A.linesBefore + line]?
    | A.text.refuse s!"line {A.linesBefore + line} opens no closed branch of a guard of this part"
  let ⟨empty⟩ ← A.text.require (zone.Within p.empty) "that branch's zone is not empty here"
  let ⟨own⟩ ← A.text.require (used.Within (zone ∪ p.own)) "that branch uses a stone that the prover lacks here"
  let there := q.lines
  let ⟨lines⟩ ← A.text.require (A.blocks zone there p.lines there) "an open line is not blocked by that branch"
  return ⟨zone, used, sound.see q.apart empty (by simpa [Cells.Within] using own) <|
    p.forall_lines.2 fun s mem =>
      have ⟨t, mem, within⟩ := A.of_blocks lines (List.Subset.refl _) s mem
      ⟨_, q.mem_lines mem, by simpa [Cells.Within] using within⟩⟩

/-- Each guard within another takes two cells, so a `depth` of the board's size is never used up. -/
def guard : (depth : Nat) → A.Guard
  | 0, _, _ => A.text.refuse "the guards are nested too deeply"
  | depth + 1, p, .pairs :: words => A.pairs (guard depth) p words
  | depth + 1, p, [.opening] => do
    let ⟨q, same⟩ := p.compact
    let ⟨zone, used, sound⟩ ← A.guardBranch (guard depth) q
    return ⟨zone, used, same _ _ sound⟩
  | _ + 1, p, [.potential] => A.potential p
  | _ + 1, p, [.see, .number line] => A.seeGuard p line
  | _ + 1, _, _ => A.text.refuse "expected `pairs`, `potential`, `see` or `{`"

/-- The step `guard`. -/
def enterGuard (p : Pos A.toArena) (words : List Word) : Check (PLift (A.At A.foe p.board)) := do
  let ⟨hold⟩ ← A.text.require (A.goal = .hold) "a guard is allowed only in a `holds` part"
  let ⟨fair⟩ ← A.text.require (¬(A.rule = .renju ∧ A.me = .x)) "a guard needs White as the prover"
  let ⟨free⟩ ← A.text.require (¬A.gravity) "a guard is not allowed with gravity"
  let _ ← A.text.require (A.GoesOn p.board) "a guard follows the end of the game"
  let fort : Fort A.toArena := ⟨p.own, p.empty, A.table.roster, maskOf (p.Live ·) A.table.spans,
    by grind, by have := p.inside; grind⟩
  let held ← A.guard (A.size + 1) fort words
  return ⟨held.sound.holds hold free (fun _ _ foul => fair ⟨foul.1, foul.2.1⟩) (fun _ => p.board_own.2)
    (fun _ mem => p.board_none.2 (p.mem_empty.1 mem).2) <| A.table.forall_lines.2 fun _ mem live =>
      fort.mem_lines <| by
        simp only [fort, Fort.lines, A.table.roster_eq]
        exact Roster.mem_pick_maskOf.2 ⟨mem, decide_eq_true (p.live_iff.2 live)⟩⟩

end Forcewin.Part
