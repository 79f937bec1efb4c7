/-!
# The game

Armies take turns to put a piece on the lowest cell of the square spiral that is open to them.
This page defines that, and nothing else. Armies, turns and labels are counted from 0.
-/

namespace Caracole

/-- A cell (x, y), with y up. Also a leap from one cell to another. -/
abbrev Cell := Int × Int

/-- The next cell of the spiral: up the east side, left along the north, down the west, and right along the south
until it steps out to the next ring.

```
4 3 2
5 0 1
6 7 8 9
```
-/
@[inline] def next (cell : Cell) : Cell :=
  let (x, y) := cell
  if -x < y ∧ y < x then (x, y + 1)
  else if -y < x ∧ x ≤ y then (x - 1, y)
  else if x < y ∧ y ≤ -x then (x, y - 1)
  else (x + 1, y)

/-- The cell that has a label. -/
def spiral : Nat → Cell
  | 0 => (0, 0)
  | label + 1 => next (spiral label)

structure Rule where
  /-- How many armies there are. Turn `t` belongs to army `t % armies`. -/
  armies : Nat
  /-- The leaps of each army's piece. -/
  leaps : Nat → List Cell
  /-- The matrix: `bars i j` says that army `j` keeps off the cells that army `i` attacks. -/
  bars : Nat → Nat → Bool

/-- A piece of army `i` on the cell `piece` closes `cell` to army `j`: it stands there, or it attacks and bars. -/
abbrev Rule.Closes (rule : Rule) (i j : Nat) (piece cell : Cell) : Prop :=
  piece = cell ∨ rule.bars i j ∧ (cell.1 - piece.1, cell.2 - piece.2) ∈ rule.leaps i

/-- If each turn `s` took the label `play s`, then no earlier piece closes `label` to the army whose `turn` it is. -/
abbrev Rule.IsOpen (rule : Rule) (play : Nat → Nat) (turn label : Nat) : Prop :=
  ∀ s < turn, ¬ rule.Closes (s % rule.armies) (turn % rule.armies) (spiral (play s)) (spiral label)

/-- This turn takes the lowest open label. -/
abbrev Rule.TakesLowest (rule : Rule) (play : Nat → Nat) (turn : Nat) : Prop :=
  rule.IsOpen play turn (play turn) ∧ ∀ label < play turn, ¬ rule.IsOpen play turn label

/-- The whole game. -/
def Rule.IsPlay (rule : Rule) (play : Nat → Nat) : Prop :=
  ∀ turn, rule.TakesLowest play turn

/-- The board that the game leaves: on each cell, the army that ever takes it, or `none`. -/
def Rule.IsBoard (rule : Rule) (board : Cell → Option Nat) : Prop :=
  ∃ play, rule.IsPlay play ∧
    ∀ cell army, board cell = some army ↔ ∃ turn, spiral (play turn) = cell ∧ turn % rule.armies = army

/-- OEIS A392177: black (army 0) and red (army 1) both place knights, and each bars the other. -/
def twoKnights : Rule where
  armies := 2
  leaps _ := [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
  bars i j := i != j

end Caracole
