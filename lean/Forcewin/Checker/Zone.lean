import Forcewin.Checker.Position
import Forcewin.Lemmas.Zones

/-! # Zones, as four sets -/

namespace Forcewin
open Cells Aim

/-- A cell of one set is in the later ones too, whether or not they list it. -/
structure Zone where
  (z1 z2 z3 z4 : Cells)

namespace Zone
variable {z y : Zone} {c : Cell} {n : Nat} {s : Cells}

def rank (z : Zone) : Ranks := fun c =>
  if c ∈ z.z1 then 1 else if c ∈ z.z2 then 2 else if c ∈ z.z3 then 3 else if c ∈ z.z4 then 4 else 5

theorem rank_le : z.rank c ≤ 5 := by grind [rank]
theorem one_lt_rank : 1 < z.rank c ↔ c ∉ z.z1 := by grind [rank]

def none : Zone := ⟨∅, ∅, ∅, ∅⟩

def union (z y : Zone) : Zone := ⟨z.z1 ∪ y.z1, z.z2 ∪ y.z2, z.z3 ∪ y.z3, z.z4 ∪ y.z4⟩

theorem union_le_left (c) : (z.union y).rank c ≤ z.rank c := by simp only [rank, union, mem_union]; grind
theorem union_le_right (c) : (z.union y).rank c ≤ y.rank c := by simp only [rank, union, mem_union]; grind

/-- Puts the cells in Zn. -/
@[inline] def put (z : Zone) (n : Nat) (s : Cells) : Zone :=
  if n ≤ 1 then { z with z1 := z.z1 ∪ s } else if n = 2 then { z with z2 := z.z2 ∪ s }
  else if n = 3 then { z with z3 := z.z3 ∪ s } else if n = 4 then { z with z4 := z.z4 ∪ s } else z

theorem put_le (c) : (z.put n s).rank c ≤ z.rank c := by
  unfold put; repeat' split
  all_goals simp only [rank, mem_union]; grind

theorem put_mem (mem : c ∈ s) : (z.put n s).rank c ≤ max n 1 := by
  unfold put; repeat' split
  all_goals simp only [rank, mem_union]; grind

def tightened (z : Zone) (all : Cells) : Zone := ⟨z.z1 ∪ z.z2, z.z3, z.z4, all⟩

theorem rank_tightened (mem : c ∈ s) : (z.tightened s).rank c ≤ max 1 (z.rank c - 1) := by
  simp only [rank, tightened, mem_union]; grind

/-- `f` only adds to a zone, and puts each cell `c` in Zn if `asked c n`. -/
def Puts (f : Zone → Zone) (asked : Cell → Nat → Prop) : Prop :=
  ∀ z c, (f z).rank c ≤ z.rank c ∧ ∀ n, asked c n → (f z).rank c ≤ n

theorem Puts.foldl {α} {f : Zone → α → Zone} {asked : α → Cell → Nat → Prop}
    (h : ∀ a, Puts (f · a) (asked a)) (list : List α) :
    Puts (list.foldl f ·) fun c n => ∃ a ∈ list, asked a c n := by
  induction list with
  | nil => simp [Puts]
  | cons a _ ih => exact fun z c => by have := ih (f z a) c; have := h a z c; grind

variable {A : Arena}

/-- What one line gives to the zone of `over`, before the stones are taken out again. -/
@[inline] def addLine (p : Stones A) (z : Zone) (s : Span A.toGame) : Zone :=
  if (A.table.short ∨ ¬s.cells.Avoids p.foe) ∧ p.Live s then z.put (s.line.cells.countP (· ∉ p.foe)) s.cells else z

/-- The zone of `over`. Unless lines are short, those without a stone of the opponent give nothing. -/
def atEnd (p : Stones A) : Zone :=
  let z := A.table.spans.foldl (addLine p) none
  ⟨z.z1 \ p.foe, z.z2 \ p.foe, z.z3 \ p.foe, z.z4 \ p.foe⟩

theorem atEnd_sound {p : Stones A} (wins : A.HasWon p.board A.me) (safe : ¬A.HasWon p.board A.foe) {mover} :
    A.Within (atEnd p).rank mover p.board := by
  have puts (s : Span A.toGame) : Puts (addLine p · s) fun c n =>
      p.Live s ∧ c ∈ s.line.cells ∧ c ∉ p.foe ∧ n = gaps p.board s.line := by
    refine fun z c => ⟨by simp only [addLine]; split <;> simp [put_le], ?_⟩
    rintro _ ⟨live, on, empty, rfl⟩
    have free := live.1
    have count : gaps p.board s.line = s.line.cells.countP (· ∉ p.foe) :=
      List.countP_congr fun d on => by have := free d; grind
    simp only [addLine, count]
    split
    · have : 0 < s.line.cells.countP (· ∉ p.foe) := List.countP_pos_iff.2 ⟨c, on, by simpa⟩
      exact Nat.le_trans (put_mem (by simpa)) (by omega)
    next far =>
      have ⟨no, far⟩ := not_or.1 fun h => far ⟨h, live⟩
      rw [List.countP_eq_length.2 (by simpa [Avoids] using far)]
      exact Nat.le_trans rank_le (A.table.long no _ s.mem)
  refine over_zone wins safe (A.table.forall_lines.2 fun s mem live c on empty => ?_)
  have empty := (p.board_none.1 empty).2
  refine Nat.le_min.2 ⟨?_, rank_le⟩
  simpa [atEnd, rank, empty] using
    (Puts.foldl puts A.table.spans none c).2 _ ⟨s, mem, p.live_iff.2 live, on, empty, rfl⟩

end Zone
end Forcewin
