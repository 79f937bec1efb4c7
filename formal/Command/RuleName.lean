import Caracole

/-!
# Reading a canonical name

The soundness theorem starts from a `Rule`. This reading is not proved, so the command prints the rule that it got.
-/

namespace Caracole.RuleName

def named : List (String × List Cell) :=
  [("wazir", [(0, 1)]), ("ferz", [(1, 1)]), ("dabbaba", [(0, 2)]), ("knight", [(1, 2)]), ("alfil", [(2, 2)]),
    ("threeleaper", [(0, 3)]), ("camel", [(1, 3)]), ("zebra", [(2, 3)]), ("tripper", [(3, 3)]),
    ("fourleaper", [(0, 4)]), ("giraffe", [(1, 4)]), ("stag", [(2, 4)]), ("antelope", [(3, 4)]),
    ("commuter", [(4, 4)]), ("king", [(0, 1), (1, 1)])]

def reflections (leap : Cell) : List Cell := (List.range 4).flatMap fun s => [facing s leap, facing s leap.swap]

/-- `1.2`, or `1.2x3` for that leap taken up to three times. -/
def multiples (text : String) : Option (List Cell) := do
  let (step, times) ← match text.splitOn "x" with
    | [step] => some (step, 1)
    | [step, times] => times.toNat?.map (step, ·)
    | _ => none
  let [dx, dy] ← (step.splitOn ".").mapM (·.toInt?) | none
  guard (1 ≤ times ∧ 1 ≤ ring (dx, dy) ∧ times * ring (dx, dy) ≤ 1024)
  return (List.range' 1 times).map fun (n : Nat) => (n * dx, n * dy)

/-- Names and leaps joined by `+`. A leap that starts with `to` goes one way only. -/
def piece (text : String) : Except String (List Cell) := do
  let part (text : String) : Except String (List Cell) :=
    let leaps := match text.dropPrefix? "to" with
      | some leap => multiples leap.copy
      | none => (named.lookup text <|> multiples text).map (List.flatMap reflections)
    leaps.elim (.error s!"{text.quote} is not a leaper's canonical name; this checker covers leapers only") .ok
  return (← (text.splitOn "+").mapM part).flatten.eraseDups

def matrix (armies : Nat) (text : String) : Except String (Nat → Nat → Bool) := do
  let rows := (text.splitOn ",").map (·.toList)
  ensure (rows.length = armies && rows.all fun row => row.length = armies && row.all fun digit =>
    digit = '0' || digit = '1')
    s!"bars needs {armies} groups of {armies} digits, each 0 or 1"
  return fun i j => (rows.getD i []).getD j '0' = '1'

/-- A turned or mirrored spiral becomes the plain one, with the leaps turned back instead. -/
def read (name : String) : Except String Rule := do
  let "rule" :: names :: fields := name.splitOn ":" | throw s!"{name.quote} is not a canonical name"
  let pieces ← (names.splitOn ",").mapM piece
  let mut bars (i j : Nat) := i != j || pieces.length == 1
  let mut quarters := 0
  let mut mirror := false
  for field in fields do
    match field.splitOn "=" with
    | ["bars", rows] => bars ← matrix pieces.length rows
    | ["rotate", "90"] => quarters := 1
    | ["rotate", "180"] => quarters := 2
    | ["rotate", "270"] => quarters := 3
    | ["mirror"] => mirror := true
    | ["first", _] => pure ()
    | _ => throw s!"this checker covers armies that take plain turns on the square spiral, and not {field.quote}"
  let plain (leap : Cell) : Cell := let (x, y) := facing quarters leap; (x, if mirror then -y else y)
  let leaps := pieces.map (·.map plain)
  return { armies := pieces.length, leaps := (leaps.getD · []), bars }

end Caracole.RuleName
