import Forcewin.Lemmas.Shapes

/-! # Renju: a pairing in which Black's answers are never fouls -/

namespace Forcewin.Tame
open List Game Aim

structure Plan where
  paired : Cell → Bool
  partner : Cell → Cell

namespace Plan
variable (P : Plan) (b : Board)

abbrev Reachable (c : Cell) : Prop := b c = some .x ∨ P.paired c

abbrev HasPair (l : Line) : Prop := ∃ c ∈ l.cells, P.paired c ∧ P.partner c ∈ l.cells

abbrev Wild (l : Line) : Prop :=
  (∀ c ∈ l.cells, b c ≠ some .o) ∧ ¬P.HasPair l ∧ 3 ≤ l.cells.countP (P.Reachable b ·)

/-- What the step needs. On a grid `parallel` always holds, and `short` and `apart` say what the
format does of two wild lines. -/
structure Fits (A : Aim) : Prop where
  pairs : ∀ c, P.paired c → c < A.size ∧ b c = none ∧
    P.paired (P.partner c) ∧ P.partner c ≠ c ∧ P.partner (P.partner c) = c
  stops : ∀ l ∈ A.lines, A.Live b A.foe l → P.HasPair l
  short : ∀ l ∈ A.lines, P.Wild b l → (∀ c ∈ l.cells, P.Reachable b c) →
    ∀ f ∈ l.flanks, P.Reachable b f → ∃ m, P.HasPair m ∧ ∀ c ∈ m.cells, c ∈ l.cells ∨ c = f
  apart : ∀ c, P.paired c → ∀ l ∈ A.through c, P.Wild b l → ∀ m ∈ A.through c, P.Wild b m →
    l.direction = m.direction ∧ ∀ d ∈ l.cells, d ∈ m.cells ∨ d ∈ m.flanks
  parallel : ∀ c, P.paired c → ∀ l ∈ A.through c, P.Wild b l → ∀ m ∈ A.through c,
    l.direction = m.direction ∨ ∀ d ∈ l.cells, d ∈ m.cells → d = c

/-- Black has kept to the plan since `start`: each pair is empty, or has a stone of each side. -/
structure Kept (start b : Board) : Prop where
  stays : ∀ c s, start c = some s → b c = some s
  black : ∀ c, b c = some .x → P.Reachable start c
  pairs : ∀ c, P.paired c → b (P.partner c) = (b c).map Side.other

end Plan

variable {A : Aim} {P : Plan} {start b : Board} {l : Line} {c : Cell}

theorem stones_add_gaps {gaps : List Cell} (nodup : gaps.Nodup)
    (h : ∀ c ∈ gaps, c ∈ l.cells ∧ b c ≠ some .x) : blackStones b l + gaps.length ≤ l.cells.length := by
  suffices blackStones b l + gaps.length ≤ l.cells.countP fun c => b c = some .x ∨ c ∈ gaps from
    Nat.le_trans this countP_le_length
  induction gaps with
  | nil => simp [blackStones]
  | cons a gaps ih =>
    exact Nat.lt_of_le_of_lt (ih (by grind) (by grind))
      (countP_lt (a := a) (by grind) (by grind) (by grind) (by grind))

namespace Plan.Kept
variable (kept : P.Kept start b) (fits : P.Fits start A) (renju : A.rule = .renju)
include kept

theorem wild (clear : ∀ c ∈ l.cells, b c ≠ some .o) (strong : 3 ≤ blackStones b l)
    (none : ¬P.HasPair l) : P.Wild start l :=
  ⟨fun c on => mt (kept.stays c _) (clear c on), none, Nat.le_trans strong <|
    countP_mono_left fun c _ black => decide_eq_true (kept.black c (of_decide_eq_true black))⟩

theorem empty_pair (clear : ∀ c ∈ l.cells, b c ≠ some .o) (pair : P.HasPair l) :
    ∃ a ∈ l.cells, P.paired a ∧ P.partner a ∈ l.cells ∧ b a = none ∧ b (P.partner a) = none := by
  obtain ⟨a, on, paired, other⟩ := pair
  have := kept.pairs a paired; have := clear a on; have := clear _ other
  exact ⟨a, on, paired, other, by rcases h : b a with _ | _ | _ <;> simp_all [Side.other]⟩

include fits

theorem not_lost : ¬A.HasWon b A.foe := by
  rintro ⟨l, mem, full, free⟩
  have := kept.stays
  obtain ⟨a, on, paired, other⟩ := fits.stops l mem ⟨by grind, by grind⟩
  simpa [full a on, full _ other] using kept.pairs a paired

include renju

theorem wild_of_four (mem : l ∈ A.lines) (clear : ∀ c ∈ l.cells, b c ≠ some .o)
    (four : 4 ≤ blackStones b l) : P.Wild start l := by
  refine kept.wild clear (by omega) fun pair => ?_
  obtain ⟨a, on, paired, _⟩ := kept.empty_pair clear pair
  have := fits.pairs a paired; have := (A.fit.2.2 l mem).2.2 renju
  have := stones_add_gaps (b := b) (l := l) (gaps := [a, P.partner a]) (by grind) (by grind)
  grind

/-- The gaps of a line with three stones and a pair are that pair. -/
theorem gaps_of_three (mem : l ∈ A.lines) (three : Open b 3 l) (pair : P.HasPair l) :
    ∃ a ∈ l.cells, P.partner (P.partner a) = a ∧ P.partner a ∈ l.cells ∧
      ∀ c ∈ l.cells, b c ≠ some .x → c = a ∨ c = P.partner a := by
  obtain ⟨a, on, paired, other, _⟩ := kept.empty_pair three.2.1 pair
  have := fits.pairs a paired; have := (A.fit.2.2 l mem).2.2 renju
  refine ⟨a, on, by grind, other, fun c _ _ => Classical.byContradiction fun _ => ?_⟩
  have := stones_add_gaps (b := b) (l := l) (gaps := [c, a, P.partner a]) (by grind) (by grind)
  grind

/-- The two lines of a three share a gap, so they do not both contain a pair. -/
theorem wild_of_three {t} (paired : P.paired c) (stone : b c = some .x) (h : t ∈ threes (A.through c) b) :
    ∃ l ∈ A.through c, P.Wild start l ∧ l.direction = t.1 := by
  obtain ⟨l, hl, three, direction, on, empty, m, hm, on_m, other, shared, d, on_l, off⟩ := mem_threes.1 h
  by_cases first : P.HasPair l
  case neg => exact ⟨l, hl, kept.wild three.2.1 (by omega) first, direction.symm⟩
  have wild := kept.wild other.2.1 (by omega) fun second => by
    obtain ⟨a, _, _, _, gaps⟩ := kept.gaps_of_three fits renju (mem_through.1 hl).1 three first
    obtain ⟨a', _, _, _, gaps'⟩ := kept.gaps_of_three fits renju (mem_through.1 hm).1 other second
    have := gaps _ on (by simp [empty]); have := gaps' _ on_m (by simp [empty])
    have := gaps d on_l (mt (shared d on_l) off)
    clear first second three other gaps gaps'
    grind
  obtain same | cross := fits.parallel c paired m hm wild l hl
  · exact ⟨m, hm, wild, same.trans direction.symm⟩
  · simp [cross _ on_m on, stone] at empty

theorem no_shapes {good} (paired : P.paired c) (stone : b c = some .x) : ¬Shapes (A.through c) b good := by
  rintro (⟨l, hl, five, f, flank, black⟩ | ⟨l, hl, four, m, hm, other, d, on, black, off⟩ | ⟨s, hs, t, ht, ne⟩)
  · have mem := (mem_through.1 hl).1
    have full := all_black ((A.fit.2.2 l mem).2.2 renju) (Nat.le_of_eq five.symm)
    obtain ⟨m, pair, within⟩ := fits.short l mem (kept.wild_of_four fits renju mem (by grind) (by omega))
      (fun d on => kept.black d (full d on)) f flank (kept.black f black)
    have full : ∀ d ∈ m.cells, b d = some .x := fun d on => (within d on).elim (full d) (· ▸ black)
    obtain ⟨a, on, _, _, empty, _⟩ := kept.empty_pair (fun d on => by simp [full d on]) pair
    simp [full a on] at empty
  · have wild {l} (mem : l ∈ A.through c) (four : Open b 4 l) :=
      kept.wild_of_four fits renju (mem_through.1 mem).1 four.2.1 (by omega)
    exact other.2.2 d (((fits.apart c paired l hl (wild hl four) m hm (wild hm other)).2 d on).resolve_left off) black
  · obtain ⟨l, hl, wild, first⟩ := kept.wild_of_three fits renju paired stone (mem_filter.1 hs).1
    obtain ⟨m, hm, other, second⟩ := kept.wild_of_three fits renju paired stone (mem_filter.1 ht).1
    exact ne (first ▸ second ▸ (fits.apart c paired l hl wild m hm other).1)

end Plan.Kept

theorem answer_fair (fits : P.Fits start A) (kept : P.Kept start (b.put c .x)) (paired : P.paired c) {s} :
    ¬A.Foul b s c := by
  rintro ⟨renju, _, foul⟩
  cases h : A.size <;> rw [h] at foul
  · contradiction
  · rw [judge_succ, if_neg (kept.no_shapes fits renju paired (by grind))] at foul
    split at foul <;> contradiction

/-- The step `tame`: Black answers a move in a pair with its other cell, and any other with a pass. -/
theorem tame (renju : A.rule = .renju) (black : A.me = .x) (hold : A.goal = .hold)
    (fits : P.Fits b A) : A.At A.foe b := by
  have white : A.foe = .o := by simp [foe, black, Side.other]
  have pairs := fits.pairs
  refine strategy (P.Kept b) (fun _ => hold) (fun _ kept => kept.not_lost fits) (by simp [hold]) ?_
    ⟨fun _ _ => id, fun _ => .inl, fun c paired => by
      simp [(pairs c paired).2.1, (pairs _ (pairs c paired).2.2.1).2.1]⟩
  intro now c ⟨stays, reach, split⟩ _ ⟨_, empty, _⟩ ih
  by_cases paired : P.paired c
  · obtain ⟨_, _, other, ne, back⟩ := pairs c paired
    have free : now (P.partner c) = none := by simp [split c paired, empty]
    have kept : P.Kept b ((now.put c A.foe).put (P.partner c) A.me) :=
      ⟨by clear pairs split; grind, by clear pairs split; grind, fun d paired => by
        have := split d paired; have := (pairs d paired).2.2.2.2
        clear pairs split ih; grind⟩
    have playable : A.Playable (now.put c A.foe) (P.partner c) :=
      ⟨(pairs _ other).1, by simp [Board.put, ne, free], fun gravity => absurd gravity (A.fit.2.1 renju)⟩
    have safe := mt (hasWon_put_other playable.2.1 foe_ne).2 (kept.not_lost fits)
    exact holds_unless_goesOn hold safe fun on => move on playable (answer_fair fits (black ▸ kept) other)
      (ih _ kept (Nat.le_of_lt (empties_put playable _)))
  · have kept : P.Kept b (now.put c A.foe) :=
      ⟨by clear pairs split; grind, by clear pairs split; grind, fun d mem => by
        have := split d mem; have := (pairs d mem).2.2.1
        clear pairs split ih; grind⟩
    exact holds_unless_goesOn hold (kept.not_lost fits) fun on =>
      pass renju hold on (ih _ kept (Nat.le_refl _))

end Forcewin.Tame
