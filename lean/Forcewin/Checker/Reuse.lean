import Forcewin.Checker.Part
import Forcewin.Lemmas.Reuse

/-! # `cite`, `see` and `like`: positions that are proved elsewhere -/

namespace Forcewin
open Cells Aim

namespace Zone
variable {A : Arena}

/-- The same zone, in which each set lists the cells of the earlier ones. -/
def nested (z : Zone) : Zone := ⟨z.z1, z.z1 ∪ z.z2, z.z1 ∪ z.z2 ∪ z.z3, z.z1 ∪ z.z2 ∪ z.z3 ∪ z.z4⟩

/-- The cells of the line that the set Zn lists. -/
@[inline] def listed (z : Zone) (n : Nat) (line : Cells) : Cells :=
  line ∩ if n ≤ 1 then z.z1 else if n = 2 then z.z2 else if n = 3 then z.z3 else if n = 4 then z.z4 else line

theorem mem_listed {z : Zone} {n line c} (mem : c ∈ line) (le : z.rank c ≤ n) : c ∈ z.nested.listed n line := by
  simp only [listed, nested, rank, mem_inter, apply_ite (c ∈ ·), mem_union] at le ⊢; grind

/-- The ranks of the new stones on a line, each given with its rank. -/
@[inline] def ranksOn (z : Zone) (new : Cells) (s : Span A.toGame) : List Nat :=
  s.line.cells.foldl (fun ranks c => if c ∈ new then z.rank c :: ranks else ranks) []

theorem countP_ranksOn {z : Zone} {new} {s : Span A.toGame} {n} :
    (z.ranksOn new s).countP (· ≤ n) = s.line.cells.countP fun c => c ∈ new ∧ z.rank c ≤ n := by
  suffices ∀ (cells : List Cell) start,
      (cells.foldl (fun ranks c => if c ∈ new then z.rank c :: ranks else ranks) start).countP (· ≤ n) =
        start.countP (· ≤ n) + cells.countP fun c => c ∈ new ∧ z.rank c ≤ n by
    rw [ranksOn, this]; simp
  intro cells
  induction cells <;> grind

/-- With `m` new stones of the line in the old Zn, its cells in that set go to Z(n − m). The old
zone comes `nested` too. -/
def narrow (old nested : Zone) (new : Cells) (z : Zone) (s : Span A.toGame) : Zone :=
  let ranks := old.ranksOn new s
  [1, 2, 3, 4, 5].foldl (init := z) fun z n =>
    let m := ranks.countP (· ≤ n)
    if m = 0 then z else z.put (n - m) (nested.listed n s.cells)

theorem narrow_puts (old : Zone) (new) (s : Span A.toGame) : Puts (old.narrow old.nested new · s) fun c k =>
    ∃ n ∈ [1, 2, 3, 4, 5], 0 < (old.ranksOn new s).countP (· ≤ n) ∧ c ∈ s.line.cells ∧
      old.rank c ≤ n ∧ k = max (n - (old.ranksOn new s).countP (· ≤ n)) 1 := by
  refine Puts.foldl (fun n z c => ?_) _
  dsimp only
  split
  · exact ⟨Nat.le_refl _, by omega⟩
  · exact ⟨put_le c, fun _ ⟨_, on, le, eq⟩ => eq ▸ put_mem (mem_listed (by simpa) le)⟩

end Zone

namespace Part
variable (A : Part)

def cite (m : Memory A.toArena) (p : Stones A.toArena) (mover : Side) :
    Check (Proved A.toArena m.Granted mover p) := do
  let _ ← A.text.require (2 ≤ A.version) "`cite` needs version 2"
  let statement := p.statement mover
  let _ ← A.text.require (A.start < statement.progress A.toGame)
    "`cite` must lie beyond the start of its part"
  let cited := (statement, ← A.text.line) :: m.cited
  have split (h : Cited.Hold cited A.toGame) := List.forall_mem_cons.1 h
  return ⟨⟨cited, m.branches, fun h => m.sound (split h).2⟩, ⟨A.table.all, ∅, ∅, ∅⟩,
    fun h => ⟨(split h).2, cite_zone (split h).1 (by simp +contextual [Zone.rank])⟩⟩

/-- The closed branch that a `LINE` names. -/
@[inline] def recall (m : Memory A.toArena) (line : Nat) :
    Check {e : Stones A.toArena × Zone // m.Granted → A.Within e.2.rank A.foe e.1.board} :=
  match h : m.branches[A.linesBefore + line]? with
  | some entry => pure ⟨entry, fun granted => m.sound granted _ _ _ h⟩
  | none => A.text.refuse s!"line {A.linesBefore + line} opens no closed branch of a step of this part"

/-- Both positions have the same key. -/
def sameKey (p q : Stones A.toArena) : Bool :=
  let changed := (p.own \ q.own ∪ q.own \ p.own) ∪ (p.foe \ q.foe ∪ q.foe \ p.foe)
  A.rule = .freestyle && (!A.gravity || p.own ∪ p.foe = q.own ∪ q.foe) &&
    A.table.spans.all fun s => s.cells.Avoids changed ∨
      (¬s.cells.Avoids p.own ∧ ¬s.cells.Avoids p.foe) ∧ ¬s.cells.Avoids q.own ∧ ¬s.cells.Avoids q.foe

theorem within_of_sameKey {p q : Stones A.toArena} {z mover} (same : A.sameKey p q)
    (there : A.Within z mover p.board) : A.Within z mover q.board := by
  simp only [sameKey, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at same
  obtain ⟨⟨rule, taken⟩, key⟩ := same
  refine see_zone rule there (A.table.forall_lines.2 fun s mem => (key s mem).imp ?_ ?_) ?_
  · exact fun h c on => by have := h c (by simpa); clear key; grind
  · simp [Dead, Avoids]
  · intro gravity c
    have : p.own ∪ p.foe = q.own ∪ q.foe := by simpa [gravity] using taken
    simp only [Stones.board_none, ← not_or, ← mem_union, this]

def see (m : Memory A.toArena) (p : Stones A.toArena) (line : Nat) :
    Check (Proved A.toArena m.Granted A.foe p) := do
  let ⟨(there, zone), sound⟩ ← A.recall m line
  if same : there.own = p.own ∧ there.foe = p.foe then
    return ⟨m, zone, fun h => ⟨h, by simpa only [Stones.board, same] using sound h⟩⟩
  else
    let ⟨same⟩ ← A.text.require (A.sameKey there p) "`see` names another position"
    return ⟨m, zone, fun h => ⟨h, A.within_of_sameKey same (sound h)⟩⟩

/-- The opponent may lose these stones. -/
abbrev MayLoseAll (z : Zone) (stones : Cells) : Prop :=
  stones.isEmpty ∨ ¬A.Exact A.foe ∧ (A.rule = .renju → stones.Avoids z.z1)

theorem MayLoseAll.mayLose {A : Part} {z stones c} (h : A.MayLoseAll z stones) (mem : c ∈ stones) :
    A.MayLose z.rank c :=
  have h := h.resolve_left fun empty => isEmpty_iff.1 empty c mem
  ⟨h.1, fun renju => Zone.one_lt_rank.2 (h.2 renju c mem)⟩

/-- The lines without a stone of the prover that pass through a new stone. Some come twice. -/
def touched (own new : Cells) : List (Span A.toGame) :=
  new.toList.foldl (init := []) fun found c =>
    (A.table.through c).foldl (fun found s => if s.cells.Avoids own then s :: found else found) found

theorem mem_touched {own new : Cells} {s c} (mem : s ∈ A.table.through c) (is_new : c ∈ new)
    (free : s.cells.Avoids own) : s ∈ A.touched own new := by
  have inner (spans : List (Span A.toGame)) : ∀ found, s ∈ found ∨ s ∈ spans →
      s ∈ spans.foldl (fun found s => if s.cells.Avoids own then s :: found else found) found := by
    induction spans <;> grind -ext [-Avoids]
  suffices ∀ (cells : List Cell) found, s ∈ found ∨ c ∈ cells → s ∈ cells.foldl (fun found c =>
      (A.table.through c).foldl (fun found s => if s.cells.Avoids own then s :: found else found) found) found
    from this _ _ (.inr (by simpa))
  intro cells
  induction cells with
  | nil => simp
  | cons d _ ih =>
    rintro found (h | h)
    · exact ih _ (.inl (inner _ _ (.inl h)))
    · obtain rfl | h := List.mem_cons.1 h
      · exact ih _ (.inl (inner _ _ (.inr mem)))
      · exact ih _ (.inr h)

/-- No line has as many as `n` of the new stones in Zn. -/
def leavesRoom (z : Zone) (new : Cells) (spans : List (Span A.toGame)) : Bool :=
  spans.all fun s =>
    let ranks := z.ranksOn new s
    [1, 2, 3, 4, 5].all fun n => ranks.countP (· ≤ n) < n

theorem within_of_like {p q : Stones A.toArena} {z : Zone} (zoned : A.Zoned) (own : p.own = q.own)
    (losable : A.MayLoseAll z (p.foe \ q.foe)) (outside : (q.foe \ p.foe).Avoids z.z1)
    (fits : A.leavesRoom z (q.foe \ p.foe) (A.touched q.own (q.foe \ p.foe)))
    (there : A.Within z.rank A.foe p.board) :
    A.Within ((A.touched q.own (q.foe \ p.foe)).foldl (z.narrow z.nested (q.foe \ p.foe)) z).rank A.foe q.board := by
  have puts := Zone.Puts.foldl (Zone.narrow_puts z (q.foe \ p.foe)) (A.touched q.own (q.foe \ p.foe)) z
  have apart := q.apart
  refine like_zone zoned there (by simp [own]) (fun c => ?_) (fun c _ _ => ?_)
    (fun c _ _ => losable.mayLose (by clear puts; grind)) (fun c => (puts c).1) ?_
  · have := p.inside c; have := q.inside c; clear puts; grind
  · exact Zone.one_lt_rank.2 (outside c (by clear puts; grind))
  refine A.table.forall_lines.2 fun s mem free n low high => ?_
  have count : extras z.rank p.board q.board n s.line = (z.ranksOn (q.foe \ p.foe) s).countP (· ≤ n) := by
    rw [Zone.countP_ranksOn]; exact List.countP_congr (by clear puts; grind)
  rw [count]
  by_cases some : 0 < (z.ranksOn (q.foe \ p.foe) s).countP (· ≤ n)
  case neg => exact ⟨by omega, fun c _ _ => by have := (puts c).1; dsimp only at this; omega⟩
  obtain ⟨d, on, new⟩ := List.countP_pos_iff.1 (Zone.countP_ranksOn ▸ some)
  have touched := A.mem_touched (own := q.own) (A.table.mem_through.2 ⟨mem, on⟩) (of_decide_eq_true new).1
    (by simpa [Avoids, own] using free)
  have listed : n ∈ [1, 2, 3, 4, 5] := by simp; omega
  have few := of_decide_eq_true (List.all_eq_true.1 (List.all_eq_true.1 fits s touched) n listed)
  exact ⟨few, fun c on le => (puts c).2 _ ⟨s, touched, n, listed, some, on, le, by omega⟩⟩

def like (m : Memory A.toArena) (p : Pos A.toArena) (line : Nat) :
    Check (Proved A.toArena m.Granted A.foe p.toStones) := do
  let _ ← A.text.require (2 ≤ A.version) "`like` needs version 2"
  let ⟨zoned⟩ ← A.text.require A.Zoned "`like` is allowed only in a `wins` part without gravity"
  let _ ← A.text.require (A.GoesOn p.board) "`like` follows the end of the game"
  let ⟨(there, zone), sound⟩ ← A.recall m line
  let ⟨own⟩ ← A.text.require (there.own = p.own)
    "`like` names a position in which the prover has other stones"
  let ⟨losable⟩ ← A.text.require (A.MayLoseAll zone (there.foe \ p.foe))
    "`like` needs a stone that the opponent had"
  let new := p.foe \ there.foe
  let spans := A.touched p.own new
  let ⟨outside, fits⟩ ← A.text.require (new.Avoids zone.z1 ∧ A.leavesRoom zone new spans)
    "the zone that `like` names does not allow the opponent's new stones"
  let nested := zone.nested
  return ⟨m, spans.foldl (zone.narrow nested new) zone,
    fun h => ⟨h, A.within_of_like zoned own losable outside fits (sound h)⟩⟩

end Part
end Forcewin
