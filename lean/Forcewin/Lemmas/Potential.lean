import Forcewin.Lemmas.Blocking

/-! # The theorem of Erdős and Selfridge -/

namespace Forcewin.Needs
open List

/-- The weight of a need that is met. Each cell that it lacks halves that, down to 1. -/
def one : Nat := 2 ^ 26

def weight (s : List Cell) : Nat := one >>> min s.length 26

def total (needs : Needs) : Nat := (needs.map weight).sum

/-- The total of the needs that hold the cell. -/
def totalAt (needs : Needs) (c : Cell) : Nat := total (needs.filter (c ∈ ·))

variable {needs : Needs} {c : Cell}

theorem weight_eq (s : List Cell) : weight s = 2 ^ (26 - s.length) := by
  rw [weight, one, Nat.shiftRight_eq_div_pow, Nat.pow_div (by omega) (by omega)]
  congr 1; omega

theorem weight_filter {s : List Cell} (nodup : s.Nodup) :
    weight (s.filter (· ≠ c)) ≤ weight s + if c ∈ s then weight s else 0 := by
  split
  · have : s.countP (fun _ => true) ≤ s.countP (· ≠ c) + 1 := countP_le_succ nodup c (by grind)
    rw [countP_true, countP_eq_length_filter] at this
    rw [weight_eq, weight_eq, ← Nat.mul_two, ← Nat.pow_succ]
    exact Nat.pow_le_pow_right (by omega) (by omega)
  · rw [filter_eq_self.2 (by grind)]; omega

theorem total_gain (nodup : ∀ s ∈ needs, s.Nodup) :
    total (needs.gain c) ≤ total needs + totalAt needs c := by
  induction needs with
  | nil => simp [total, gain]
  | cons s rest ih =>
    have := weight_filter (c := c) (nodup s (by simp))
    have := ih (by grind)
    grind [total, totalAt, gain]

theorem total_lose : total (needs.lose c) + totalAt needs c = total needs := by
  induction needs <;> grind [total, totalAt, lose]

theorem totalAt_lose (d) : totalAt (needs.lose c) d ≤ totalAt needs d := by
  induction needs <;> grind [total, totalAt, lose]

theorem unmet_of_total (light : total needs < one) : needs.Unmet := by
  intro s mem
  obtain ⟨_, _, rfl⟩ := append_of_mem mem
  cases s with
  | cons c => exact ⟨c, by simp⟩
  | nil => simp [total, weight] at light; omega

theorem exists_heaviest (needs : Needs) : ∃ d, ∀ c, totalAt needs c ≤ totalAt needs d := by
  suffices ∀ n d, total needs - totalAt needs d ≤ n → ∃ d, ∀ c, totalAt needs c ≤ totalAt needs d
    from this _ 0 (Nat.le_refl _)
  intro n
  induction n with
  | zero => exact fun d _ => ⟨d, fun c => by have := @total_lose needs c; omega⟩
  | succ n ih =>
    intro d _
    by_cases h : ∃ c, totalAt needs d < totalAt needs c
    · obtain ⟨c, _⟩ := h
      exact ih c (by omega)
    · exact ⟨d, by simpa using h⟩

/-- The guard `potential`: the prover takes the cell with the largest total. -/
theorem safe_of_potential {mine} (nodup : ∀ s ∈ needs, s.Nodup)
    (light : ∀ c, total needs + totalAt needs c < one) : Safe needs mine := by
  intro n
  induction n generalizing needs mine with | zero => trivial | succ n ih
  intro c
  have after := Nat.lt_of_le_of_lt (total_gain nodup) (light c)
  obtain ⟨d, heaviest⟩ := exists_heaviest (needs.gain c)
  refine ⟨unmet_of_total after, d, .inr (ih (fun s kept => ?_) fun e => ?_)⟩
  · obtain ⟨s, mem, rfl⟩ := mem_map.1 (mem_lose.1 kept).1
    exact (nodup s mem).filter _
  · have := heaviest e
    have := @total_lose (needs.gain c) d
    have := @totalAt_lose (needs.gain c) d e
    omega

end Forcewin.Needs
