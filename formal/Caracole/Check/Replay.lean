import Caracole.Spiral

/-!
# Playing the opening

Nothing is proved of this replay, and nothing needs to be: `Base` checks its record cell by cell.
-/

namespace Caracole

/-- For each label: `2 * turn + 1` if that turn took it, or else twice the set of armies that it is closed to. -/
abbrev Record := Array Nat

@[inline] def Record.isTaken (record : Record) (n : Nat) : Bool := record.getD n 0 % 2 == 1

@[inline] def Record.turn (record : Record) (n : Nat) : Nat := record.getD n 0 / 2

namespace Replay

structure Army where
  leaps : List Cell
  /-- Its own bit in a record, and the bits of the armies that it bars. -/
  bit : Nat
  bars : Nat
  /-- Its cursor, as a label and as a cell. -/
  label : Nat := 0
  x : Int := 0
  y : Int := 0
  deriving Inhabited

@[inline] def write (record : Record) (n : Nat) (change : Nat → Nat) : Record :=
  let record := if n < record.size then record else record ++ Array.replicate (n + 1024 - record.size) 0
  record.setIfInBounds n (change (record.getD n 0))

def seek (record : @& Record) (army : Army) : (fuel n : Nat) → (x y : Int) → Army
  | 0, _, _, _ => army
  | fuel + 1, n, x, y =>
    if record.getD n 0 &&& (army.bit + 1) == 0 then { army with label := n, x, y }
    else seek record army fuel (n + 1) (next (x, y)).1 (next (x, y)).2

def attack (record : Record) (bars : Nat) (x y : Int) : @& List Cell → Record
  | [] => record
  | leap :: rest =>
    let close (old : Nat) := if old % 2 == 1 then old else old ||| bars
    attack (write record (label (x + leap.1, y + leap.2)) close) bars x y rest

/-- Plays until no army is `behind` the label `stop`. -/
def play (stop : Nat) : (fuel turn behind : Nat) → Array Army → Record → Record
  | 0, _, _, _, record | _, _, 0, _, record => record
  | fuel + 1, turn, behind, armies, record =>
    let number := turn % armies.size
    let old := armies[number]!
    let army := seek record old (record.size + 1) old.label old.x old.y
    let behind := if old.label < stop && stop ≤ army.label then behind - 1 else behind
    let record := attack (write record army.label fun _ => 2 * turn + 1) army.bars army.x army.y army.leaps
    play stop fuel (turn + 1) behind (armies.setIfInBounds number army) record

end Replay

/-- Plays from the empty board until every army has passed the labels below `stop`. -/
def Rule.replay (rule : Rule) (stop : Nat) : Record :=
  let bit (army : Nat) := 2 <<< army
  let armies := (Array.range rule.armies).map fun army : Nat =>
    { leaps := rule.leaps army, bit := bit army,
      bars := (((List.range rule.armies).filter (rule.bars army)).map bit).sum }
  Replay.play stop (rule.armies * (stop + 1)) 0 rule.armies armies (Array.replicate (stop + stop / 64) 0)

end Caracole
