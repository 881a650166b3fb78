import Forcewin.Lemmas.Potential

/-! # What a guard yields, and the guards without a branch -/

namespace Forcewin
open List Needs Classical

/-- A position inside a guard. A cell that is neither empty nor the prover's is the opponent's. -/
structure Siege where
  (own empty : Cell → Prop)
  /-- The open lines. -/
  lines : List Line

/-- The opponent has every cell outside the zone. -/
noncomputable def hisNeeds (lines : List Line) (zone : Cell → Prop) : Needs :=
  lines.map (·.cells.filter (zone ·))

/-- The prover counts only on the lines within the used set, and only in a plain game. -/
noncomputable def Aim.myNeeds (A : Aim) (own used : Cell → Prop) : Needs :=
  (A.lines.filter fun l => A.rule = .freestyle ∧ ∀ c ∈ l.cells, used c).map (·.cells.filter (¬own ·))

namespace Aim
variable {A : Aim} {p q : Siege} {zone used zone' used' own own' : Cell → Prop} {f : Cell → Cell}

/-- The meaning of a guard's Z and U. -/
structure Guards (A : Aim) (p : Siege) (zone used : Cell → Prop) : Prop where
  empty : ∀ c, zone c → p.empty c
  used_in : ∀ c, used c → zone c ∨ p.own c
  safe : Safe (hisNeeds p.lines zone) (A.myNeeds p.own used)

theorem forall_myNeeds {h : List Cell → Prop} : (∀ s ∈ A.myNeeds own used, h s) ↔
    ∀ l ∈ A.lines, A.rule = .freestyle → (∀ c ∈ l.cells, used c) → h (l.cells.filter (¬own ·)) := by
  rw [myNeeds, forall_mem_map]; grind

theorem mem_myNeeds {l} (mem : l ∈ A.lines) (rule : A.rule = .freestyle)
    (within : ∀ c ∈ l.cells, used c) : l.cells.filter (¬own ·) ∈ A.myNeeds own used :=
  (forall_myNeeds (h := (· ∈ A.myNeeds own used))).1 (fun _ => id) l mem rule within

theorem his_above {lines lines' : List Line}
    (h : ∀ l ∈ lines', ∃ m ∈ lines, ∀ c ∈ m.cells, zone c → f c ∈ l.cells ∧ zone' (f c)) :
    Above f (hisNeeds lines' zone') (hisNeeds lines zone) := forall_mem_map.2 fun l mem =>
  have ⟨m, mem, sub⟩ := h l mem
  ⟨_, mem_map_of_mem mem, by grind⟩

theorem mine_above (h : ∀ l ∈ A.lines, (∀ c ∈ l.cells, used c) →
    ∃ m ∈ A.lines, ∀ c ∈ m.cells, f c ∈ l.cells ∧ used' c ∧ (own (f c) → own' c)) :
    Above f (A.myNeeds own used) (A.myNeeds own' used') := forall_myNeeds.2 fun l mem rule within =>
  have ⟨m, mem, sub⟩ := h l mem within
  ⟨_, mem_myNeeds mem rule (by grind), by grind⟩

/-- The step `guard`. -/
theorem Guards.holds {b} (h : A.Guards p zone used) (hold : A.goal = .hold) (free : ¬A.gravity)
    (fair : ∀ b c, ¬A.Foul b A.me c) (own : ∀ c, p.own c → b c = some A.me)
    (empty : ∀ c, p.empty c → b c = none) (lines : ∀ l ∈ A.lines, A.Live b A.foe l → l ∈ p.lines) :
    A.At A.foe b := by
  have := h.empty; have := h.used_in
  refine guard hold free fair ⟨fun l mem live => ?_, forall_myNeeds.2 fun l mem rule _ => ?_⟩ h.safe
  · exact ⟨_, mem_map_of_mem (lines l mem live), by grind⟩
  · exact ⟨by simp [Game.Exact, rule], l, mem, by grind⟩

/-- No line is open. -/
theorem guards_nothing (none : p.lines = []) (hz : ∀ c, ¬zone c) (hu : ∀ c, ¬used c) :
    A.Guards p zone used := ⟨by simp [hz], by simp [hu], by simpa [hisNeeds, none] using Safe.nil⟩

/-- The guard `see`. It also lets a zone and a used set be stated in another way. -/
theorem Guards.see (there : A.Guards q zone used) (apart : ∀ c, q.own c → ¬q.empty c)
    (empty : ∀ c, zone c → p.empty c) (own : ∀ c, used c → zone c ∨ p.own c)
    (lines : ∀ l ∈ p.lines, ∃ m ∈ q.lines, ∀ c ∈ m.cells, zone c → c ∈ l.cells) :
    A.Guards p zone used := by
  refine ⟨empty, own, there.safe.noWorse (.plain (his_above fun l mem => ?_) (mine_above ?_))⟩
  · exact (lines l mem).imp (by grind)
  · exact fun l mem _ => ⟨l, mem, by have := there.empty; grind⟩

theorem Guards.widen (h : A.Guards p zone used) (more : ∀ c, zone c → zone' c)
    (empty : ∀ c, zone' c → p.empty c) : A.Guards p zone' used :=
  ⟨empty, fun c u => (h.used_in c u).imp_left (more c),
    h.safe.noWorse (.plain (his_above fun l mem => ⟨l, mem, by grind⟩) .refl)⟩

/-- One pair of `pairs`: `q` is the position after it. -/
theorem Guards.pair {a b} (h : A.Guards q zone used) (ne : a ≠ b) (ha : p.empty a) (hb : p.empty b)
    (own : q.own = p.own) (empty : ∀ c, q.empty c → p.empty c ∧ c ≠ a ∧ c ≠ b)
    (lines : ∀ l ∈ p.lines, a ∈ l.cells ∧ b ∈ l.cells ∨ l ∈ q.lines) :
    A.Guards p (fun c => zone c ∨ c = a ∨ c = b) used := by
  have := h.empty; have := h.used_in
  refine ⟨by grind, by grind, (own ▸ h.safe).pair ne ?_ ?_⟩
  · simp only [or_imp, forall_and (p := fun s => s ∈ hisNeeds _ _ → _)]
    exact ⟨forall_mem_map.2 (by grind), forall_myNeeds.2 (by grind)⟩
  · refine forall_mem_map.2 fun l mem => ?_
    obtain _ | mem := lines l mem
    · exact .inl (by grind)
    · exact .inr ⟨_, mem_map_of_mem mem, by grind⟩

/-- The guard `potential`, for any sets of empty cells such that each open line includes one. -/
theorem guards_potential {needs : Needs} (nodup : ∀ s ∈ needs, s.Nodup)
    (light : ∀ c, total needs + totalAt needs c < one) (empty : ∀ c, zone c → p.empty c)
    (hu : ∀ c, ¬used c) (lines : ∀ l ∈ p.lines, ∃ s ∈ needs, ∀ c ∈ s, c ∈ l.cells ∧ zone c) :
    A.Guards p zone used := by
  refine ⟨empty, by simp [hu], (safe_of_potential nodup light).noWorse (.plain ?_ .refl)⟩
  exact forall_mem_map.2 fun l mem => (lines l mem).imp (by grind)

end Aim
end Forcewin
