import Caracole.Certificate
import Caracole.Obeys

/-!
# Words along the spiral, and the pieces in them
-/

namespace Caracole

/-- From the label `start` on, the colouring reads as these cells. -/
def Spells (colour : Colouring) (start : Nat) (cells : List (Option Nat)) : Prop :=
  ∀ index (within : index < cells.length), colour (start + index) = cells[index]

variable {colour : Colouring} {start : Nat} {cells rest : List (Option Nat)}

theorem Spells.left (spells : Spells colour start (cells ++ rest)) : Spells colour start cells := fun index within => by
  rw [spells index (by simp; omega), List.getElem_append_left]

theorem Spells.right (spells : Spells colour start (cells ++ rest)) : Spells colour (start + cells.length) rest :=
  fun index within => by
    rw [Nat.add_assoc, spells _ (by simpa), List.getElem_append_right (by omega)]
    simp

theorem Spells.count_take (spells : Spells colour start cells) (army : Nat) {n : Nat} (within : n ≤ cells.length) :
    count colour army (start + n) = count colour army start + (cells.take n).count (some army) := by
  induction n with
  | zero => simp
  | succ n earlier =>
    rw [← Nat.add_assoc, count, earlier (by omega), spells n within, List.take_succ_eq_append_getElem within,
      List.count_append, List.count_singleton]
    simp [Nat.add_assoc]

theorem Spells.count_all (spells : Spells colour start cells) (army : Nat) :
    count colour army (start + cells.length) = count colour army start + cells.count (some army) := by
  simpa using spells.count_take army (Nat.le_refl _)

/-- Where a word is repeated, each copy reads as the word, and has so many pieces before it. -/
theorem Spells.copy {times index : Nat} (spells : Spells colour start (List.replicate times cells).flatten)
    (within : index < times) :
    Spells colour (start + index * cells.length) cells ∧
      ∀ army, count colour army (start + index * cells.length) =
        count colour army start + index * cells.count (some army) := by
  obtain ⟨more, rfl⟩ : ∃ more, times = index + (more + 1) := ⟨times - index - 1, by omega⟩
  rw [← List.replicate_append_replicate, List.flatten_append, List.replicate_succ, List.flatten_cons] at spells
  exact ⟨by simpa using spells.right.left, fun army => by simpa [List.count_flatten] using spells.left.count_all army⟩

theorem pieces_eq_count (board : Cell → Option Nat) (army n : Nat) :
    pieces board army n = count (fun label => board (spiral label)) army n := by
  induction n with
  | zero => rfl
  | succ n earlier => simp [count, ← earlier, pieces, List.range_succ, List.countP_cons]

/-- `Spells`, as a test. -/
def readsAs (colour : Colouring) : (start : Nat) → List (Option Nat) → Bool
  | _, [] => true
  | start, cell :: rest => colour start == cell && readsAs colour (start + 1) rest

theorem spells_of_readsAs (reads : readsAs colour start cells) : Spells colour start cells := by
  induction cells generalizing start with
  | nil => exact fun _ within => nomatch within
  | cons cell rest earlier =>
    simp only [readsAs, Bool.and_eq_true, beq_iff_eq] at reads
    rintro (_ | index) within
    · exact reads.1
    · simpa [Nat.add_assoc, Nat.add_comm 1] using earlier reads.2 index (by simpa using within)

end Caracole
