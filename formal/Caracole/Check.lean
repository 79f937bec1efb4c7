import Caracole.Check.Base
import Caracole.Check.Induction

/-!
# The checker, and why it can be believed

With R the certificate's ring and d the longest leg of a leap:

```
ring:   0 ............... R ....... R + d ....... R + 2d ..............
colour: the replayed record | the pattern (the record agrees up to R + 2d)
obeys:  by one pass over the record  | by the induction, for all periods at once
```

Every cell of this colouring obeys the rule, so it is the real board.
-/

namespace Caracole

/-- The longest leg of any leap, and at least 1. -/
def Rule.reach (rule : Rule) : Nat := rule.offsets.foldr (fun offset most => max (ring offset) most) 1

theorem Rule.reach_bounds (rule : Rule) : 1 ≤ rule.reach ∧ ∀ offset ∈ rule.offsets, ring offset ≤ rule.reach := by
  unfold reach
  induction rule.offsets <;> grind

namespace Certificate

variable (certificate : Certificate)

/-- Whether the record has the pattern on its first `rings` rings. -/
def rimAgrees (record : Record) (rings : Nat) : Bool :=
  (List.range rings).all fun out => (List.range 4).all fun s =>
    readsAs (record.colour certificate.rule.armies) (sideStart (certificate.ring + out) s)
      (spell (certificate.sides.getD (4 * (out % certificate.period) + s) []) (out / certificate.period))

def explain : Patch × Doubt → String
  | (patch, .broken) => s!"the pattern breaks the rule by ring {Caracole.ring (patch.cell 0 0)}"
  | _ => "the pattern is too intricate for the checker, which gave up"

/-- Accepts a certificate, or says why not. -/
def check : Except String Unit := do
  let rule := certificate.rule
  let first := certificate.ring
  ensure (0 < rule.armies ∧ 1 ≤ first ∧ 0 < certificate.period) "the armies, the ring and the period must be at least 1"
  ensure certificate.Fills "the segments of some side do not fill it"
  let marks := certificate.marks
  ensure (certificate.Joins marks) "the counts do not fit the pattern"
  (certificate.induction (certificate.layout marks) (first + rule.reach)).mapError explain
  let outer := inside (first + 2 * rule.reach)
  let record := rule.replay outer
  ensure (certificate.rimAgrees record (2 * rule.reach)) "the real board does not start the pattern on that ring"
  ensure (rule.base record certificate.counts (inside first) (inside (first + rule.reach)) outer)
    "the real board has other counts inside that ring"

variable {certificate}

theorem rimAgrees_sound {record : Record} {rings : Nat} (fills : certificate.Fills) (repeats : 0 < certificate.period)
    (outer : 1 ≤ certificate.ring) (agrees : certificate.rimAgrees record rings) {cell : Cell}
    (far : certificate.ring ≤ Caracole.ring cell) (near : Caracole.ring cell < certificate.ring + rings) :
    certificate.colour cell = record.colour certificate.rule.armies (label cell) := by
  simp only [rimAgrees, List.all_eq_true, List.mem_range] at agrees
  have spells := spells_of_readsAs (agrees (Caracole.ring cell - certificate.ring) (by omega) _ (side_lt cell))
  have := side_lt cell
  have := (facing_side (cell := cell) (by omega)).2
  have := Nat.mod_lt (Caracole.ring cell - certificate.ring) repeats
  have := Nat.mod_add_div (Caracole.ring cell - certificate.ring) certificate.period
  rw [Nat.add_sub_cancel' far] at spells
  rw [label_of_place (by omega), spells _ (by rw [fills.length (by omega), ringOf]; omega)]
  exact (List.getElem_eq_getD none).symm

/-- **Soundness.** If the checker accepts, the real board has the certificate's pattern for ever. -/
theorem check_sound (accepted : certificate.check.isOk) {board : Cell → Option Nat}
    (is_board : certificate.rule.IsBoard board) : certificate.Describes board := by
  have accepted : certificate.check = .ok () := by
    revert accepted; cases certificate.check <;> simp [Except.isOk, Except.toBool]
  simp only [check, bind_ok, ensure_ok, decide_eq_true_eq] at accepted
  obtain ⟨_, ⟨some_army, outer, repeats⟩, _, fills, _, joins, _, induction, _, rim, base⟩ := accepted
  generalize certificate.rule.replay _ = record at rim base
  obtain ⟨some_reach, reaches⟩ := certificate.rule.reach_bounds
  let colour : Colouring := fun n =>
    if n < inside certificate.ring then record.colour certificate.rule.armies n else certificate.colour (spiral n)
  have pattern (cell : Cell) (far : certificate.ring ≤ Caracole.ring cell) :
      colour (label cell) = certificate.colour cell := by
    simp only [colour, label_lt_inside outer, Nat.not_lt.2 far, if_false, spiral_label]
  have same (n : Nat) (near : n < inside (certificate.ring + 2 * certificate.rule.reach)) :
      colour n = record.colour certificate.rule.armies n := by
    by_cases inner : n < inside certificate.ring
    · exact if_pos inner
    · rw [← label_spiral n, label_lt_inside (by omega)] at near inner
      rw [← label_spiral n, pattern _ (by omega), rimAgrees_sound fills repeats outer rim (by omega) near]
  obtain ⟨counts, near_obey⟩ := Rule.base_sound some_army same base
  have counts := counts <| by
    have := inside_succ outer
    have := @inside_mono (certificate.ring + 1) (certificate.ring + 2 * certificate.rule.reach)
    omega
  have far_obey := induction_sound (layout_holds fills joins outer counts pattern) repeats
    (first := certificate.ring + certificate.rule.reach) (by omega)
    (by revert induction; cases certificate.induction _ _ <;> simp [Except.mapError])
  have obeys (cell : Cell) : certificate.rule.Obeys colour cell := by
    by_cases far : certificate.ring + certificate.rule.reach ≤ Caracole.ring cell
    · exact far_obey cell far
    · refine near_obey cell ((label_lt_inside (by omega)).2 (by omega)) fun offset listed => ?_
      have := reaches offset listed
      rw [label_lt_inside (by omega)]
      simp only [Caracole.ring] at *
      omega
  cases certificate.rule.board_unique is_board (Rule.isBoard_of_obeys some_army obeys)
  exact ⟨by simpa only [pieces_eq_count, label_spiral] using counts, pattern⟩

end Caracole.Certificate
