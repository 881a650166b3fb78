import Forcewin.Lemmas.Play

/-! # What `follow` and `shadow` share -/

namespace Forcewin.Game

/-- The checker tests many cells, and with this instance it builds no mark to do so. -/
@[macro_inline] scoped instance (priority := high) isEmptyMark (mark : Option Side) : Decidable (mark = none) :=
  match mark with
  | none => .isTrue rfl
  | some _ => .isFalse nofun

variable {g : Game} {b start : Board} {c : Cell} {s : Side}

/-- Below a line that does not touch the floor lies another. The checker tests it. -/
abbrev Stacked (g : Game) : Prop := ∀ l ∈ g.lines, (∀ c ∈ l.cells, g.width ≤ c) →
  ∃ m ∈ g.lines, ∀ c ∈ m.cells, c + g.width ∈ l.cells

/-- No stone floats. -/
def Settled (g : Game) (b : Board) : Prop :=
  ∀ c < g.size, g.width ≤ c → b c ≠ none → b (c - g.width) ≠ none

/-- `b` has the stones of `start`, and none that floats. -/
structure Grown (g : Game) (start b : Board) : Prop where
  kept : ∀ c, start c ≠ none → b c = start c
  settled : g.Settled b

/-- The one gap of a line of `s`. -/
def Threat (g : Game) (b : Board) (s : Side) (c : Cell) : Prop :=
  b c = none ∧ ∃ l ∈ g.lines, ∀ d ∈ l.cells, d = c ∨ b d = some s

theorem Grown.put (h : g.Grown start b) (gravity : g.gravity) (playable : g.Playable b c) (s) :
    g.Grown start (b.put c s) :=
  ⟨fun d => by have := h.kept d; grind [Playable], fun d => by have := h.settled d; grind [Playable]⟩

theorem Settled.below (h : g.Settled b) {t} (inside : c < g.size) (taken : b c ≠ none) (le : t ≤ c)
    (column : (c - t) % g.width = 0) : b t ≠ none := by
  obtain ⟨k, steps⟩ := Nat.dvd_of_mod_eq_zero column
  clear column
  induction k generalizing c with
  | zero => rwa [show t = c by omega]
  | succ k ih =>
    rw [Nat.mul_succ] at steps
    exact ih (by omega) (h c inside (by omega) taken) (by omega) (by omega)

/-- The cell above a move can be played next. -/
theorem Settled.on_top (h : g.Settled b) (fit : g.Fit) (playable : g.Playable b c)
    (inside : c + g.width < g.size) (s) : g.Playable (b.put c s) (c + g.width) := by
  have := h _ inside; have := fit.1; have := playable.2.1
  simp only [Playable, Nat.add_sub_cancel] at *
  grind

theorem Threat.wins (h : g.Threat start s c) (rule : g.rule = .freestyle) (grown : g.Grown start b)
    (taken : b c = some s) : g.HasWon b s :=
  have ⟨l, mem, _⟩ := h.2
  ⟨l, mem, fun d _ => by have := grown.kept d; grind, by simp [Exact, rule]⟩

theorem Stacked.wins (h : g.Stacked) (rule : g.rule = .freestyle) {l} (mem : l ∈ g.lines)
    (under : ∀ c ∈ l.cells, g.width ≤ c ∧ b (c - g.width) = some s) : g.HasWon b s :=
  have ⟨m, mem, below⟩ := h l mem fun c on => (under c on).1
  ⟨m, mem, fun c on => by simpa using (under _ (below c on)).2, by simp [Exact, rule]⟩

/-- How many cells of the set are empty. -/
def emptiesIn (g : Game) (set : Cell → Bool) (b : Board) : Nat :=
  (List.range g.size).countP fun c => set c ∧ b c = none

theorem emptiesIn_put (set) (playable : g.Playable b c) (s) :
    g.emptiesIn set (b.put c s) + (set c).toNat = g.emptiesIn set b := by
  have empty := playable.2.1
  unfold emptiesIn
  cases h : set c
  · exact List.countP_congr (by grind)
  · exact Nat.le_antisymm (countP_lt (a := c) (by grind) (by simp [playable.1]) (by grind) (by grind))
      (countP_le_succ List.nodup_range c (by grind))

theorem exists_of_odd {set} (odd : g.emptiesIn set b % 2 = 1) : ∃ c < g.size, set c ∧ b c = none := by
  simpa [emptiesIn] using show 0 < g.emptiesIn set b by omega

end Forcewin.Game
