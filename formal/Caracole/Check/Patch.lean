import Caracole.Game
import Caracole.Check.Poly

/-!
# Infinitely many cells at once

A patch is a row of evenly spaced cells for each t = 0, 1, 2, ... When a question has no single answer on a patch, the
checker splits it. Every split covers the patch, so the choice of split needs no proof.
-/

namespace Caracole

/-- For each t, the cells `(x, y) + i * step` with `0 ≤ i < cells`. -/
structure Patch where
  x : Poly
  y : Poly
  step : Cell
  cells : Poly

def Patch.cell (patch : Patch) (t i : Nat) : Cell :=
  (patch.x.eval t + i * patch.step.1, patch.y.eval t + i * patch.step.2)

def Patch.All (patch : Patch) (holds : Cell → Prop) : Prop :=
  ∀ t i : Nat, i < patch.cells.eval t → holds (patch.cell t i)

/-- Why a patch was not accepted whole. -/
inductive Doubt
  /-- A sign is settled only from this t on. -/
  | early (periods : Nat)
  /-- A remainder depends on t modulo this number. -/
  | uneven (classes : Nat)
  /-- Something changes after so many cells. -/
  | change (cells : Poly)
  /-- The cells look alike only at this distance. -/
  | texture (width : Nat)
  /-- The first cell fails, for every t. -/
  | broken
  | tooIntricate

namespace Doubt

/-- A t from which the sign of a number is settled. -/
def ofSign (number : Poly) : Doubt := Id.run do
  let isSettled (t : Nat) := (number.along t 1).neverNegative || (number.along t 1).alwaysNegative
  let mut high := 1
  for _ in [:24] do
    if isSettled high then return early high
    high := 2 * high
  return tooIntricate

/-- The classes of t on which a number has one remainder. -/
def ofRemainder (number : Poly) (divisor : Nat) : Doubt := uneven (max 2 (divisor / Int.gcd number.b divisor))

/-- Where `first + i * gain`, which falls, becomes negative. -/
def ofFall (first : Poly) (gain : Int) : Doubt :=
  if first.isEven (-gain) then change ((first.over (-gain)).plus 1) else ofRemainder first gain.natAbs

end Doubt

/-- Checks that `first + i * gain` is never negative for `i < cells`. It is enough to look at both ends. -/
def throughout (first : Poly) (gain : Int) (cells : Poly) : Except Doubt Unit :=
  if first.neverNegative then
    if 0 ≤ gain then .ok () else
    let last := first + (cells.plus (-1)).times gain
    if last.neverNegative then .ok () else .error (if last.alwaysNegative then .ofFall first gain else .ofSign last)
  else .error (if first.alwaysNegative then .broken else .ofSign first)

theorem throughout_sound {first cells : Poly} {gain : Int} {done : Unit}
    (accepted : throughout first gain cells = .ok done)
    {t i : Nat} (within : i < cells.eval t) : 0 ≤ first.eval t + i * gain := by
  unfold throughout at accepted
  split at accepted
  case isFalse => cases accepted
  next start =>
  have := Poly.eval_nonneg t start
  by_cases rises : 0 ≤ gain
  · have := Int.mul_nonneg (Int.natCast_nonneg i) rises
    omega
  · simp only [rises, if_false] at accepted
    split at accepted
    case isFalse => cases accepted
    next finish =>
    have last := Poly.eval_nonneg t finish
    have := Int.mul_le_mul_of_nonpos_right (a := cells.eval t + -1) (b := i) (c := gain) (by omega) (by omega)
    simp only [Poly.eval_add, Poly.eval_times, Poly.eval_plus, Int.mul_comm gain] at last
    omega

namespace Patch

variable (patch : Patch)

/-- The patch for t = start, start + step, ... -/
def along (start step : Nat) : Patch :=
  { patch with x := patch.x.along start step, y := patch.y.along start step, cells := patch.cells.along start step }

def classes (modulus : Nat) : List Patch := (List.range modulus).map (patch.along · modulus)

/-- Without its first cells. -/
def drop (cells : Poly) : Patch :=
  { patch with
    x := patch.x + cells.times patch.step.1, y := patch.y + cells.times patch.step.2, cells := patch.cells - cells }

/-- Every `width`-th cell, from the cell `phase` on. -/
def every (width phase : Nat) : Patch :=
  { patch.drop ⟨phase, 0, 0⟩ with
    step := (width * patch.step.1, width * patch.step.2), cells := (patch.cells.plus (width - 1 - phase)).over width }

/-- Smaller patches that cover this one. The far rings come first, so that a false pattern fails soon. -/
def split : Doubt → Option (List Patch)
  | .early periods => some (patch.along periods 1 :: (List.range periods).map (patch.along · 0))
  | .uneven modulus => some (patch.classes (modulus - 1 + 1))
  | .change cells => some [{ patch with cells }, patch.drop cells]
  | .texture width =>
    let width := width - 1 + 1
    if patch.cells.isEven width then some ((List.range width).map (patch.every width))
    else some (patch.classes (width / Int.gcd patch.cells.b width - 1 + 1))
  | .broken | .tooIntricate => none

/-- A single cell has no direction, so it may lie on any side and in any word. -/
def tidy : Patch := if patch.cells = ⟨1, 0, 0⟩ then { patch with step := (0, 0) } else patch

variable {patch} {holds : Cell → Prop}

theorem All.of_tidy (all : patch.tidy.All holds) : patch.All holds := by
  unfold tidy at all
  split at all
  case isFalse => exact all
  next single =>
  intro t i within
  obtain rfl : i = 0 := by simp [single] at within; omega
  simpa [cell] using all t 0 within

theorem All.of_along {start step : Nat} (all : (patch.along start step).All holds) (t i : Nat)
    (within : i < patch.cells.eval (start + step * t)) : holds (patch.cell (start + step * t) i) := by
  simpa [along, cell] using all t i (by simpa [along] using within)

theorem All.of_classes {modulus : Nat} (all : ∀ part ∈ patch.classes (modulus + 1), part.All holds) :
    patch.All holds := by
  intro t
  have := (all _ (List.mem_map_of_mem (List.mem_range.2 (Nat.mod_lt t modulus.succ_pos)))).of_along (t / (modulus + 1))
  rwa [Nat.mod_add_div] at this

theorem All.of_every {width : Nat} (some_width : 0 < width) (even : patch.cells.isEven width)
    (all : ∀ phase < width, (patch.every width phase).All holds) : patch.All holds := by
  intro t i within
  have parts : (width : Int) * (i / width : Nat) + (i % width : Nat) = i := by exact_mod_cast Nat.div_add_mod i width
  have found := all _ (Nat.mod_lt i some_width) t (i / width)
  generalize i / width = index, i % width = phase at *
  have divided := Poly.eval_over (p := patch.cells.plus (width - 1 - phase)) (n := width) t even
  have := Int.emod_lt_of_pos (patch.cells.plus (width - 1 - phase)).a (b := width) (by omega)
  have same : (patch.every width phase).cell t index = patch.cell t i := by
    simp only [cell, every, drop, ← parts, Poly.eval_add, Poly.eval_times, Poly.eval_mk]
    grind
  refine same ▸ found (Int.lt_of_mul_lt_mul_left (a := width) ?_ (by omega))
  simp only [Poly.eval_plus, every] at *
  omega

theorem All.of_split {doubt : Doubt} {parts : List Patch} (splits : patch.split doubt = some parts)
    (all : ∀ part ∈ parts, part.All holds) : patch.All holds := by
  cases doubt with
  | early periods =>
    cases splits
    intro t
    by_cases early : t < periods
    · exact (all _ (.tail _ (List.mem_map_of_mem (List.mem_range.2 early)))).of_along (start := t) (step := 0) 0
    · have := (all _ (.head _)).of_along (t - periods)
      rwa [show periods + 1 * (t - periods) = t by omega] at this
  | uneven modulus => cases splits; exact .of_classes all
  | change cells =>
    cases splits
    intro t i within
    by_cases before : i < cells.eval t
    · exact all _ (.head _) t i before
    · obtain ⟨more, rest⟩ : ∃ more : Nat, (i : Int) = cells.eval t + more := ⟨(i - cells.eval t).toNat, by omega⟩
      have same : (patch.drop cells).cell t more = patch.cell t i := by
        simp only [cell, drop, rest, Poly.eval_add, Poly.eval_times]
        grind
      exact same ▸ all _ (.tail _ (.head _)) t more (by simp only [drop, Poly.eval_sub]; omega)
  | texture width =>
    simp only [split] at splits
    split at splits <;> cases splits
    · exact .of_every (Nat.succ_pos _) ‹_› fun phase less => all _ (List.mem_map_of_mem (List.mem_range.2 less))
    · exact .of_classes all
  | broken => cases splits
  | tooIntricate => cases splits

end Patch

/-- Tries `attempt` on each patch, and splits those that it doubts. The error is the patch where that ends. -/
def coverBy (attempt : Patch → Except Doubt Unit) : (fuel : Nat) → List Patch → Except (Patch × Doubt) Unit
  | _, [] => .ok ()
  | 0, patch :: _ => .error (patch, .tooIntricate)
  | fuel + 1, patch :: rest =>
    if (patch.cells.plus (-1)).alwaysNegative then coverBy attempt fuel rest else
    match attempt patch.tidy with
    | .ok _ => coverBy attempt fuel rest
    | .error doubt =>
      match patch.split doubt with
      | some parts => coverBy attempt fuel (parts ++ rest)
      | none => .error (patch, doubt)

theorem coverBy_sound {attempt : Patch → Except Doubt Unit} {holds : Cell → Prop}
    (sound : ∀ patch, attempt patch = .ok () → patch.All holds) {fuel : Nat} {patches : List Patch}
    (accepted : coverBy attempt fuel patches = .ok ()) : ∀ patch ∈ patches, patch.All holds := by
  fun_induction coverBy attempt fuel patches with
  | case1 => simp
  | case2 => cases accepted
  | case3 _ patch _ empty earlier =>
    refine List.forall_mem_cons.2 ⟨fun t i within => ?_, earlier accepted⟩
    have := Poly.eval_neg_of t empty
    simp only [Poly.eval_plus] at this
    omega
  | case4 _ _ _ _ _ passes earlier => exact List.forall_mem_cons.2 ⟨(sound _ passes).of_tidy, earlier accepted⟩
  | case5 _ _ _ _ _ _ _ splits earlier =>
    have all := List.forall_mem_append.1 (earlier accepted)
    exact List.forall_mem_cons.2 ⟨.of_split splits all.1, all.2⟩
  | case6 => cases accepted

end Caracole
