import Caracole.Spiral

/-!
# What a certificate claims
-/

namespace Caracole

/-- A word, written `repeats + growth * t` times over on the ring that lies `t` periods further out. -/
structure Segment where
  word : List (Option Nat)
  repeats : Nat
  growth : Nat

def Segment.spell (segment : Segment) (t : Nat) : List (Option Nat) :=
  (List.replicate (segment.repeats + segment.growth * t) segment.word).flatten

/-- The word that a certificate's letters stand for: `.` is empty, and `1` to `9` and `a` to `w` are the armies. -/
def word (letters : String) : List (Option Nat) := letters.toList.map "123456789abcdefghijklmnopqrstuvw".toList.idxOf?

/-- The cells of one side, in label order, `t` periods further out. -/
def spell (segments : List Segment) (t : Nat) : List (Option Nat) := segments.flatMap (·.spell t)

structure Certificate where
  rule : Rule
  /-- The first ring of the pattern. -/
  ring : Nat
  period : Nat
  /-- How many pieces each army has inside that ring. -/
  counts : List Nat
  /-- Entry `4 * p + s` is side `s` of the rings `ring + p + period * t`. -/
  sides : Array (List Segment)

/-- The army that the pattern puts on a cell, from its first ring on. -/
def Certificate.colour (certificate : Certificate) (cell : Cell) : Option Nat :=
  let out := Caracole.ring cell - certificate.ring
  let segments := certificate.sides.getD (4 * (out % certificate.period) + side cell) []
  (spell segments (out / certificate.period)).getD (position cell) none

/-- How many of the first `n` cells of a board belong to an army. -/
def pieces (board : Cell → Option Nat) (army n : Nat) : Nat :=
  (List.range n).countP fun label => board (spiral label) = some army

/-- The board has the certificate's counts inside its ring, and its pattern on every cell from that ring on. -/
structure Certificate.Describes (certificate : Certificate) (board : Cell → Option Nat) : Prop where
  counts : ∀ army < certificate.rule.armies,
    pieces board army (inside certificate.ring) = certificate.counts.getD army 0
  pattern : ∀ cell, certificate.ring ≤ Caracole.ring cell → board cell = certificate.colour cell

end Caracole
