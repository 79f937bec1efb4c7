import Caracole
import Theorems.TwoKnightsPattern

/-!
# The two knights divide the plane

OEIS A392177, for ever. `board` is the board that the game leaves; there is exactly one.
-/

namespace Caracole.TwoKnights

/-- The counts of one army within radius `2t + start`, doubled as the checker has them. -/
private def doubled (linear constant : Int) (start : Nat) : Poly := Poly.along ⟨2 * constant, 2 * linear, 4⟩ start 2

/-- All that is computed: the checker's run, and some figures of the pattern. -/
theorem computed : pattern.check.isOk ∧ pattern.Fills ∧ pattern.Joins pattern.marks ∧
    (pattern.marks.getD 0 default).counts = [doubled (-53) 4615 4110, doubled (-54) 4937 4110] ∧
    (pattern.marks.getD 4 default).counts = [doubled (-53) 4619 4111, doubled (-54) 4942 4111] ∧
    ∀ index < 8, let side := sides.getD index default
      side.lead + (word side.seam).length + side.tail = 2 * (4111 + index / 4) ∧
      3856 + index / 4 ≤ side.lead ∧ 3857 + index / 4 ≤ side.tail ∧
      side.first = (if index % 4 = 1 ∨ index % 4 = 2 then red else black) ∧
      side.last = (if index % 4 = 0 ∨ index % 4 = 1 then red else black) := by
  native_decide

variable {board : Cell → Option Nat} (is_board : twoKnights.IsBoard board)
include is_board

/-- **Every cell** from ring 4,111 on has the colour that the pattern gives it. -/
theorem every_cell (cell : Cell) (far : 4111 ≤ ring cell) : board cell = pattern.colour cell :=
  (Certificate.check_sound computed.1 is_board).pattern cell far

/-- **The half planes.** Away from the seams along the axes, the upper half is red and the lower half is black. -/
theorem half_planes (x y : Int) (far : 4111 ≤ ring (x, y)) (off_axes : 254 < x.natAbs ∧ 254 < y.natAbs) :
    board (x, y) = some (if 0 < y then red else black) := by
  have its_side := side_lt (x, y)
  obtain ⟨turned, fits⟩ := facing_side (cell := (x, y)) (by omega)
  obtain ⟨phase, t, phases, its_ring⟩ : ∃ phase t, phase < 2 ∧ ring (x, y) = 4111 + phase + 2 * t :=
    ⟨(ring (x, y) + 1) % 2, (ring (x, y) + 1) / 2 - 2056, by omega, by omega⟩
  have listed : 4 * phase + side (x, y) < 8 := by omega
  obtain ⟨fills, lead, tail, first, last⟩ := computed.2.2.2.2.2 _ listed
  have segments (index : Nat) (listed : index < 8) :
    pattern.sides.getD index [] = (sides.getD index default).segments := by
    simp [pattern, Array.getD, show sides.size = 8 from rfl, listed]
  rw [every_cell is_board _ far, pattern.colour_eq phases its_ring, segments _ listed]
  generalize sides.getD _ default = it at fills lead tail first last ⊢
  simp only [Side.segments, spell, Segment.spell, List.flatMap_cons, List.flatMap_nil, List.flatten_replicate_singleton,
    Nat.zero_mul, Nat.add_zero, List.replicate_one, List.flatten_singleton, List.append_nil, List.getD_eq_getElem?_getD]
  generalize word it.seam = seam, position (x, y) = p, ring (x, y) = r at *
  by_cases early : p < r
  · rw [List.getElem?_append_left, List.getElem?_replicate_of_lt, first, Option.getD_some]
    all_goals
      rcases four_sides its_side with is | is | is | is <;>
        simp only [is, facing, Prod.mk.injEq, List.length_replicate] at * <;>
        first | omega | (split <;> split <;> first | rfl | omega)
  · rw [List.getElem?_append_right, List.getElem?_append_right, List.getElem?_replicate_of_lt, last, Option.getD_some]
    all_goals
      rcases four_sides its_side with is | is | is | is <;>
        simp only [is, facing, Prod.mk.injEq, List.length_replicate] at * <;>
        first | omega | (split <;> split <;> first | rfl | omega)

private theorem pieces_at (t index : Nat) (listed : index ≤ 8) {army : Nat} (plays : army < 2) :
    2 * (pieces board army (sideStart (4111 + index / 4 + 2 * t) (index % 4)) : Int) =
      ((pattern.marks.getD index default).counts.getD army default).eval t := by
  have describes := Certificate.check_sound computed.1 is_board
  have marks := Certificate.marks_hold (colour := fun n => board (spiral n)) computed.2.1 computed.2.2.1 (by decide)
    (by simpa only [pieces_eq_count] using describes.counts) (by simpa only [spiral_label] using describes.pattern)
  rw [(marks t index listed).counts army plays, pieces_eq_count]
  rfl

/-- **The counts.** The first (2R + 1)² labels are the cells within radius R. -/
theorem counts (R : Nat) (far : 4111 ≤ R) :
    (pieces board black ((2 * R + 1) ^ 2) : Int) = 2 * R ^ 2 - 53 * R + (if R % 2 = 0 then 4615 else 4619) ∧
    (pieces board red ((2 * R + 1) ^ 2) : Int) = 2 * R ^ 2 - 54 * R + (if R % 2 = 0 then 4937 else 4942) := by
  have within (t index : Nat) (next : 4111 + index / 4 + 2 * t = R + 1) (east : index % 4 = 0) :
      sideStart (4111 + index / 4 + 2 * t) (index % 4) = (2 * R + 1) ^ 2 := by
    rw [next, east, sideStart, inside, Nat.pow_two]
    rfl
  have square : (R : Int) ^ 2 = R * R := by grind
  by_cases even : R % 2 = 0
  · have found := @pieces_at _ is_board ((R - 4110) / 2) 0 (by omega)
    rw [within _ _ (by omega) rfl, computed.2.2.2.1] at found
    have first := @found black (by decide)
    have second := @found red (by decide)
    simp only [black, red, List.getD_cons_zero, List.getD_cons_succ, doubled, Poly.eval_along,
      show 4110 + 2 * ((R - 4110) / 2) = R by omega, Poly.eval_mk] at first second ⊢
    omega
  · have found := @pieces_at _ is_board ((R - 4111) / 2) 4 (by omega)
    rw [within _ _ (by omega) rfl, computed.2.2.2.2.1] at found
    have first := @found black (by decide)
    have second := @found red (by decide)
    simp only [black, red, List.getD_cons_zero, List.getD_cons_succ, doubled, Poly.eval_along,
      show 4111 + 2 * ((R - 4111) / 2) = R by omega, Poly.eval_mk] at first second ⊢
    omega

/-- **The density** of each army is 1/2: its share of the first n cells ends up within 1/(2m) of that, for any m. -/
theorem density (army : Nat) (plays : army = black ∨ army = red) (m : Nat) :
    ∃ start, ∀ n, start ≤ n → m * (2 * (pieces board army n : Int) - n).natAbs < n := by
  refine ⟨inside (4112 + 40 * m), fun n late => ?_⟩
  have ring_iff (r : Nat) := @label_lt_inside (spiral n) (r + 1) (by omega)
  simp only [label_spiral] at ring_iff
  have far := mt (ring_iff (4111 + 40 * m)).2 (by rw [Nat.add_right_comm]; exact Nat.not_lt.2 late)
  obtain ⟨R, its_ring⟩ : ∃ R, ring (spiral n) = R + 1 := ⟨ring (spiral n) - 1, by omega⟩
  have square (R : Nat) : inside (R + 1) = (2 * R + 1) ^ 2 := by rw [Nat.pow_two]; rfl
  have low : (2 * R + 1) ^ 2 ≤ n := Nat.le_of_not_lt fun less => by have := (ring_iff R).1 (square R ▸ less); omega
  have high : n < (2 * (R + 1) + 1) ^ 2 := square _ ▸ (ring_iff (R + 1)).2 (by omega)
  have fewer := count_mono (colour := fun n => board (spiral n)) (army := army) low
  have more := count_mono (colour := fun n => board (spiral n)) (army := army) (Nat.le_of_lt high)
  simp only [← pieces_eq_count] at fewer more
  have inner := counts is_board R (by omega)
  have outer := counts is_board (R + 1) (by omega)
  have : (2 * R + 1) ^ 2 = 4 * (R * R) + 4 * R + 1 ∧ (2 * (R + 1) + 1) ^ 2 = 4 * (R * R) + 12 * R + 9 ∧
      (R : Int) ^ 2 = (R * R : Nat) ∧ ((R + 1 : Nat) : Int) ^ 2 = (R * R : Nat) + 2 * R + 1 := by
    refine ⟨?_, ?_, ?_, ?_⟩ <;> grind
  have close : (2 * (pieces board army n : Int) - n).natAbs ≤ 160 * R := by rcases plays with rfl | rfl <;> omega
  calc m * (2 * (pieces board army n : Int) - n).natAbs
    _ ≤ m * (160 * R) := Nat.mul_le_mul_left m close
    _ = 4 * (40 * m * R) := by grind
    _ ≤ 4 * (R * R) := Nat.mul_le_mul_left 4 (Nat.mul_le_mul_right R (by omega))
    _ < n := by omega

end Caracole.TwoKnights
