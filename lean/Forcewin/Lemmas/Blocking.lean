import Forcewin.Lemmas.Play

/-! # The game inside a guard, without a board

Each side has a list of *needs*: sets of cells, any one of which wins. A move takes its cell out of
the mover's needs, and ends each need of the other side that holds it. So a move on any other cell,
free or not, is a pass. -/

namespace Forcewin
open List

abbrev Needs := List (List Cell)

namespace Needs

/-- The needs after their owner's move. -/
def gain (needs : Needs) (c : Cell) : Needs := needs.map (·.filter (· ≠ c))

/-- The needs after the other side's move. -/
def lose (needs : Needs) (c : Cell) : Needs := needs.filter (c ∉ ·)

/-- No need is met yet. -/
def Unmet (needs : Needs) : Prop := ∀ s ∈ needs, ∃ c, c ∈ s

/-- A move on the cell meets a need. -/
def MetBy (needs : Needs) (c : Cell) : Prop := ∃ s ∈ needs, ∀ d ∈ s, d = c

/-- Each of `needs` includes the image of one of `easier`. -/
def Above (f : Cell → Cell) (needs easier : Needs) : Prop :=
  ∀ s ∈ needs, ∃ t ∈ easier, ∀ c ∈ t, f c ∈ s

variable {needs easier : Needs} {f back : Cell → Cell} {c : Cell} {s : List Cell}

theorem forall_gain {p : List Cell → Prop} :
    (∀ s ∈ needs.gain c, p s) ↔ ∀ s ∈ needs, p (s.filter (· ≠ c)) := forall_mem_map

@[simp, grind =] theorem mem_lose : s ∈ needs.lose c ↔ s ∈ needs ∧ c ∉ s := by simp [lose]

theorem Above.refl : Above id needs needs := fun s mem => ⟨s, mem, fun _ => id⟩

theorem Above.gain (h : Above f needs easier) (undone : ∀ c, back (f c) = c) (c) :
    Above f (needs.gain (f c)) (easier.gain c) := forall_gain.2 fun s mem =>
  have ⟨t, mem, sub⟩ := h s mem
  ⟨_, mem_map_of_mem mem, fun d => by have := undone d; have := undone c; grind⟩

theorem Above.lose (h : Above f needs easier) (c) : Above f (needs.lose (f c)) (easier.lose c) :=
  fun s mem =>
    have ⟨t, kept, sub⟩ := h s (mem_lose.1 mem).1
    ⟨t, by grind, sub⟩

theorem Above.unmet (h : Above f needs easier) (unmet : easier.Unmet) : needs.Unmet :=
  fun s mem =>
    have ⟨t, mem, sub⟩ := h s mem
    have ⟨c, on⟩ := unmet t mem
    ⟨_, sub c on⟩

end Needs
open Needs

/-- The prover, who is to move, has a move that meets a need of his or after which `safe` holds. -/
def Answer (safe : Needs → Needs → Prop) (his mine : Needs) : Prop :=
  ∃ d, mine.MetBy d ∨ safe (his.lose d) (mine.gain d)

/-- The opponent, who is to move, cannot meet a need in `n` moves before the prover does. -/
def SafeFor : Nat → Needs → Needs → Prop
  | 0, _, _ => True
  | n + 1, his, mine => ∀ c, (his.gain c).Unmet ∧ Answer (SafeFor n) (his.gain c) (mine.lose c)

def Safe (his mine : Needs) : Prop := ∀ n, SafeFor n his mine

/-- Up to a renaming of the cells, the second game is no worse for the prover than the first. -/
structure NoWorse (f back : Cell → Cell) (his mine his' mine' : Needs) : Prop where
  undone : ∀ c, back (f c) = c
  redone : ∀ c, f (back c) = c
  harder : Above f his' his
  easier : Above back mine mine'

variable {f back : Cell → Cell} {his mine his' mine' : Needs} {n : Nat}

theorem NoWorse.his_move (h : NoWorse f back his mine his' mine') (c) :
    NoWorse f back (his.gain c) (mine.lose c) (his'.gain (f c)) (mine'.lose (f c)) :=
  ⟨h.undone, h.redone, h.harder.gain h.undone c, by simpa [h.undone] using h.easier.lose (f c)⟩

theorem Answer.noWorse {safe : Needs → Needs → Prop} (answer : Answer safe his mine)
    (h : NoWorse f back his mine his' mine')
    (next : ∀ {a b a' b'}, safe a b → NoWorse f back a b a' b' → safe a' b') :
    Answer safe his' mine' := by
  obtain ⟨d, answer⟩ := answer
  refine ⟨f d, Or.imp ?_ (fun safe => next safe ?_) answer⟩
  · rintro ⟨s, mem, met⟩
    obtain ⟨t, mem, sub⟩ := h.easier s mem
    exact ⟨t, mem, fun c on => by rw [← met _ (sub c on), h.redone]⟩
  · exact ⟨h.undone, h.redone, h.harder.lose d, by simpa [h.undone] using h.easier.gain h.redone (f d)⟩

theorem SafeFor.noWorse (safe : SafeFor n his mine) (h : NoWorse f back his mine his' mine') :
    SafeFor n his' mine' := by
  induction n generalizing his mine his' mine' with | zero => trivial | succ n ih
  intro c
  have h := h.his_move (back c)
  rw [h.redone] at h
  exact ⟨h.harder.unmet (safe _).1, (safe _).2.noWorse h ih⟩

theorem Safe.noWorse (safe : Safe his mine) (h : NoWorse f back his mine his' mine') :
    Safe his' mine' := fun n => (safe n).noWorse h

theorem NoWorse.plain (harder : Above id his' his) (easier : Above id mine mine') :
    NoWorse id id his mine his' mine' := ⟨fun _ => rfl, fun _ => rfl, harder, easier⟩

theorem Safe.unmet (safe : Safe his mine) : his.Unmet := fun s mem =>
  have ⟨c, on⟩ := forall_gain.1 (safe 1 0).1 s mem
  ⟨c, (mem_filter.1 on).1⟩

theorem Safe.intro
    (h : ∀ c, (his.gain c).Unmet ∧ Answer Safe (his.gain c) (mine.lose c)) : Safe his mine
  | 0 => trivial
  | n + 1 => fun c => ⟨(h c).1, (h c).2.imp fun _ => .imp_right (· n)⟩

theorem Safe.nil : Safe [] mine := by
  intro n
  induction n generalizing mine with
  | zero => trivial
  | succ n ih => exact fun _ => ⟨nofun, 0, .inr ih⟩

/-- One pair: the prover answers a move on one of its cells with the other, and any other move as
he would without it. -/
theorem Safe.pair {a b : Cell} (safe : Safe his mine) (ne : a ≠ b)
    (apart : ∀ s, s ∈ his ∨ s ∈ mine → a ∉ s ∧ b ∉ s)
    (h : ∀ s ∈ his', a ∈ s ∧ b ∈ s ∨ ∃ t ∈ his, ∀ c ∈ t, c ∈ s) : Safe his' mine := by
  suffices ∀ n m, n ≤ m → SafeFor m his mine → SafeFor n his' mine from
    fun n => this n n (Nat.le_refl n) (safe n)
  clear safe
  intro n
  induction n generalizing his mine his' with | zero => intros; trivial | succ n ih
  intro m le safe c
  obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
  have unmet : (his'.gain c).Unmet := forall_gain.2 fun s mem => by
    obtain _ | ⟨t, mem, sub⟩ := h s mem
    · exact ⟨if a = c then b else a, by grind⟩
    · obtain ⟨d, _⟩ := forall_gain.1 (safe c).1 t mem
      exact ⟨d, by grind⟩
  refine ⟨unmet, ?_⟩
  by_cases paired : c = a ∨ c = b
  · refine ⟨if c = a then b else a, .inr ((ih apart ?_ _ (by omega) safe).noWorse (.plain .refl ?_))⟩
    · intro s kept
      obtain ⟨gained, off⟩ := mem_lose.1 kept
      obtain ⟨s, mem, rfl⟩ := mem_map.1 gained
      obtain _ | ⟨t, mem, sub⟩ := h s mem
      · grind
      · exact .inr ⟨t, mem, by have := apart t; grind⟩
    · exact fun s mem => ⟨_, mem_map_of_mem (a := s) (by have := apart s; grind), by grind⟩
  obtain ⟨d, answer⟩ := (safe c).2
  refine ⟨d, answer.imp_right (ih ?_ ?_ m (by omega))⟩
  · rintro s (mem | mem)
    · obtain ⟨t, _, rfl⟩ := mem_map.1 (mem_lose.1 mem).1
      have := apart t; grind
    · obtain ⟨t, _, rfl⟩ := mem_map.1 mem
      have := apart t; grind
  · intro s kept
    obtain ⟨gained, off⟩ := mem_lose.1 kept
    obtain ⟨s, mem, rfl⟩ := mem_map.1 gained
    obtain _ | ⟨t, mem, sub⟩ := h s mem
    · exact .inl (by grind)
    · exact .inr ⟨_, mem_lose.2 ⟨mem_map_of_mem mem, by grind⟩, by grind⟩

namespace Aim
open Game
variable {A : Aim} {b : Board}

/-- The needs stand for this board: each live line of the opponent has one of his among its gaps,
and each of the prover's would win. -/
structure Mirrors (A : Aim) (b : Board) (his mine : Needs) : Prop where
  his : ∀ l ∈ A.lines, A.Live b A.foe l → ∃ s ∈ his, ∀ c ∈ s, c ∈ l.cells ∧ b c = none
  mine : ∀ s ∈ mine, ¬A.Exact A.me ∧ ∃ l ∈ A.lines, ∀ c ∈ l.cells, b c = some A.me ∨ c ∈ s ∧ b c = none

theorem Mirrors.not_lost (h : A.Mirrors b his mine) (unmet : his.Unmet) : ¬A.HasWon b A.foe := by
  rintro ⟨l, mem, full, free⟩
  obtain ⟨s, mem, sub⟩ := h.his l mem ⟨by grind, free⟩
  obtain ⟨c, _⟩ := unmet s mem
  grind

theorem Mirrors.his_move (h : A.Mirrors b his mine) {c} (empty : b c = none) :
    A.Mirrors (b.put c A.foe) (his.gain c) (mine.lose c) where
  his l mem live := by
    obtain ⟨s, mem, sub⟩ := h.his l mem (by grind [Live])
    exact ⟨_, mem_map_of_mem mem, by grind⟩
  mine s mem := by
    obtain ⟨plain, l, mem, sub⟩ := h.mine s (by grind)
    exact ⟨plain, l, mem, by grind⟩

/-- The prover plays on `e`, which is the cell `d` that he wants unless he cannot have that. -/
theorem Mirrors.my_move (h : A.Mirrors b his mine) {d e} (empty : b e = none)
    (wanted : d < A.size → b d = none → e = d) :
    A.Mirrors (b.put e A.me) (his.lose d) (mine.gain d) where
  his l mem live := by
    have inside c := inside (c := c) mem
    obtain ⟨s, mem, sub⟩ := h.his l mem (by grind [Live])
    have := live.1 e
    exact ⟨s, by grind, by grind⟩
  mine := forall_gain.2 fun s mem => by
    obtain ⟨plain, l, mem, sub⟩ := h.mine s mem
    exact ⟨plain, l, mem, fun c on => by have := inside mem on; grind⟩

/-- The step `guard`: a prover who may take any cell holds the real game. -/
theorem guard (hold : A.goal = .hold) (free : ¬A.gravity) (fair : ∀ b c, ¬A.Foul b A.me c)
    (mirrors : A.Mirrors b his mine) (safe : Safe his mine) : A.At A.foe b := by
  have unmet {n his mine} (safe : SafeFor (n + 1) his mine) : his.Unmet := fun s mem =>
    (forall_gain.1 (safe 0).1 s mem).imp fun _ on => (mem_filter.1 on).1
  refine strategy (fun b => ∃ his mine n, A.empties b ≤ n ∧ A.Mirrors b his mine ∧ SafeFor (n + 1) his mine)
    (fun _ => hold) (fun b ⟨_, _, _, _, h, safe⟩ => h.not_lost (unmet safe)) (by simp [hold]) ?_
    ⟨his, mine, _, Nat.le_refl _, mirrors, safe _⟩
  rintro b c ⟨his, mine, n, le, h, safe⟩ _ playable ih
  have fewer := empties_put playable A.foe
  obtain ⟨n, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  have h := h.his_move playable.2.1
  obtain ⟨unmet, d, answer⟩ := safe c
  generalize b.put c A.foe = b at *
  refine holds_unless_goesOn hold (h.not_lost unmet) fun on => ?_
  obtain ⟨e, playable, wanted⟩ : ∃ e, A.Playable b e ∧ (d < A.size → b d = none → e = d) := by
    by_cases can : A.Playable b d
    · exact ⟨d, can, fun _ _ => rfl⟩
    · exact on.2.imp fun e _ => by grind [Playable]
  have := empties_put playable A.me
  obtain ⟨s, mem, met⟩ | safe := answer
  · obtain ⟨plain, l, mem, sub⟩ := h.mine s mem
    exact wins_at playable (on.1 _) ⟨l, mem, fun c on => by have := inside mem on; grind, by simp [plain]⟩
  · exact move on playable (fair _ _)
      (ih _ ⟨_, _, n, by omega, h.my_move playable.2.1 wanted, safe⟩ (by omega))

end Aim
end Forcewin
