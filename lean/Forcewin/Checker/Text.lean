import Forcewin.Checker.Words

/-! # The lines of a proof, read from a stream -/

namespace Forcewin

inductive Refusal
  /-- The text is no proof of its claim. The cause quotes nothing from it but cells and numbers. -/
  | invalid (line : Nat) (cause : String)
  | unread (error : IO.Error)

abbrev Check := EIO Refusal

/-- The current line is `bytes[start:stop]`, without its ending and the blanks before it. -/
structure Cursor where
  bytes : ByteArray := .empty
  (start stop next number : Nat := 0)

structure Text where
  input : IO.FS.Stream
  cursor : IO.Ref Cursor

namespace Text

def new (input : IO.FS.Stream) : BaseIO Text := return ⟨input, ← IO.mkRef {}⟩

@[inline] def line (text : Text) : Check Nat := return (← text.cursor.get).number

@[noinline] def refuse {α} (text : Text) (cause : String) : Check α := do
  throw (.invalid (max 1 (← text.line)) cause)

/-- Tests a condition, and returns its proof. -/
@[macro_inline] def require (text : Text) (p : Prop) [Decidable p] (cause : String) : Check (PLift p) :=
  if h : p then pure ⟨h⟩ else text.refuse cause

/-- Refuses a file that forcewin has to turn into plain text first. -/
def needsForcewin {α} (kind : String) : Check α :=
  throw (.unread (.userError s!"it is {kind}; pipe it through `forcewin verify --emit - FILE`"))

def longestLine := 4096

/-- The index of the first line feed or byte outside ASCII, from `i` on, or else the size. -/
def scan (bytes : ByteArray) (i : Nat) : Nat :=
  if h : i < bytes.size then
    if bytes[i] == '\n'.toUInt8 || bytes[i] ≥ 128 then i else scan bytes (i + 1)
  else i

def skipBlanks (bytes : ByteArray) (i stop : Nat) : Nat :=
  if i < stop then if Word.isBlank (bytes.get! i) then skipBlanks bytes (i + 1) stop else i else i

/-- Reads on until the bytes hold the longest line with a mark and an ending, or the input ends. -/
def refill (text : Text) (rest : ByteArray) : Check ByteArray := do
  let mut bytes := rest
  while bytes.size < 2 * longestLine do
    let more ← (text.input.read 65536).toEIO .unread
    if more.isEmpty then break
    bytes := bytes ++ more
  return bytes

inductive Found | words | blank | nothing

/-- Moves to the line that starts at `first`. -/
def enter (text : Text) (bytes : ByteArray) (first number : Nat) (betweenProofs : Bool) : Check Found :=
  if first == bytes.size then return .nothing else do
  let marked := (number == 0 || betweenProofs) && Word.spells "\uFEFF".toUTF8 bytes first 3
  let first := if marked then first + 3 else first
  let ending := scan bytes first
  let stop := if first < ending && bytes.get! (ending - 1) == '\r'.toUInt8 then ending - 1 else ending
  let start := skipBlanks bytes first stop
  text.cursor.set ⟨bytes, start, stop, ending + 1, number + 1⟩
  if number == 0 && bytes.get! 0 == 0x1f && bytes.get! 1 == 0x8b then needsForcewin "packed by gzip"
  else if longestLine < stop - first then text.refuse "the line is longer than 4096 bytes"
  else if ending == bytes.size then text.refuse "the proof is cut off: its last line has no ending"
  else if bytes.get! ending != '\n'.toUInt8 then text.refuse "the line is not ASCII text"
  else if start < stop && bytes.get! start != '#'.toUInt8 then return .words else return .blank

def readLine (text : Text) (betweenProofs : Bool) : Check Found := do
  let ⟨bytes, _, _, next, number⟩ ← text.cursor.get
  if next + longestLine + 8 ≤ bytes.size then text.enter bytes next number betweenProofs
  else text.enter (← text.refill (bytes.extract next bytes.size)) 0 number betweenProofs

/-- Moves to the next line that has words, unless the input ends. -/
def advance (text : Text) (betweenProofs := false) : Check Bool := do
  let mut found ← text.readLine betweenProofs
  if found matches .words then return true
  while found matches .blank do found ← text.readLine betweenProofs
  return found matches .words

@[inline] def nextLine (text : Text) : Check Unit := do
  unless ← text.advance do text.refuse "the proof is cut off"

/-- The words of the next line of a body. -/
def nextWords (text : Text) (columns rows : Nat) : Check (List Word) := do
  text.nextLine
  let ⟨bytes, start, stop, _, _⟩ ← text.cursor.get
  return Word.split columns rows bytes start stop #[]

/-- The words of the current line, as they are spelt. -/
def spelt (text : Text) : Check (List String) := do
  let ⟨bytes, start, stop, _, _⟩ ← text.cursor.get
  let chars := (bytes.extract start stop).toList.map fun byte =>
    if Word.isBlank byte then ' ' else Char.ofNat byte.toNat
  return ((String.ofList chars).splitOn " ").filter (· ≠ "")

end Text
end Forcewin
