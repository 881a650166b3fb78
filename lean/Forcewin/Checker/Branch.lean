import Forcewin.Checker.Fouls

/-! # The branch of a step, and its cases -/

namespace Forcewin
open Cells Aim

/-- What the cases of a branch have given so far. -/
structure Tally where
  zone : Zone
  uncovered : Cells
  /-- Some case covers the pass. -/
  passed : Bool

namespace Tally
variable {A : Arena} {p : Stones A} {t : Tally} {z : Zone} {c : Cell}

structure Sound (p : Stones A) (t : Tally) : Prop where
  covered : ∀ c, A.Playable p.board c → c ∉ t.uncovered → A.Covers t.zone.rank p.board c
  passed : t.passed → A.Zoned → A.Within t.zone.rank A.me p.board

/-- Takes in a case that gives `zone`, and covers all but the cells `left`. -/
@[inline] def add (t : Tally) (zoned : Bool) (zone : Zone) (left : Cells) (passed : Bool) : Tally :=
  ⟨if zoned then t.zone.union zone else t.zone, t.uncovered ∩ left, t.passed || passed⟩

theorem Sound.add {left passed} (h : t.Sound p)
    (covered : ∀ c, A.Playable p.board c → c ∉ left → A.Covers z.rank p.board c)
    (pass : passed = true → A.Zoned → A.Within z.rank A.me p.board) :
    (t.add A.Zoned z left passed).Sound p := by
  have old c : (t.add A.Zoned z left passed).zone.rank c ≤ t.zone.rank c := by
    simp only [Tally.add]; split <;> simp [Zone.union_le_left]
  have new {b} (allows : A.Allows (t.add A.Zoned z left passed).zone.rank p.board b) :
      A.Allows z.rank p.board b := by
    by_cases zoned : A.Zoned
    · exact allows.mono (by simpa only [Tally.add, decide_eq_true zoned, if_true] using Zone.union_le_right)
    · exact allows.eq zoned ▸ .refl
  refine ⟨fun c playable out => ?_, fun either zoned => ?_⟩
  · by_cases before : c ∈ t.uncovered
    · exact fun b allows => covered c playable (fun mem => out (mem_inter.2 ⟨before, mem⟩)) b (new allows)
    · exact (h.covered c playable before).mono old
  · obtain before | now := Bool.or_eq_true_iff.1 either
    · exact (h.passed before zoned).mono old
    · exact fun b allows => pass now zoned b (new allows)

theorem tightened_le (z : Zone) (all c) : (z.tightened all).rank c ≤ z.rank c := by
  simp only [Zone.rank, Zone.tightened, mem_union]; grind

theorem covers_of_star (zoned : A.Zoned) (next : A.Within z.rank A.me p.board)
    (playable : A.Playable p.board c) (outside : c ∉ z.z1) :
    A.Covers (z.tightened A.table.all).rank p.board c :=
  star_zone zoned next playable (Zone.one_lt_rank.2 outside) fun _ inside =>
    Zone.rank_tightened (by simpa)

/-- The case `* turn`. -/
def star (t : Tally) (A : Arena) (z : Zone) : Tally := t.add A.Zoned (z.tightened A.table.all) z.z1 true

theorem Sound.star (h : t.Sound p) (zoned : A.Zoned) (next : A.Within z.rank A.me p.board) :
    (t.star A z).Sound p :=
  h.add (fun _ => covers_of_star zoned next) fun _ _ => next.mono (tightened_le _ _)

/-- The case `CELL turn`. In a plain game it covers the pass too, as the stone may be lost. -/
def move (t : Tally) (A : Arena) (c : Cell) (z : Zone) : Tally :=
  t.add A.Zoned z (A.table.all \ single c) (A.rule = .freestyle)

theorem Sound.move (h : t.Sound p) (playable : A.Playable p.board c)
    (next : A.Within z.rank A.me (p.board.put c A.foe)) : (t.move A c z).Sound p :=
  h.add (fun d can _ => (show c = d by have := can.1; grind) ▸ case_zone playable.2.1 next)
    fun rule zoned => named_star zoned playable (by simp_all [MayLose, Game.Exact]) next

/-- The case `CELL* turn`. In Renju it covers only its cell if that is in the turn's Z1. -/
def namedStar (t : Tally) (A : Arena) (c : Cell) (z : Zone) : Tally :=
  let tight := z.tightened A.table.all
  let t := t.move A c tight
  if A.rule = .renju ∧ c ∈ z.z1 then t else { t with uncovered := t.uncovered ∩ z.z1 }

theorem Sound.namedStar (h : t.Sound p) (zoned : A.Zoned) (losable : ¬A.Exact A.foe)
    (playable : A.Playable p.board c) (next : A.Within z.rank A.me (p.board.put c A.foe)) :
    (t.namedStar A c z).Sound p := by
  have h := h.move playable (next.mono (tightened_le z A.table.all))
  simp only [Tally.namedStar]
  split
  · exact h
  next free =>
    refine ⟨fun d can out => ?_, h.passed⟩
    by_cases mem : d ∈ z.z1
    · exact h.covered d can fun before => out (mem_inter.2 ⟨before, mem⟩)
    have pass := named_star zoned playable
      ⟨losable, fun renju => Zone.one_lt_rank.2 fun mem => free ⟨renju, mem⟩⟩ next
    exact (covers_of_star zoned pass can mem).mono (by
      simpa only [Tally.move, Tally.add, decide_eq_true zoned, if_true] using Zone.union_le_right)

end Tally

namespace Part
variable (A : Part)

/-- Checks a turn, whose first line has these words left. -/
abbrev Turn := (m : Memory A.toArena) → (p : Pos A.toArena) → List Word →
  Check (Proved A.toArena m.Granted A.me p.toStones)

/-- The case `else CELL`. Where stars are allowed, it is `* CELL over`. -/
def winAtOnce (p : Pos A.toArena) (on : A.GoesOn p.board) (t : Tally) (c : Cell) :
    Check {next : Tally // t.Sound p.toStones → next.Sound p.toStones} := do
  let ⟨playable⟩ ← A.requireCell (A.Playable p.board c) c "is not a legal move"
  let ⟨last, after⟩ := p.mine c on playable
  let ⟨won⟩ ← A.requireCell last.won c "does not win at once"
  have wins : A.HasWon (p.board.put c A.me) A.me := after ▸ last.won_iff.1 won
  if zoned : A.Zoned then
    let zone := (Zone.atEnd last.toStones).put 1 (single c)
    have sound : A.Within zone.rank A.me p.board :=
      move_zone on playable (Zone.put_mem (by simpa using A.table.lt_room playable.1))
        (fun _ allows => Game.not_foul_of_wins A.fit (mt (Game.hasWon_congr allows.own).1 (on.1 _))
          ((Game.hasWon_congr (allows.put playable.2.1 _).own).2 wins))
        (after ▸ (Zone.atEnd_sound (after ▸ wins) (after ▸
          mt (Game.hasWon_put_other playable.2.1 foe_ne).1 (on.1 _))).mono Zone.put_le)
    return ⟨t.star A.toArena zone, (·.star zoned sound)⟩
  else
    let left := t.uncovered.filter fun d =>
      d = c || if can : A.Playable p.board d then (p.his d on can).1.lost else true
    return ⟨{ t with uncovered := left, passed := false }, fun h => ⟨fun d can out => by
      by_cases mem : d ∈ t.uncovered
      case neg => exact h.covered d can mem
      have ⟨ne, safe⟩ : d ≠ c ∧ ¬(p.his d on can).1.lost := by simpa [left, mem, can] using out
      rw [Pos.lost_iff, (p.his d on can).2] at safe
      exact (else_wins playable wins can.2.1 ne safe).covers zoned, nofun⟩⟩

def case (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) (on : A.GoesOn p.board) (t : Tally) :
    List Word → Check (Yield A.toArena m.Granted fun next : Tally => t.Sound p.toStones → next.Sound p.toStones)
  | .cell c :: words => do
    let ⟨playable⟩ ← A.requireCell (A.Playable p.board c) c "is not a legal move"
    let ⟨next, after⟩ := p.his c on playable
    let ⟨m, zone, h⟩ ← turn m next words
    return ⟨m, t.move A.toArena c zone, fun g => ⟨(h g).1, (·.move playable (after ▸ (h g).2))⟩⟩
  | .starred c :: words => do
    let ⟨zoned⟩ ← A.text.require A.Zoned "a star is allowed only in a `wins` part without gravity"
    let ⟨losable⟩ ← A.text.require (¬A.Exact A.foe) "a starred cell needs an opponent whose overlines win"
    let ⟨playable⟩ ← A.requireCell (A.Playable p.board c) c "is not a legal move"
    let ⟨next, after⟩ := p.his c on playable
    let ⟨m, zone, h⟩ ← turn m next words
    return ⟨m, t.namedStar A.toArena c zone,
      fun g => ⟨(h g).1, (·.namedStar zoned losable playable (after ▸ (h g).2))⟩⟩
  | .star :: words => do
    let ⟨zoned⟩ ← A.text.require A.Zoned "a star is allowed only in a `wins` part without gravity"
    let ⟨m, zone, h⟩ ← turn m p words
    return ⟨m, t.star A.toArena zone, fun g => ⟨(h g).1, (·.star zoned (h g).2)⟩⟩
  | [.else, .cell c] => return m.yield (← A.winAtOnce p on t c)
  | [.foul, .cell c] => do
    let ⟨zone, covers⟩ ← A.foul p.toStones c
    return m.yield ⟨t.add A.Zoned zone (A.table.all \ single c) false,
      (·.add (fun d can _ => (show c = d by have := can.1; grind) ▸ covers) nofun)⟩
  | _ => A.text.refuse "expected a case, or `}`"

/-- A branch, from the line after its `{`. -/
def branch (turn : A.Turn) (m : Memory A.toArena) (p : Pos A.toArena) :
    Check (Proved A.toArena m.Granted A.foe p.toStones) := do
  let ⟨on⟩ ← A.text.require (A.GoesOn p.board) "a branch follows the end of the game"
  let line ← A.text.line
  let mut state : Yield A.toArena m.Granted (Tally.Sound p.toStones) :=
    m.yield ⟨⟨.none, p.playable, false⟩, by simp +contextual, nofun⟩
  repeat
    let words ← A.nextWords
    if words matches [.closing] then break
    let ⟨m, t, before⟩ := state
    let ⟨m, t, h⟩ ← A.case turn m p on t words
    state := ⟨m, t, fun g => (before (h g).1).imp_right (h g).2⟩
  let ⟨⟨cited, branches, closed⟩, t, h⟩ := state
  let ⟨covered⟩ ← A.requireCovered t.uncovered line
  let ⟨passed⟩ ← A.text.require (A.Zoned → A.rule ≠ .exact → t.passed)
    "the branch needs a `*` or an `else` for the pass"
  have sound g : A.Within t.zone.rank A.foe p.board :=
    branch_zone on (fun c can => (h g).2.covered c can (covered c))
      fun zoned rule => (h g).2.passed (passed zoned rule) zoned
  return ⟨⟨cited, branches.insert line (p.toStones, t.zone), fun g line' q z found => by
    rw [Std.HashMap.getElem?_insert] at found
    split at found
    · cases found; exact sound g
    · exact closed g _ _ _ found⟩, t.zone, fun g => ⟨(h g).1, sound g⟩⟩

end Part
end Forcewin
