import Command.File

/-!
# `check-certificate FILE...`

Runs `Certificate.check` on each file.
The exit status is 0 if all are valid, 1 if one is not, and 2 if one cannot be checked.
-/

open Caracole

/-- The replay holds eight bytes a cell, which is 13 GB here. -/
def maxRing : Nat := 20000

def describe (rule : Rule) : String :=
  let armies := List.range rule.armies
  String.join <| armies.map fun i =>
    s!"  army {i + 1} leaps {rule.leaps i} and bars the armies {(armies.filter (rule.bars i)).map (· + 1)}\n"

def checkFile (path : String) : IO UInt32 := do
  let text ← (IO.FS.readFile path).toBaseIO
  match (text.mapError toString).bind File.read with
  | .error cause =>
    IO.eprintln s!"{path}: cannot be checked: {cause}. `caracole prove -o` writes a certificate."
    return 2
  | .ok (name, certificate) =>
    if maxRing < certificate.ring then
      IO.eprintln s!"{path}: cannot be checked: this replay stops at ring {maxRing}. Use `caracole verify`."
      return 2
    IO.eprint s!"{name}, read on the plain spiral as:\n{describe certificate.rule}"
    let cells := inside (certificate.ring + 2 * certificate.rule.reach)
    if 10000000 < cells then
      IO.eprintln s!"Replaying {cells / 1000000} million cells, in at least {cells / 125000} MB. This may take minutes."
    match certificate.check with
    | .ok () =>
      IO.println s!"{path}: valid. From ring {certificate.ring} on, the pattern repeats for ever, \
        with period {certificate.period}."
      return 0
    | .error reason =>
      IO.println s!"{path}: invalid: {reason}."
      return 1

def main (paths : List String) : IO UInt32 := do
  if paths.isEmpty || paths.contains "--help" then
    IO.eprintln "Usage: check-certificate FILE...\nChecks certificates with the verified checker."
    return if paths.isEmpty then 2 else 0
  paths.foldlM (fun status path => max status <$> checkFile path) 0
