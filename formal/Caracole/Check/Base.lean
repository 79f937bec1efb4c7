import Caracole.Obeys
import Caracole.Check.Replay

/-!
# Every near cell obeys the rule

One pass over the record of the opening, in label order, counting each army's pieces on the way.
-/

namespace Caracole

@[inline] def Record.colour (record : Record) (armies : Nat) : Colouring := fun n =>
  if record.isTaken n then some (record.turn n % armies) else none

/-- A piece of this army closes the cell that lies (dx, dy) from it. -/
structure Threat where
  army : Nat
  dx : Int
  dy : Int

def Rule.threats (rule : Rule) (army : Nat) : List Threat :=
  rule.offsets.flatMap fun offset =>
    ((List.range rule.armies).filter (rule.closesAt · army offset)).map (⟨·, offset.1, offset.2⟩)

def Record.blocks (record : @& Record) (armies turn : Nat) (x y : Int) (threats : @& List Threat) : Bool :=
  threats.any fun threat =>
    let n := label (x - threat.dx, y - threat.dy)
    record.isTaken n && record.turn n < turn && record.turn n % armies == threat.army

/-- Tests so many labels from `n` on. The test is given each label, its cell, and the armies' pieces before it. -/
@[specialize] def scan (colour : Colouring) (test : Nat → Int → Int → Array Nat → Bool) :
    (labels n : Nat) → (x y : Int) → Array Nat → Bool
  | 0, _, _, _, _ => true
  | labels + 1, n, x, y, counts =>
    test n x y counts && scan colour test labels (n + 1) (next (x, y)).1 (next (x, y)).2
      (match colour n with | some army => counts.modify army (· + 1) | none => counts)

theorem scan_sound {colour : Colouring} {test : Nat → Int → Int → Array Nat → Bool} {armies labels n : Nat}
    {counts : Array Nat} (right : ∀ army < armies, counts[army]? = some (count colour army n))
    (accepted : scan colour test labels n (spiral n).1 (spiral n).2 counts) (m : Nat) (low : n ≤ m)
    (high : m < n + labels) :
    ∃ counts : Array Nat, (∀ army < armies, counts[army]? = some (count colour army m)) ∧
      test m (spiral m).1 (spiral m).2 counts := by
  induction labels generalizing n counts with
  | zero => omega
  | succ labels earlier =>
    rw [scan, Bool.and_eq_true] at accepted
    by_cases here : m = n
    · exact here ▸ ⟨counts, right, accepted.1⟩
    · refine earlier (n := n + 1) (fun army plays => ?_) accepted.2 (by omega) (by omega)
      cases owner : colour n <;> simp [count, owner, Array.getElem?_modify, right army plays]
      split <;> simp

/-- Checks a record: its turns below the label `outer`, the rule below `middle`, and the counts at `inner`. -/
def Rule.base (rule : Rule) (record : Record) (claimed : List Nat) (inner middle outer : Nat) : Bool :=
  let armies := rule.armies
  let threats := (List.range armies).map fun army => (army, rule.threats army)
  let test (n : Nat) (x y : Int) (counts : Array Nat) :=
    let owner := record.turn n % armies
    (!record.isTaken n || record.turn n == armies * counts.getD owner 0 + owner) &&
    (middle ≤ n || threats.all fun (army, threats) =>
      (record.isTaken n && owner == army) != record.blocks armies (armies * counts.getD army 0 + army) x y threats) &&
    (n != inner || (List.range armies).all fun army => counts.getD army 0 == claimed.getD army 0)
  scan (record.colour armies) test outer 0 0 0 (Array.replicate armies 0)

theorem Rule.base_sound {rule : Rule} {record : Record} {claimed : List Nat} {inner middle outer : Nat}
    {colour : Colouring} (some_army : 0 < rule.armies)
    (same : ∀ n < outer, colour n = record.colour rule.armies n) (accepted : rule.base record claimed inner middle outer) :
    (inner < outer → ∀ army < rule.armies, count colour army inner = claimed.getD army 0) ∧
    ∀ cell, label cell < middle → (∀ offset ∈ rule.offsets, label (cell.1 - offset.1, cell.2 - offset.2) < outer) →
      rule.Obeys colour cell := by
  have tested (n : Nat) (within : n < outer) :=
    scan_sound (armies := rule.armies) (n := 0) (by simp +contextual [count]) accepted n (Nat.zero_le _) (by omega)
  have recount {counts : Array Nat} {n : Nat} (within : n < outer)
      (right : ∀ army < rule.armies, counts[army]? = some (count (record.colour rule.armies) army n))
      {army : Nat} (plays : army < rule.armies) : counts.getD army 0 = count colour army n := by
    rw [Array.getD_eq_getD_getElem?, right army plays, count_congr fun m less => same m (by omega)]
    rfl
  have owns_iff {n army : Nat} (within : n < outer) :
      colour n = some army ↔ record.isTaken n ∧ record.turn n % rule.armies = army := by
    simp [same n within, Record.colour]
  have turn_eq {n army : Nat} (within : n < outer) (owns : colour n = some army) :
      rule.turn colour army n = record.turn n := by
    obtain ⟨taken, rfl⟩ := (owns_iff within).1 owns
    obtain ⟨counts, right, passes⟩ := tested n within
    simp only [Bool.and_eq_true, taken, Bool.not_true, Bool.false_or, beq_iff_eq,
      recount within right (Nat.mod_lt _ some_army)] at passes
    exact passes.1.1.symm
  refine ⟨fun within army plays => ?_, fun cell near around army => ?_⟩
  · obtain ⟨counts, right, passes⟩ := tested inner within
    simp only [Bool.and_eq_true, bne_self_eq_false, Bool.false_or, List.all_eq_true, List.mem_range,
      beq_iff_eq] at passes
    rw [← passes.2 army plays, recount within right plays]
  have within : label cell < outer := by simpa using around (0, 0) (by simp [offsets])
  by_cases plays : army < rule.armies
  case neg => exact iff_of_false (fun owns => plays (((owns_iff within).1 owns).2 ▸ Nat.mod_lt _ some_army)) (plays ·.1)
  have blocks_iff : record.blocks rule.armies (rule.turn colour army (label cell)) cell.1 cell.2 (rule.threats army) ↔
      rule.Blocked colour army cell := by
    simp only [blocked_iff, Record.blocks, threats, List.any_eq_true, List.mem_flatMap, List.mem_map, List.mem_filter,
      List.mem_range, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq]
    constructor
    · rintro ⟨_, ⟨offset, listed, other, ⟨also_plays, closes⟩, rfl⟩, ⟨taken, earlier⟩, its⟩
      have owns := (owns_iff (around offset listed)).2 ⟨taken, its⟩
      exact ⟨offset, listed, other, also_plays, closes, owns, by rwa [turn_eq (around offset listed) owns]⟩
    · rintro ⟨offset, listed, other, also_plays, closes, owns, earlier⟩
      obtain ⟨taken, its⟩ := (owns_iff (around offset listed)).1 owns
      exact ⟨_, ⟨offset, listed, other, ⟨also_plays, closes⟩, rfl⟩,
        ⟨taken, by rwa [← turn_eq (around offset listed) owns]⟩, its⟩
  obtain ⟨counts, right, passes⟩ := tested _ within
  simp only [Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, Nat.not_le.2 near, false_or, List.all_eq_true,
    spiral_label] at passes
  have differ := passes.1.2 _ (List.mem_map_of_mem (List.mem_range.2 plays))
  simp only [recount within right plays] at differ
  rw [owns_iff within, ← blocks_iff, Rule.turn]
  revert differ
  cases record.blocks _ _ _ _ _ <;> cases record.isTaken (label cell) <;> simp [plays]

end Caracole
