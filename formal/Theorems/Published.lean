import Caracole

/-!
# The definition gives the published terms

The terms are those of OEIS A392177 and A392178, by N. J. A. Sloane from Jonas Karlsson.
-/

namespace Caracole.Published

def A392177 : List Nat :=
  [0, 2, 5, 9, 11, 15, 20, 21, 30, 31, 36, 40, 42, 47, 48, 50, 56, 61, 65, 67, 69, 70, 71, 75, 76, 81, 83, 85, 87, 89,
    93, 99, 109, 110, 111, 112, 116, 117, 126, 132, 133, 138, 144, 148, 150, 152, 154, 156, 161, 162, 176, 180, 182,
    187, 193, 197, 199, 201, 203, 205]

def A392178 : List Nat :=
  [1, 3, 4, 6, 10, 12, 24, 25, 34, 35, 37, 41, 44, 49, 55, 57, 58, 63, 64, 66, 68, 72, 78, 82, 84, 86, 88, 90, 95, 96,
    114, 115, 120, 121, 127, 136, 137, 139, 141, 142, 143, 145, 147, 149, 155, 164, 167, 169, 171, 175, 181, 184, 189,
    190, 195, 196, 198, 200, 202, 204]

def opening (turn : Nat) : Nat := (if turn % 2 = 0 then A392177 else A392178).getD (turn / 2) 0

local instance (rule : Rule) (play : Nat → Nat) (turn label : Nat) : Decidable (rule.IsOpen play turn label) :=
  Nat.decidableBallLT _ _

/-- This evaluates the definitions of `Game` as they stand, with nothing of the checker. -/
theorem computed : ∀ turn < 120, twoKnights.TakesLowest opening turn := by native_decide

/-- Black and red take the published labels on their first 60 turns each. -/
theorem first_terms {play : Nat → Nat} (is_play : twoKnights.IsPlay play) : ∀ turn < 120, play turn = opening turn :=
  twoKnights.plays_agree (fun turn _ => is_play turn) computed

end Caracole.Published
