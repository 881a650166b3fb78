import Forcewin

/-! # The command `forcewin-verified` -/

open Forcewin

def usage := "\
Usage: forcewin-verified FILE

Checks a proof of forcewin's with code that is proved right in Lean, and prints what it proves.
The file is plain text, and `-` is standard input. For an outline, or a file that gzip has packed:

  forcewin verify --emit - FILE | forcewin-verified -

Exit codes: 0 valid, 1 invalid, 2 cannot be read"

def openInput (path : String) : IO IO.FS.Stream :=
  if path = "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read

def checkFile (path : String) : IO UInt32 := do
  match ← ((openInput path).toEIO .unread >>= check).toBaseIO with
  | .ok claim =>
    claim.lines.forM IO.println
    IO.println "proved"
    return 0
  | .error (.invalid line cause) =>
    IO.eprintln s!"error: {if path = "-" then "<stdin>" else path}:{line}: the proof is invalid: {cause}"
    return 1
  | .error (.unread error) =>
    IO.eprintln s!"error: cannot read {path}: {error}"
    return 2

def main : List String → IO UInt32
  | ["-h"] | ["--help"] => IO.println usage *> pure 0
  | [path] => checkFile path
  | _ => IO.eprintln usage *> pure 2
