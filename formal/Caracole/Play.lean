import Caracole.Spiral

/-!
# The game can be played in exactly one way
-/

namespace Caracole.Rule

variable (rule : Rule)

theorem isOpen_congr {play other : Nat → Nat} {turn : Nat} (same : ∀ s < turn, play s = other s) (n : Nat) :
    rule.IsOpen play turn n ↔ rule.IsOpen other turn n := by
  constructor <;> intro is_open s earlier <;> simpa only [same s earlier] using is_open s earlier

/-- Two plays agree for as long as both keep to the rule. -/
theorem plays_agree {play other : Nat → Nat} {turns : Nat} (first : ∀ turn < turns, rule.TakesLowest play turn)
    (second : ∀ turn < turns, rule.TakesLowest other turn) : ∀ turn < turns, play turn = other turn := by
  intro turn
  induction turn using Nat.strongRecOn with | _ turn earlier
  intro early
  have same := rule.isOpen_congr (play := play) (other := other) fun s less => earlier s less (by omega)
  have : ¬ play turn < other turn := fun less => (second turn early).2 _ less ((same _).1 (first turn early).1)
  have : ¬ other turn < play turn := fun less => (first turn early).2 _ less ((same _).2 (second turn early).1)
  omega

theorem play_unique {play other : Nat → Nat} (first : rule.IsPlay play) (second : rule.IsPlay other) :
    play = other :=
  funext fun turn => rule.plays_agree (fun s _ => first s) (fun s _ => second s) turn (Nat.lt_succ_self _)

private theorem exists_bound (labels : List Nat) : ∃ bound, ∀ n ∈ labels, n < bound := by
  induction labels with
  | nil => exact ⟨0, by simp⟩
  | cons n _ rest => exact rest.elim fun bound _ => ⟨bound + n + 1, by grind⟩

private theorem exists_least {holds : Nat → Prop} (n : Nat) (found : holds n) :
    ∃ least, holds least ∧ ∀ m < least, ¬ holds m := by
  induction n using Nat.strongRecOn with | _ n earlier
  by_cases lower : ∃ m < n, holds m
  · exact lower.elim fun m found => earlier m found.1 found.2
  · exact ⟨n, found, by grind⟩

/-- Finitely many pieces close finitely many cells, so some cell is open, and one of those is the lowest. -/
theorem exists_lowest (play : Nat → Nat) (turn : Nat) :
    ∃ n, rule.IsOpen play turn n ∧ ∀ m < n, ¬ rule.IsOpen play turn m := by
  let closed (s : Nat) := play s ::
    (rule.leaps (s % rule.armies)).map fun leap => label ((spiral (play s)).1 + leap.1, (spiral (play s)).2 + leap.2)
  obtain ⟨bound, beyond⟩ := exists_bound ((List.range turn).flatMap closed)
  refine exists_least bound fun s earlier closes => Nat.lt_irrefl _ (beyond bound ?_)
  refine List.mem_flatMap.2 ⟨s, List.mem_range.2 earlier, ?_⟩
  rcases closes with stands | ⟨_, attacks⟩
  · simp [closed, spiral_injective stands]
  · refine List.mem_cons_of_mem _ (List.mem_map.2 ⟨_, attacks, ?_⟩)
    refine (congrArg label ?_).trans (label_spiral bound)
    ext <;> simp <;> omega

private noncomputable def thePlay (turn : Nat) : Nat :=
  Classical.choose (rule.exists_lowest (fun s => if _ : s < turn then thePlay s else 0) turn)

theorem play_exists : ∃ play, rule.IsPlay play := by
  refine ⟨rule.thePlay, fun turn => ?_⟩
  have chosen := Classical.choose_spec (rule.exists_lowest (fun s => if _ : s < turn then rule.thePlay s else 0) turn)
  have same := rule.isOpen_congr (play := fun s => if _ : s < turn then rule.thePlay s else 0) (other := rule.thePlay)
    (turn := turn) (by grind)
  rw [← thePlay] at chosen
  exact ⟨(same _).1 chosen.1, fun m less is_open => chosen.2 m less ((same m).2 is_open)⟩

theorem board_unique {board other : Cell → Option Nat} (first : rule.IsBoard board) (second : rule.IsBoard other) :
    board = other := by
  obtain ⟨play, is_play, left⟩ := first
  obtain ⟨_, is_also, right⟩ := second
  cases rule.play_unique is_play is_also
  funext cell
  exact Option.ext fun army => (left cell army).trans (right cell army).symm

theorem board_exists : ∃ board, rule.IsBoard board := by
  classical
  obtain ⟨play, is_play⟩ := rule.play_exists
  have once {s t : Nat} (same : spiral (play s) = spiral (play t)) : s = t := by
    have : ¬ s < t := fun less => (is_play t).1 s less (.inl same)
    have : ¬ t < s := fun less => (is_play s).1 t less (.inl same.symm)
    omega
  refine ⟨fun cell => if taken : ∃ turn, spiral (play turn) = cell then some (taken.choose % rule.armies) else none,
    play, is_play, fun cell army => ?_⟩
  by_cases taken : ∃ turn, spiral (play turn) = cell
  · simp only [dif_pos taken, Option.some.injEq]
    exact ⟨fun owns => ⟨_, taken.choose_spec, owns⟩,
      fun ⟨turn, takes, owns⟩ => once (taken.choose_spec.trans takes.symm) ▸ owns⟩
  · simp only [dif_neg taken]
    grind

end Caracole.Rule
