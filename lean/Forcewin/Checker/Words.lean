import Forcewin.Rules

/-! # The words of a line in a proof's body

Nothing is proved about reading them: whatever they are taken to be, each step is checked. -/

namespace Forcewin

inductive Word
  | cell (c : Cell) | starred (c : Cell) | pair (a b : Cell) | number (n : Nat)
  | opening | closing | star | «else» | over | see | like | aside | cite | pass | foul
  | blocked | follow | shadow | guard | pairs | «then» | potential | unknown

namespace Word

def keywords : List (ByteArray × Word) := [
  ("like", like), ("else", «else»), ("over", over), ("pairs", pairs), ("see", see),
  ("then", «then»), ("follow", follow), ("shadow", shadow), ("aside", aside), ("cite", cite),
  ("pass", pass), ("foul", foul), ("blocked", blocked), ("guard", guard), ("potential", potential)
].map fun (name, word) => (name.toUTF8, word)

@[inline] def isBlank (byte : UInt8) : Bool := byte == ' '.toUInt8 || byte == '\t'.toUInt8
@[inline] def isDigit (byte : UInt8) : Bool := byte - '0'.toUInt8 < 10
@[inline] def digit (byte : UInt8) : Nat := (byte - '0'.toUInt8).toNat

/-- Reads the cell that starts at `i`, and goes on with it and the index after it. A blank or the
line's ending follows every word, so there is no need to know where it stops. -/
@[inline] def withCell (columns rows : Nat) (bytes : ByteArray) (i : Nat)
    (next : Cell → Nat → Word) : Word :=
  let column := (bytes.get! i - 'a'.toUInt8).toNat
  let first := bytes.get! (i + 1)
  let second := bytes.get! (i + 2)
  let long := isDigit second
  let row := if long then 10 * digit first + digit second else digit first
  if column < columns && isDigit first && first != '0'.toUInt8 && row ≤ rows then
    next ((row - 1) * columns + column) (if long then i + 3 else i + 2)
  else unknown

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

def read (columns rows : Nat) (bytes : ByteArray) (start stop : Nat) : Word :=
  let first := bytes.get! start
  if isDigit first then if first == '0'.toUInt8 then unknown else numeral bytes start stop 0
  else if stop == start + 1 then
    if first == '{'.toUInt8 then opening else if first == '}'.toUInt8 then closing
    else if first == '*'.toUInt8 then star else unknown
  else if isDigit (bytes.get! (start + 1)) then
    withCell columns rows bytes start fun a i =>
      if i == stop then cell a
      else if i + 1 == stop && bytes.get! i == '*'.toUInt8 then starred a
      else withCell columns rows bytes i fun b i => if i == stop then pair a b else unknown
  else keyword bytes start (stop - start) keywords

/-- Puts the words between `start` and `i` before `rest`, from the last. The word at hand ends at
`stop`. -/
def split (columns rows : Nat) (bytes : ByteArray) (start i stop : Nat) (rest : List Word) :
    List Word :=
  if start < i then
    if !isBlank (bytes.get! (i - 1)) then split columns rows bytes start (i - 1) stop rest
    else split columns rows bytes start (i - 1) (i - 1)
      (if i < stop then read columns rows bytes i stop :: rest else rest)
  else if i < stop then read columns rows bytes i stop :: rest else rest

end Word
end Forcewin
