/-!
# Numbers that depend on t = 0, 1, 2, ...
-/

namespace Caracole

/-- `a + b t + c t²`. Coordinates are linear in t; labels and counts are quadratic. -/
structure Poly where
  a : Int
  b : Int := 0
  c : Int := 0
  deriving DecidableEq, Inhabited

namespace Poly

def eval (p : Poly) (t : Nat) : Int := p.a + p.b * t + p.c * (t * t)

instance : Add Poly := ⟨fun p q => ⟨p.a + q.a, p.b + q.b, p.c + q.c⟩⟩
instance : Sub Poly := ⟨fun p q => ⟨p.a - q.a, p.b - q.b, p.c - q.c⟩⟩
instance : Neg Poly := ⟨fun p => ⟨-p.a, -p.b, -p.c⟩⟩

def plus (p : Poly) (n : Int) : Poly := { p with a := p.a + n }

def times (p : Poly) (n : Int) : Poly := ⟨n * p.a, n * p.b, n * p.c⟩

/-- The square of a linear number. -/
def square (p : Poly) : Poly := ⟨p.a * p.a, 2 * p.a * p.b, p.b * p.b⟩

/-- The number with `start + step * t` in place of t. -/
def along (p : Poly) (start step : Nat) : Poly :=
  ⟨p.a + (p.b + p.c * start) * start, (p.b + 2 * p.c * start) * step, p.c * step * step⟩

/-- Each coefficient divided, rounding down. -/
def over (p : Poly) (n : Int) : Poly := ⟨p.a / n, p.b / n, p.c / n⟩

/-- Whether the remainder on division by `n` is the same for every t. -/
def isEven (p : Poly) (n : Int) : Bool := p.b % n = 0 ∧ p.c % n = 0

def neverNegative (p : Poly) : Bool := 0 ≤ p.a ∧ 0 ≤ p.b ∧ 0 ≤ p.c

def alwaysNegative (p : Poly) : Bool := p.a < 0 ∧ p.b ≤ 0 ∧ p.c ≤ 0

variable (p q : Poly) (n : Int) (t : Nat)

@[simp] theorem eval_mk (a b c : Int) : eval ⟨a, b, c⟩ t = a + b * t + c * (t * t) := rfl

@[simp] theorem eval_add : (p + q).eval t = p.eval t + q.eval t := by
  show eval ⟨_, _, _⟩ t = _
  grind [eval]

@[simp] theorem eval_sub : (p - q).eval t = p.eval t - q.eval t := by
  show eval ⟨_, _, _⟩ t = _
  grind [eval]

@[simp] theorem eval_neg : (-p).eval t = -p.eval t := by
  show eval ⟨_, _, _⟩ t = _
  grind [eval]

@[simp] theorem eval_plus : (p.plus n).eval t = p.eval t + n := by grind [eval, plus]

@[simp] theorem eval_times : (p.times n).eval t = n * p.eval t := by grind [eval, times]

@[simp] theorem eval_along (start step : Nat) : (p.along start step).eval t = p.eval (start + step * t) := by
  simp only [eval, along, Int.natCast_add, Int.natCast_mul]
  grind

variable {p n}

theorem eval_square (linear : p.c = 0) : p.square.eval t = p.eval t * p.eval t := by
  simp only [eval, square, linear]
  grind

theorem eval_over (even : p.isEven n) : p.eval t = n * (p.over n).eval t + p.a % n := by
  simp only [isEven, decide_eq_true_eq] at even
  have a := Int.mul_ediv_add_emod p.a n
  have b := Int.mul_ediv_cancel_of_emod_eq_zero even.1
  have c := Int.mul_ediv_cancel_of_emod_eq_zero even.2
  simp only [eval, over, Int.mul_add, ← Int.mul_assoc n, b, c]
  omega

theorem eval_nonneg (sign : p.neverNegative) : 0 ≤ p.eval t := by
  simp only [neverNegative, decide_eq_true_eq] at sign
  have := Int.mul_nonneg sign.2.1 (Int.natCast_nonneg t)
  have := Int.mul_nonneg sign.2.2 (Int.mul_nonneg (Int.natCast_nonneg t) (Int.natCast_nonneg t))
  unfold eval
  omega

theorem eval_neg_of (sign : p.alwaysNegative) : p.eval t < 0 := by
  simp only [alwaysNegative, decide_eq_true_eq] at sign
  have := Int.mul_nonpos_of_nonpos_of_nonneg sign.2.1 (Int.natCast_nonneg t)
  have := Int.mul_nonpos_of_nonpos_of_nonneg sign.2.2 (Int.mul_nonneg (Int.natCast_nonneg t) (Int.natCast_nonneg t))
  unfold eval
  omega

end Caracole.Poly
