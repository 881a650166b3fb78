import Forcewin.Checker.Part

/-! # The branch of a guard: its replies, and the three ways to cover a cell -/

namespace Forcewin
open Cells Aim

/-- What some replies of a branch give. -/
structure Replies {A : Arena} (p : Fort A) where
  (zone used uncovered : Cells)
  /-- One of them is an `else`. -/
  threat : Bool
  empty : ∀ c ∈ zone, c ∈ p.empty
  used_in : ∀ c ∈ used, c ∈ zone ∨ c ∈ p.own
  uncovered_empty : ∀ c ∈ uncovered, c ∈ p.empty
  answers : ∀ c, c ∉ uncovered → A.Answers p.siege (· ∈ zone) (· ∈ used) threat c

namespace Replies
variable {A : Arena} {p : Fort A}

def union (r s : Replies p) : Replies p where
  zone := r.zone ∪ s.zone
  used := r.used ∪ s.used
  uncovered := r.uncovered ∩ s.uncovered
  threat := r.threat || s.threat
  empty := by have := r.empty; have := s.empty; grind
  used_in := by have := r.used_in; have := s.used_in; grind
  uncovered_empty c mem := r.uncovered_empty c (mem_inter.1 mem).1
  answers c covered := by
    by_cases mem : c ∈ r.uncovered
    · exact (s.answers c (by grind)).mono (by grind) (by grind) (by grind)
    · exact (r.answers c mem).mono (by grind) (by grind) (by grind)

/-- The reply `MOVE ANSWER guard`. It covers the cells outside its zone, and those that its move
dominates: the unused ones that lie on no essential line without the move. -/
def ofExchange {q : Fort A} {move answer} (step : p.siege.Exchange q.siege move answer) (held : q.Held)
    (essential : {lines // lines = p.essential}) : Replies p :=
  let zone := held.zone ∪ single answer
  let rivals := held.used ∪ unionOf essential.1 fun s => if move ∈ s.cells then ∅ else s.cells
  have mem_rivals c : c ∈ rivals ↔ c ∈ held.used ∨ ∃ s ∈ p.essential, move ∉ s.cells ∧ c ∈ s.cells := by
    simp [rivals, essential.2, apply_ite (c ∈ ·)]
  have := lt_room step.move_empty.1
  have := lt_room step.answer_empty.1
  have empty c : c ∈ zone → c ∈ p.empty := by
    have := held.sound.empty c; have := step.empty c; have := step.answer_empty; clear mem_rivals; grind
  { zone := zone ∪ single move, used := held.used, uncovered := zone ∩ rivals, threat := false
    empty c := by have := empty c; have := step.move_empty; clear mem_rivals; grind
    uncovered_empty c mem := empty c (mem_inter.1 mem).1
    used_in c := by have := held.sound.used_in c; have := step.own c; clear mem_rivals; grind
    answers c covered := by
      by_cases mem : c ∈ zone
      case neg => exact held.sound.outside step (by clear mem_rivals; grind) (by clear mem_rivals; grind)
      have ⟨unused, off⟩ := not_or.1 (mt (mem_rivals c).2 fun h => covered (mem_inter.2 ⟨mem, h⟩))
      clear mem_rivals
      refine held.sound.dominated step (by grind) unused (p.forall_lines.2 fun s mem _ bare => ?_)
      obtain ⟨t, essential, mem, gaps⟩ := p.exists_essential mem
      have := gaps move; have := step.move_empty.1
      exact ⟨_, p.mem_lines mem, fun on => off ⟨t, essential, by clear off; grind⟩,
        fun d => by have := gaps d; clear off; grind⟩ }

variable (σ : Symmetry A.toGame)

/-- The symmetry leaves each side's stones and the open lines as they are. -/
abbrev Keeps (p : Fort A) : Prop := σ.image p.own = p.own ∧ σ.image p.empty = p.empty ∧
  ∀ s ∈ p.lines, ∃ t ∈ p.lines, ∀ c ∈ t.line.cells, σ.forth c ∈ s.cells

/-- The turned or mirrored replies cover the images of what these cover. -/
def image (r : Replies p) (keeps : Keeps σ p) : Replies p :=
  have mem {s : Cells} (inside : ∀ c ∈ s, c ∈ p.own ∨ c ∈ p.empty) c : c ∈ σ.image s ↔ σ.back c ∈ s := by
    simpa using σ.mem_image A.table (s := s) (fun c h => by simpa using p.inside c (inside c h)) (σ.back c)
  have own := keeps.1 ▸ mem (s := p.own) fun _ => .inl
  have empty := keeps.2.1 ▸ mem (s := p.empty) fun _ => .inr
  have zone := mem (s := r.zone) fun c h => .inr (r.empty c h)
  have used := mem (s := r.used) fun c h => (r.used_in c h).symm.imp_right (r.empty c)
  have uncovered := mem (s := r.uncovered) fun c h => .inr (r.uncovered_empty c h)
  { zone := σ.image r.zone, used := σ.image r.used, threat := r.threat
    uncovered := σ.image r.uncovered
    uncovered_empty c h := (empty c).2 (r.uncovered_empty _ ((uncovered c).1 h))
    empty c h := (empty c).2 (r.empty _ ((zone c).1 h))
    used_in c h := (r.used_in _ ((used c).1 h)).imp (zone c).2 (own c).2
    answers c covered := by
      have := (r.answers (σ.back c) (mt (uncovered c).2 covered)).image σ.back_forth σ.forth_back (fun c => (own c).2)
        (zone' := (· ∈ σ.image r.zone)) (used' := (· ∈ σ.image r.used)) (threat' := r.threat)
        (p.forall_lines.2 fun s mem => have ⟨t, mem, image⟩ := keeps.2.2 s mem
          ⟨_, p.mem_lines mem, by simpa using image⟩)
        (fun l mem => have ⟨m, mem, image⟩ := σ.there.lines l mem
          ⟨m, mem, by simp +contextual [image.2.1.mem_iff]⟩)
        (fun c h => (zone _).2 (by simpa)) (fun c => (used c).2) id
      simpa using this }

def withImages (r : Replies p) (symmetries : List (Symmetry A.toGame)) : Replies p :=
  symmetries.foldl (fun all σ => if keeps : Keeps σ p then all.union (r.image σ keeps) else all) r

end Replies

namespace Part
variable (A : Part)

/-- Checks a guard, whose first line has these words left. -/
abbrev Guard := (p : Fort A.toArena) → List Word → Check p.Held

/-- The reply `else CELL EXTRA…`. -/
def threat (p : Fort A.toArena) (c : Cell) (extra : List Cell) : Check (Replies p) := do
  let ⟨rule⟩ ← A.text.require (A.rule = .freestyle) "a guard's `else` needs a plain game"
  let ⟨empty⟩ ← A.text.require (∀ d ∈ c :: extra, d ∈ p.empty) "a cell of the `else` is not empty"
  let own := p.own ∪ single c
  let lines := (A.table.through c).filter (·.cells.Within own)
  let ⟨wins⟩ ← A.requireCell (lines ≠ []) c "does not win at once"
  have := lt_room (empty c (by simp))
  have within s (mem : s ∈ lines) : s.cells.Within own := of_decide_eq_true (List.mem_filter.1 mem).2
  return {
    zone := ofList (c :: extra), used := unionOf lines (·.cells), uncovered := single c, threat := true
    empty d mem := empty d (mem_ofList.1 mem).1
    uncovered_empty d mem := empty d (by simp [(mem_single.1 mem).1])
    used_in d mem := by
      obtain ⟨s, mem, on⟩ := mem_unionOf.1 mem
      have := within s mem d on; clear within; grind
    answers d covered :=
      have ⟨s, mem⟩ := List.exists_mem_of_ne_nil _ wins
      threat_answers (answer := c) rule s.mem (fun e on =>
        ⟨mem_unionOf.2 ⟨s, mem, by simpa⟩, by have := within s mem e (by simpa); clear within; grind⟩)
        (by simpa [this] using fun eq : d = c => covered (by simp [eq, this])) }

@[inline] def reply (guard : A.Guard) (p : Fort A.toArena) (essential : {lines // lines = p.essential}) :
    List Word → Check (Replies p)
  | .cell move :: .cell answer :: words => do
    let ⟨first⟩ ← A.requireCell (move ∈ p.empty) move "is not empty"
    let ⟨second, ne⟩ ← A.requireCell (answer ∈ p.empty ∧ answer ≠ move) answer "is not empty"
    return .ofExchange (p.exchange_is first second ne) (← guard (p.exchange move answer second) words) essential
  | .else :: .cell c :: words => do A.threat p c (← A.cells words)
  | _ => A.text.refuse "expected a reply"

/-- A branch of a guard, from the line after its `{`. -/
def guardBranch (guard : A.Guard) (p : Fort A.toArena) : Check p.Held := do
  let line ← A.text.line
  let essential := ⟨p.essential, rfl⟩
  let mut given ← A.reply guard p essential (← A.nextWords)
  repeat
    let words ← A.nextWords
    if words matches [.closing] then break
    given := given.union (← A.reply guard p essential words)
  let all := if given.uncovered.isEmpty then given else given.withImages A.symmetries.get
  let ⟨covered⟩ ← A.requireCovered all.uncovered line
  let ⟨two⟩ ← A.text.require (all.threat → ∀ s ∈ p.lines, 2 ≤ s.line.cells.countP (· ∈ all.zone))
    "an open line needs two cells in the zone of an `else`"
  let held : p.Held := ⟨all.zone, all.used, guards_branch all.empty all.used_in
    (fun c => all.answers c (covered c)) fun threat => p.forall_lines.2 fun s mem c =>
      Classical.byContradiction fun alone => by
        have := countP_le_succ (p := (· ∈ all.zone)) (q := fun _ => false) (A.fit.2.2 _ s.mem).1 c
          (by simpa using alone)
        have := two threat s mem
        simp only [List.countP_false, Function.const] at *; omega⟩
  A.guards.modify (·.insert line ⟨p, held⟩)
  return held

end Part
end Forcewin
