import Caracole.Game

/-!
# Rings, sides and labels

The spiral visits every cell once, and a formula gives each cell's label.
-/

namespace Caracole

/-- The ring of a cell: max(|x|, |y|). -/
def ring (cell : Cell) : Nat := max cell.1.natAbs cell.2.natAbs

/-- The side of its ring that a cell lies on: 0 east, 1 north, 2 west, 3 south.
A side starts just after a corner and ends on the next. -/
def side (cell : Cell) : Nat :=
  let (x, y) := cell
  if -x < y ∧ y ≤ x then 0 else if -y ≤ x ∧ x < y then 1 else if x ≤ y ∧ y < -x then 2 else 3

/-- Turns the plane so that this side faces east. -/
@[inline] def facing {α : Type} [Neg α] (side : Nat) (cell : α × α) : α × α :=
  match side with
  | 0 => cell
  | 1 => (cell.2, -cell.1)
  | 2 => (-cell.1, -cell.2)
  | _ => (-cell.2, cell.1)

/-- How many cells of its side come before a cell. -/
def position (cell : Cell) : Nat :=
  let (x, y) := facing (side cell) cell
  (x + y - 1).toNat

/-- How many cells lie inside a ring, from ring 1 on. It is also the ring's first label. -/
def inside (ring : Nat) : Nat := (2 * ring - 1) * (2 * ring - 1)

/-- The first label of one side of a ring. -/
def sideStart (ring side : Nat) : Nat := inside ring + 2 * ring * side

@[inline] def formula (x y : Int) : Int :=
  if 0 < x + y then
    if y ≤ x then 4 * (x * x) - 3 * x + y else 4 * (y * y) - y - x
  else
    if x < y then 4 * (x * x) - x - y else 4 * (y * y) - 3 * y + x

/-- The label of a cell. -/
@[inline] def label (cell : Cell) : Nat := (formula cell.1 cell.2).toNat

theorem abs_le_square (x : Int) : x ≤ x * x ∧ -x ≤ x * x := by
  have := Nat.le_mul_self x.natAbs
  have := Int.natAbs_mul_self (a := x)
  omega

theorem label_eq (cell : Cell) : (label cell : Int) = formula cell.1 cell.2 := by
  have := abs_le_square cell.1
  have := abs_le_square cell.2
  unfold label formula
  omega

/-- Near the corners the squares of x and y are related linearly, which is all that `omega` can use. -/
private theorem squares_near (x y : Int) :
    (y = x ∨ y = -x → y * y = x * x) ∧ (y = x + 1 → y * y = x * x + 2 * x + 1) ∧
      (y = x - 1 ∨ y = 1 - x → y * y = x * x - 2 * x + 1) := by
  refine ⟨?_, ?_, ?_⟩ <;> grind

theorem label_next (cell : Cell) : label (next cell) = label cell + 1 := by
  suffices (label (next cell) : Int) = label cell + 1 by omega
  obtain ⟨x, y⟩ := cell
  simp only [label_eq, next]
  (repeat' split) <;> simp only [formula, Int.add_mul, Int.mul_add, Int.sub_mul, Int.mul_sub] <;>
    (repeat' split) <;> first | omega | (have := squares_near x y; omega)

@[simp] theorem label_spiral (n : Nat) : label (spiral n) = n := by
  induction n with
  | zero => rfl
  | succ n earlier => rw [spiral, label_next, earlier]

theorem exists_previous (cell : Cell) : cell = (0, 0) ∨ ∃ previous, next previous = cell := by
  obtain ⟨x, y⟩ := cell
  have : (x, y) = (0, 0) ∨ next (x, y - 1) = (x, y) ∨ next (x + 1, y) = (x, y) ∨
      next (x, y + 1) = (x, y) ∨ next (x - 1, y) = (x, y) := by
    simp only [next]
    grind (splits := 40)
  rcases this with found | found | found | found | found
  · exact .inl found
  all_goals exact .inr ⟨_, found⟩

@[simp] theorem spiral_label (cell : Cell) : spiral (label cell) = cell := by
  generalize is_label : label cell = n
  induction n using Nat.strongRecOn generalizing cell with | _ n earlier
  subst is_label
  rcases exists_previous cell with rfl | ⟨previous, rfl⟩
  · rfl
  · rw [label_next, spiral, earlier _ (by simp [label_next]) previous rfl]

theorem spiral_injective {m n : Nat} (same : spiral m = spiral n) : m = n := by
  simpa using congrArg label same

theorem four_sides {s : Nat} (is_side : s < 4) : s = 0 ∨ s = 1 ∨ s = 2 ∨ s = 3 := by omega

theorem side_lt (cell : Cell) : side cell < 4 := by
  unfold side
  grind

/-- The label of a cell that lies on the east side once the plane is turned. -/
theorem label_facing {s : Nat} {cell : Cell} {x y : Int} (is_side : s < 4) (turned : facing s cell = (x, y))
    (low : -x < y) (high : y ≤ x) : (label cell : Int) = 4 * (x * x) + (2 * s - 3) * x + y := by
  obtain ⟨u, v⟩ := cell
  have near : u = v ∨ u = -v ∨ (u ≠ v ∧ u ≠ -v) := by omega
  rcases four_sides is_side with rfl | rfl | rfl | rfl <;> cases turned <;>
    rcases near with rfl | rfl | _ <;> simp only [label_eq, formula] <;> grind

theorem inside_eq {r : Nat} (outer : 1 ≤ r) : (inside r : Int) = 4 * (r * r) - 4 * r + 1 := by
  have : ((2 * r - 1 : Nat) : Int) = 2 * r - 1 := by omega
  rw [inside, Int.natCast_mul, this]
  grind

theorem inside_succ {r : Nat} (outer : 1 ≤ r) : inside (r + 1) = inside r + 8 * r := by
  have := inside_eq outer
  have := inside_eq (Nat.le_add_left 1 r)
  grind

theorem inside_mono {r s : Nat} (order : r ≤ s) : inside r ≤ inside s :=
  Nat.mul_le_mul (by omega) (by omega)

theorem facing_side {cell : Cell} (outer : 1 ≤ ring cell) :
    facing (side cell) cell = ((ring cell : Int), (position cell : Int) - ring cell + 1) ∧
      position cell < 2 * ring cell := by
  obtain ⟨x, y⟩ := cell
  simp only [position, side, ring] at *
  (repeat' split) <;> simp only [facing, Prod.mk.injEq] <;> omega

/-- Ring, side and position give the label. -/
theorem label_of_place {cell : Cell} (outer : 1 ≤ ring cell) :
    label cell = sideStart (ring cell) (side cell) + position cell := by
  obtain ⟨turned, fits⟩ := facing_side outer
  have := label_facing (side_lt cell) turned (by omega) (by omega)
  have := inside_eq outer
  unfold sideStart
  grind

/-- Every ring, side and position has its cell. -/
theorem exists_cell {r s p : Nat} (is_side : s < 4) (fits : p < 2 * r) :
    ∃ cell, ring cell = r ∧ side cell = s ∧ position cell = p := by
  have found (x y : Int) (turned : facing s (x, y) = ((r : Int), (p : Int) - r + 1)) :
      ring (x, y) = r ∧ side (x, y) = s ∧ position (x, y) = p := by
    have : ring (x, y) = r ∧ side (x, y) = s := by
      rcases four_sides is_side with rfl | rfl | rfl | rfl <;>
        simp only [facing, Prod.mk.injEq, ring, side] at * <;> refine ⟨by omega, ?_⟩ <;> (repeat' split) <;> omega
    refine ⟨this.1, this.2, ?_⟩
    simp only [position, this.2, turned]
    omega
  rcases four_sides is_side with rfl | rfl | rfl | rfl
  · exact ⟨_, found r (p - r + 1) rfl⟩
  · exact ⟨_, found (-(p - r + 1)) r (by simp [facing])⟩
  · exact ⟨_, found (-r) (-(p - r + 1)) (by simp [facing])⟩
  · exact ⟨_, found (p - r + 1) (-r) (by simp [facing])⟩

theorem label_lt_inside {cell : Cell} {r : Nat} (outer : 1 ≤ r) : label cell < inside r ↔ ring cell < r := by
  by_cases centre : ring cell = 0
  · have : cell = (0, 0) := by ext <;> simp only [ring] at centre <;> simp <;> omega
    have : label cell = 0 := by rw [this]; rfl
    have : 1 ≤ inside r := inside_mono outer
    omega
  · have own : 1 ≤ ring cell := by omega
    have := label_of_place own
    have := (facing_side own).2
    have := inside_succ own
    have := @inside_mono r (ring cell)
    have := @inside_mono (ring cell + 1) r
    have := Nat.mul_le_mul_left (2 * ring cell) (Nat.le_of_lt_succ (side_lt cell))
    unfold sideStart at *
    omega

end Caracole
