import Caracole.Play

/-!
# A colouring determines its own history

An army places its pieces in label order. So a colouring says on which turn each army comes to each cell, and whether
a cell obeys the rule becomes a question about its neighbours. Only the real board obeys everywhere.
-/

namespace Caracole

/-- For each label, an army or `none`. -/
abbrev Colouring := Nat → Option Nat

/-- How many of the labels below `n` belong to an army. -/
def count (colour : Colouring) (army : Nat) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => count colour army n + if colour n = some army then 1 else 0

variable {colour : Colouring} {army : Nat}

theorem count_mono {m n : Nat} (order : m ≤ n) : count colour army m ≤ count colour army n := by
  induction order with
  | refl => exact Nat.le_refl _
  | step _ earlier => exact Nat.le_trans earlier (Nat.le_add_right _ _)

theorem count_congr {other : Colouring} {n : Nat} (same : ∀ m < n, colour m = other m) :
    count colour army n = count other army n := by
  induction n <;> grind [count]

theorem count_injective {m n : Nat} (first : colour m = some army) (second : colour n = some army)
    (same : count colour army m = count colour army n) : m = n := by
  have := @count_mono colour army (m + 1) n
  have := @count_mono colour army (n + 1) m
  simp only [count, first, second, if_true] at *
  omega

theorem exists_piece {index n : Nat} (less : index < count colour army n) :
    ∃ m < n, colour m = some army ∧ count colour army m = index := by
  induction n with
  | zero => cases less
  | succ n earlier =>
    by_cases before : index < count colour army n
    · exact (earlier before).elim fun m found => ⟨m, by omega, found.2⟩
    · exact ⟨n, by grind [count]⟩

namespace Rule

variable (rule : Rule)

/-- The turn on which an army comes to a label, and takes it or passes it. -/
def turn (colour : Colouring) (army n : Nat) : Nat := rule.armies * count colour army n + army

/-- A piece that came earlier closes the cell to this army. -/
def Blocked (colour : Colouring) (army : Nat) (cell : Cell) : Prop :=
  ∃ piece other, colour (label piece) = some other ∧ other < rule.armies ∧ rule.Closes other army piece cell ∧
    rule.turn colour other (label piece) < rule.turn colour army (label cell)

/-- The cell belongs to an army exactly when that army is not blocked there. -/
def Obeys (colour : Colouring) (cell : Cell) : Prop :=
  ∀ army, colour (label cell) = some army ↔ army < rule.armies ∧ ¬ rule.Blocked colour army cell

/-- The colouring has the piece of turn `t` where the play puts it. -/
private def Agrees (colour : Colouring) (play : Nat → Nat) (t : Nat) : Prop :=
  colour (play t) = some (t % rule.armies) ∧ count colour (t % rule.armies) (play t) = t / rule.armies

variable {rule} {play : Nat → Nat}

private theorem turn_mod {n : Nat} (plays : army < rule.armies) : rule.turn colour army n % rule.armies = army := by
  simp [turn, Nat.mod_eq_of_lt plays]

private theorem Agrees.takes {n : Nat} (agrees : rule.Agrees colour play (rule.turn colour army n))
    (plays : army < rule.armies) (owns : colour n = some army) : play (rule.turn colour army n) = n := by
  rw [Agrees, turn_mod plays] at agrees
  refine count_injective agrees.1 owns (agrees.2.trans ?_)
  rw [turn, Nat.mul_add_div (by omega), Nat.div_eq_of_lt plays, Nat.add_zero]

private theorem open_iff {n : Nat} (plays : army < rule.armies)
    (earlier : ∀ s < rule.turn colour army n, rule.Agrees colour play s) :
    rule.IsOpen play (rule.turn colour army n) n ↔ ¬ rule.Blocked colour army (spiral n) := by
  rw [IsOpen, turn_mod plays, Blocked, label_spiral]
  constructor
  · rintro is_open ⟨piece, other, owns, also_plays, closes, less⟩
    apply is_open _ less
    rwa [turn_mod also_plays, (earlier _ less).takes also_plays owns, spiral_label]
  · intro free s less closes
    obtain ⟨owns, index⟩ := earlier s less
    refine free ⟨spiral (play s), _, by rwa [label_spiral], Nat.mod_lt _ (by omega), closes, ?_⟩
    rwa [label_spiral, turn, index, Nat.div_add_mod]

private theorem agrees (some_army : 0 < rule.armies) (obeys : ∀ cell, rule.Obeys colour cell)
    (is_play : rule.IsPlay play) (t : Nat) : rule.Agrees colour play t := by
  induction t using Nat.strongRecOn with | _ t earlier
  have plays := Nat.mod_lt t some_army
  have whole := Nat.div_add_mod t rule.armies
  have owns_iff (n : Nat) (reached : rule.turn colour (t % rule.armies) n ≤ t) :
      colour n = some (t % rule.armies) ↔ rule.IsOpen play (rule.turn colour (t % rule.armies) n) n := by
    rw [open_iff plays fun s less => earlier s (by omega)]
    simpa [plays] using obeys (spiral n) (t % rule.armies)
  -- Were more of the army's cells below the one it takes, the first that is still vacant would be open.
  have not_more : count colour (t % rule.armies) (play t) ≤ t / rule.armies := Nat.le_of_not_lt fun more => by
    obtain ⟨n, lower, owns, index⟩ := exists_piece more
    have now : rule.turn colour (t % rule.armies) n = t := by rw [turn, index, whole]
    have is_open := (owns_iff n (by omega)).1 owns
    rw [now] at is_open
    exact (is_play t).2 n lower is_open
  have reached : rule.turn colour (t % rule.armies) (play t) ≤ t := by
    have := Nat.mul_le_mul_left rule.armies not_more
    unfold turn
    omega
  have owns := (owns_iff _ reached).2 fun s less => by
    rw [turn_mod plays]
    exact (is_play t).1 s (by omega)
  -- Were there fewer, an earlier turn would have taken this cell.
  have not_earlier : ¬ rule.turn colour (t % rule.armies) (play t) < t := fun less =>
    (is_play t).1 _ less (.inl (by rw [(earlier _ less).takes plays owns]))
  exact ⟨owns, Nat.eq_of_mul_eq_mul_left some_army (by unfold turn at *; omega)⟩

/-- A colouring in which every cell obeys the rule is the real board. -/
theorem isBoard_of_obeys (some_army : 0 < rule.armies) (obeys : ∀ cell, rule.Obeys colour cell) :
    rule.IsBoard fun cell => colour (label cell) := by
  obtain ⟨play, is_play⟩ := rule.play_exists
  refine ⟨play, is_play, fun cell army => ⟨fun owns => ?_, ?_⟩⟩
  · have plays := ((obeys cell army).1 owns).1
    refine ⟨rule.turn colour army (label cell), ?_, turn_mod plays⟩
    rw [(agrees some_army obeys is_play _).takes plays owns, spiral_label]
  · rintro ⟨t, rfl, rfl⟩
    simpa using (agrees some_army obeys is_play t).1

variable (rule) in
/-- Where a cell can lie, seen from a piece that closes it. -/
def offsets : List Cell := ((0, 0) :: (List.range rule.armies).flatMap rule.leaps).eraseDups

variable (rule) in
/-- Whether a piece of army `i` closes the cell at this offset to army `j`. -/
def closesAt (i j : Nat) (offset : Cell) : Bool := offset == (0, 0) || rule.bars i j && (rule.leaps i).contains offset

/-- Only finitely many places matter. -/
theorem blocked_iff {cell : Cell} : rule.Blocked colour army cell ↔
    ∃ offset ∈ rule.offsets, ∃ other < rule.armies, rule.closesAt other army offset ∧
      colour (label (cell.1 - offset.1, cell.2 - offset.2)) = some other ∧
      rule.turn colour other (label (cell.1 - offset.1, cell.2 - offset.2)) < rule.turn colour army (label cell) := by
  have closes_iff (other : Nat) (piece : Cell) :
      rule.Closes other army piece cell ↔ rule.closesAt other army (cell.1 - piece.1, cell.2 - piece.2) := by
    have : piece = cell ↔ cell.1 - piece.1 = 0 ∧ cell.2 - piece.2 = 0 := by rw [Prod.ext_iff]; omega
    simp [Closes, closesAt, this]
  constructor
  · rintro ⟨piece, other, owns, plays, closes, less⟩
    rw [closes_iff] at closes
    refine ⟨_, ?_, other, plays, closes, by simpa [Int.sub_sub_self] using ⟨owns, less⟩⟩
    simp only [offsets, List.mem_eraseDups, List.mem_cons, List.mem_flatMap, List.mem_range]
    simp only [closesAt, Bool.or_eq_true, beq_iff_eq, Bool.and_eq_true, List.contains_iff_mem] at closes
    exact closes.imp id fun attacks => ⟨other, plays, attacks.2⟩
  · rintro ⟨offset, _, other, plays, closes, owns, less⟩
    exact ⟨_, other, owns, plays, by simpa [closes_iff, Int.sub_sub_self] using closes, less⟩

end Caracole.Rule
