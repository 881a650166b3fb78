import Forcewin.Rules

/-! # The words of a line in a proof's body

Nothing is proved about reading them: whatever they are taken to be, each step is checked. -/

namespace Forcewin

inductive Word
  | cell (c : Cell) | starred (c : Cell) | number (n : Nat)
  /-- All the cells of pairs that follow each other. -/
  | paired (cells : Array Cell)
  | opening | closing | star | «else» | over | see | like | aside | cite | pass | foul
  | blocked | tame | follow | shadow | guard | pairs | «then» | potential | unknown

namespace Word

def keywords : List (ByteArray × Word) := [
  ("like", like), ("else", «else»), ("over", over), ("pairs", pairs), ("see", see),
  ("then", «then»), ("follow", follow), ("shadow", shadow), ("aside", aside), ("cite", cite),
  ("pass", pass), ("foul", foul), ("blocked", blocked), ("guard", guard), ("potential", potential),
  ("tame", tame)
].map fun (name, word) => (name.toUTF8, word)

@[inline] def isBlank (byte : UInt8) : Bool := byte == ' '.toUInt8 || byte == '\t'.toUInt8
@[inline] def isDigit (byte : UInt8) : Bool := byte - '0'.toUInt8 < 10
@[inline] def digit (byte : UInt8) : Nat := (byte - '0'.toUInt8).toNat

/-- Reads the cell that starts at `i`, and goes on with it and the index after it. A blank or the
line's ending follows every word, so there is no need to know where it stops. -/
@[inline] def withCell {α} (columns rows : Nat) (bytes : ByteArray) (i : Nat) (otherwise : Unit → α)
    (next : Cell → {after // i < after} → α) : α :=
  let column := (bytes.get! i - 'a'.toUInt8).toNat
  let first := bytes.get! (i + 1)
  let second := bytes.get! (i + 2)
  let long := isDigit second
  let row := (if long then 10 * (first - '0'.toUInt8) + second else first) - '0'.toUInt8
  if column < columns && first - '1'.toUInt8 < 9 && row.toNat ≤ rows then
    next ((row - 1).toNat * columns + column) (if long then ⟨i + 3, by omega⟩ else ⟨i + 2, by omega⟩)
  else otherwise ()

def numeral (bytes : ByteArray) (i stop value : Nat) : Word :=
  if i < stop then
    if isDigit (bytes.get! i) then numeral bytes (i + 1) stop (10 * value + digit (bytes.get! i))
    else unknown
  else number value

def spells (name bytes : ByteArray) (start : Nat) : Nat → Bool
  | 0 => true
  | i + 1 => name.get! i == bytes.get! (start + i) && spells name bytes start i

def keyword (bytes : ByteArray) (start length : Nat) : List (ByteArray × Word) → Word
  | [] => unknown
  | (name, word) :: rest =>
    if name.size == length && spells name bytes start length then word
    else keyword bytes start length rest

/-- A word that does not start with a cell. -/
def other (bytes : ByteArray) (start stop : Nat) : Word :=
  let first := bytes.get! start
  if isDigit first then if first == '0'.toUInt8 then unknown else numeral bytes start stop 0
  else if stop == start + 1 then
    if first == '{'.toUInt8 then opening else if first == '}'.toUInt8 then closing
    else if first == '*'.toUInt8 then star else unknown
  else keyword bytes start (stop - start) keywords

def endOfWord (bytes : ByteArray) (i stop : Nat) : {after // i ≤ after} :=
  if i < stop ∧ !isBlank (bytes.get! i) then
    let ⟨after, _⟩ := endOfWord bytes (i + 1) stop
    ⟨after, by omega⟩
  else ⟨i, Nat.le_refl i⟩
termination_by stop - i

/-- Made once, as most words are cells. -/
def cells : Array Word := (Array.range 400).map cell

/-- The words between `i` and `stop`, after the pairs whose cells are `pending`. -/
def split (columns rows : Nat) (bytes : ByteArray) (i stop : Nat) (pending : Array Cell) : List Word :=
  let afterPairs words := if pending.isEmpty then words else paired pending :: words
  let isEnd j := j == stop || isBlank (bytes.get! j)
  if stop ≤ i then afterPairs [] else
  if isBlank (bytes.get! i) then split columns rows bytes (i + 1) stop pending else
  withCell columns rows bytes i
    (fun _ =>
      let ⟨j, _⟩ := endOfWord bytes (i + 1) stop
      afterPairs (other bytes i j :: split columns rows bytes j stop #[]))
    fun a ⟨j, _⟩ =>
      if isEnd j then afterPairs (cells.getD a unknown :: split columns rows bytes (j + 1) stop #[])
      else if bytes.get! j == '*'.toUInt8 && isEnd (j + 1) then
        afterPairs (starred a :: split columns rows bytes (j + 2) stop #[])
      else withCell columns rows bytes j (fun _ => [unknown]) fun b ⟨j, _⟩ =>
        let pending := if pending.isEmpty then .emptyWithCapacity 64 else pending
        if isEnd j then split columns rows bytes (j + 1) stop ((pending.push a).push b) else [unknown]
termination_by stop - i

end Word
end Forcewin
