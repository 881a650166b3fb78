import Forcewin.Lemmas.Better

/-! # Zones of a win

A zone is given by its `Ranks`: for each cell, the least `n` with the cell in Zn. Where stars are not
allowed, a zone allows no change, so the lemmas for `over`, moves and branches serve every part. -/

namespace Forcewin

abbrev Ranks := Cell → Nat

namespace Aim
open Game
variable {A : Aim} {a b b' : Board} {c : Cell} {s : Side} {z z' : Ranks}

/-- Stars are allowed. -/
abbrev Zoned (A : Aim) : Prop := A.goal = .win ∧ ¬A.gravity

/-- The opponent may lose his stone on the cell. -/
abbrev MayLose (A : Aim) (z : Ranks) (c : Cell) : Prop :=
  ¬A.Exact A.foe ∧ (A.rule = .renju → 1 < z c)

/-- How many stones of the line that `b'` has and `b` has not are in Zn. -/
def extras (z : Ranks) (b b' : Board) (n : Nat) (l : Line) : Nat :=
  l.cells.countP fun c => b c = none ∧ b' c ≠ none ∧ z c ≤ n

/-- The zone allows the board `b'` in the place of `b`. -/
structure Allows (A : Aim) (z : Ranks) (b b' : Board) : Prop where
  own : ∀ c, b' c = some A.me ↔ b c = some A.me
  zoned : ∀ c, b' c ≠ b c → A.Zoned ∧ c < A.size
  gained : ∀ c, b c = none → b' c ≠ none → 1 < z c
  lost : ∀ c, b c ≠ none → b' c = none → A.MayLose z c
  few : ∀ l ∈ A.lines, (∀ c ∈ l.cells, b c ≠ some A.me) → ∀ n, 1 ≤ n → n ≤ 5 → extras z b b' n l < n

/-- The meaning of a zone: the prover reaches his goal on every board that it allows. -/
def Within (A : Aim) (z : Ranks) (mover : Side) (b : Board) : Prop :=
  ∀ b', A.Allows z b b' → A.At mover b'

/-- The same, after the opponent's move on a cell, or where that cell holds one of his extra stones. -/
def Covers (A : Aim) (z : Ranks) (b : Board) (c : Cell) : Prop :=
  ∀ b', A.Allows z b b' → (b' c = none → ¬A.Foul b' A.foe c) → A.At A.me (b'.put c A.foe)

namespace Allows

theorem refl : A.Allows z b b where
  own := by simp
  zoned := by simp
  gained := by grind
  lost := by grind
  few l _ _ n _ _ := by rw [extras, List.countP_eq_zero.2 (by grind)]; omega

theorem eq (h : A.Allows z b b') (plain : ¬A.Zoned) : b' = b :=
  funext fun c => Classical.byContradiction fun ne => plain (h.zoned c ne).1

/-- Other boards, with no more extra stones on the lines that the opponent can fill. -/
theorem few_of {a' : Board} (h : A.Allows z b b')
    (fewer : ∀ l ∈ A.lines, (∀ c ∈ l.cells, a c ≠ some A.me) → ∀ c ∈ l.cells, b c ≠ some A.me ∧
      (a c = none → a' c ≠ none → b c = none ∧ b' c ≠ none ∧ z c ≤ z' c)) :
    ∀ l ∈ A.lines, (∀ c ∈ l.cells, a c ≠ some A.me) → ∀ n, 1 ≤ n → n ≤ 5 →
      extras z' a a' n l < n := by
  intro l mem free n low high
  have fewer := fewer l mem free
  exact Nat.lt_of_le_of_lt (List.countP_mono_left (by grind))
    (h.few l mem (fun c on => (fewer c on).1) n low high)

theorem mono (h : A.Allows z b b') (le : ∀ c, z c ≤ z' c) : A.Allows z' b b' where
  own := h.own
  zoned := h.zoned
  gained c := by have := h.gained c; have := le c; grind
  lost c := by have := h.lost c; have := le c; grind
  few := h.few_of (by grind)

theorem put (h : A.Allows z b b') (empty : b c = none) (s : Side) :
    A.Allows z (b.put c s) (b'.put c s) where
  own d := by have := h.own d; grind
  zoned d := by have := h.zoned d; grind
  gained d := by have := h.gained d; grind
  lost d := by have := h.lost d; grind
  few := h.few_of (by grind)

theorem playable (h : A.Allows z b b') (playable : A.Playable b c) (kept : z c ≤ 1) :
    A.Playable b' c := by
  have := h.gained c; have := h.zoned (c - A.width); grind [Playable]

/-- Cells in Z1 stay as they are, unless the opponent may lose any stone. -/
theorem same (h : A.Allows z b b') (kept : z c ≤ 1) (rule : A.rule ≠ .freestyle) : b' c = b c := by
  have := h.own c; have := h.gained c; have := h.lost c
  have := A.marks b c; have := A.marks b' c
  cases _ : A.rule <;> grind [Exact]

/-- A line that the opponent has filled in `b'` is live in `b`, and its gaps are extra stones. -/
theorem filled (h : A.Allows z b b') (lost : A.HasWon b' A.foe) (safe : ¬A.HasWon b A.foe) :
    ∃ l ∈ A.lines, A.Live b A.foe l ∧ (∀ c ∈ l.cells, b' c = some A.foe) ∧
      ∃ c ∈ l.cells, b c = none := by
  obtain ⟨l, mem, full, free⟩ := lost
  have live : A.Live b A.foe l := by
    refine ⟨fun c on => ?_, fun exact c on => ?_⟩
    · have := h.own c; grind
    · have := h.own c; have := h.lost c; have := A.marks b' c; grind
  refine ⟨l, mem, live, full, Classical.byContradiction fun _ => safe ⟨l, mem, fun c on => ?_, live.2⟩⟩
  have := A.marks b c; have := live.1 c on; grind

end Allows

theorem Within.at (h : A.Within z s b) : A.At s b := h b .refl

theorem Within.mono (h : A.Within z' s b) (le : ∀ c, z c ≤ z' c) : A.Within z s b :=
  fun b' allows => h b' (allows.mono le)

theorem Covers.mono (h : A.Covers z' b c) (le : ∀ c, z c ≤ z' c) : A.Covers z b c :=
  fun b' allows => h b' (allows.mono le)

theorem At.within (h : A.At s b) (plain : ¬A.Zoned) : A.Within z s b :=
  fun _ allows => allows.eq plain ▸ h

theorem At.covers (h : A.At A.me (b.put c A.foe)) (plain : ¬A.Zoned) : A.Covers z b c :=
  fun _ allows _ => allows.eq plain ▸ h

def gaps (b : Board) (l : Line) : Nat := l.cells.countP (b · = none)

/-- The zone of `over`. -/
theorem over_zone (wins : A.HasWon b A.me) (safe : ¬A.HasWon b A.foe)
    (zone : ∀ l ∈ A.lines, A.Live b A.foe l → ∀ c ∈ l.cells, b c = none → z c ≤ min (gaps b l) 5) :
    A.Within z s b := by
  refine fun b' allows => won ((hasWon_congr allows.own).2 wins) fun lost => ?_
  obtain ⟨l, mem, live, full, gap⟩ := allows.filled lost safe
  have : 0 < gaps b l := List.countP_pos_iff.2 (by simpa using gap)
  have := allows.few l mem (by simpa using live.1) (min (gaps b l) 5) (by omega) (by omega)
  have : gaps b l ≤ extras z b b' (min (gaps b l) 5) l :=
    List.countP_mono_left (by have := zone l mem live; grind)
  omega

/-- The zone of `CELL step`. -/
theorem move_zone (on : A.GoesOn b) (playable : A.Playable b c) (kept : z c ≤ 1)
    (fair : ∀ b', A.Allows z b b' → ¬A.Foul b' A.me c) (next : A.Within z A.foe (b.put c A.me)) :
    A.Within z A.me b := by
  intro b' allows
  have next := next _ (allows.put playable.2.1 _)
  have playable := allows.playable playable kept
  refine move (goesOn_iff.2 ⟨?_, ?_, c, playable⟩) playable (fair b' allows) next
  · exact mt (hasWon_congr allows.own).1 (on.1 _)
  · exact mt (hasWon_put_other playable.2.1 foe_ne).2 next.not_lost

/-- The case `CELL turn`. -/
theorem case_zone (empty : b c = none) (next : A.Within z A.me (b.put c A.foe)) : A.Covers z b c :=
  fun _ allows _ => next _ (allows.put empty _)

/-- The case `CELL* turn` is as good as `* turn`, if the opponent may lose that stone. -/
theorem named_star (zoned : A.Zoned) (playable : A.Playable b c) (losable : A.MayLose z c)
    (next : A.Within z A.me (b.put c A.foe)) : A.Within z A.me b := by
  intro b' h
  have := playable.1; have := playable.2.1
  apply next
  exact {
    own d := by have := h.own d; grind
    zoned d := by have := h.zoned d; grind
    gained d := by have := h.gained d; grind
    lost d := by have := h.lost d; grind
    few := h.few_of (by grind) }

/-- The case `* turn`, whose zone `z'` is `z` tightened: the real move is one more extra stone. -/
theorem star_zone (zoned : A.Zoned) (next : A.Within z A.me b) (playable : A.Playable b c)
    (outside : 1 < z c) (tight : ∀ d < A.size, z' d ≤ max 1 (z d - 1)) : A.Covers z' b c := by
  intro b' h _
  have := playable.1; have := playable.2.1
  have gained d : b d = none → b'.put c A.foe d ≠ none → 1 < z d := by
    have := h.gained d; have := h.zoned d; have := tight d; grind
  apply next
  exact {
    own d := by have := h.own d; grind
    zoned d := by have := h.zoned d; grind
    gained
    lost d := by have := h.lost d; have := h.zoned d; have := tight d; grind
    few l mem free n low high := by
      by_cases one : n = 1
      · rw [extras, List.countP_eq_zero.2 (by grind)]; omega
      have := h.few l mem free (n - 1) (by omega) (by omega)
      have : extras z b (b'.put c A.foe) n l ≤ extras z' b b' (n - 1) l + 1 :=
        countP_le_succ (A.fit.2.2 l mem).1 c fun d on => by have := tight d (inside mem on); grind
      omega }

/-- A branch. Where the opponent may pass, or may take back a stone that he has lost, the pass needs
a case. The extra stones do not end the game, as each is on a cell that some case covers. -/
theorem branch_zone (on : A.GoesOn b) (covered : ∀ c, A.Playable b c → A.Covers z b c)
    (pass : A.Zoned → A.rule ≠ .exact → A.Within z A.me b) : A.Within z A.foe b := by
  intro b' h
  have extra c (empty : b c = none) (taken : b' c ≠ none) : A.At A.me b' := by
    have zoned := h.zoned c (by grind)
    have same : b'.put c A.foe = b' := by
      funext d; have := h.own c; have := A.marks b' c; grind
    exact same ▸ covered c (by grind [Playable]) b' h (by simp [taken])
  have safe : ¬A.HasWon b' A.foe := fun lost => by
    obtain ⟨l, _, _, full, c, on_line, empty⟩ := h.filled lost (on.1 _)
    exact (extra c empty (by simp [full c on_line])).not_lost lost
  by_cases on' : A.GoesOn b'
  case neg =>
    obtain ⟨c, playable⟩ := on.2
    refine (extra c playable.2.1 fun empty => on' (goesOn_iff.2 ⟨?_, safe, ?_⟩)).of_ended on'
    · exact mt (hasWon_congr h.own).1 (on.1 _)
    · exact exists_playable A.fit playable.1 empty
  refine replies on' (fun c playable fair => ?_) fun renju win =>
    pass ⟨win, A.fit.2.1 renju⟩ (by simp [renju]) b' h
  by_cases empty : b c = none
  · exact covered c (by have := h.zoned (c - A.width); grind [Playable]) b' h fun _ => fair
  have hb := playable.2.1
  apply pass (h.zoned c (by grind)).1 (fun exact => (h.lost c empty hb).1 (.inl exact))
  exact {
    own d := by have := h.own d; grind
    zoned d := by have := h.zoned d; grind
    gained d := by have := h.gained d; grind
    lost d := by have := h.lost d; grind
    few := h.few_of (by grind) }

end Aim
end Forcewin
