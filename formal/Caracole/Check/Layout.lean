import Caracole.Check.Poly
import Caracole.Check.Spells

/-!
# The segments in their places

For each segment: its first label, and each army's pieces before it, as polynomials in the number of periods.
Counts are doubled, which keeps the coefficients whole.
-/

namespace Caracole

/-- The sum over the segments of a side, each word counting for its `weight`. -/
def total (weight : List (Option Nat) → Nat) (segments : List Segment) : Poly :=
  segments.foldr (fun segment sum => sum + Poly.times ⟨segment.repeats, segment.growth, 0⟩ (weight segment.word))
    ⟨0, 0, 0⟩

theorem total_length (segments : List Segment) (t : Nat) :
    (total List.length segments).eval t = (spell segments t).length := by
  induction segments with
  | nil => simp [total, spell]
  | cons segment rest earlier =>
    simp only [total, spell, List.foldr_cons, Poly.eval_add, List.flatMap_cons, List.length_append] at *
    rw [earlier]
    simp [Segment.spell, Int.mul_comm, Int.add_comm]

theorem total_count (army : Nat) (segments : List Segment) (t : Nat) :
    (total (·.count (some army)) segments).eval t = (spell segments t).count (some army) := by
  induction segments with
  | nil => simp [total, spell]
  | cons segment rest earlier =>
    simp only [total, spell, List.foldr_cons, Poly.eval_add, List.flatMap_cons, List.count_append] at *
    rw [earlier]
    simp [Segment.spell, List.count_flatten, Int.mul_comm, Int.add_comm]

/-- A place in the pattern. -/
structure Mark where
  label : Poly
  /-- For each army, twice its pieces of lower label. -/
  counts : List Poly
  deriving DecidableEq, Inhabited

/-- After `t` periods the mark is at the label `n`, and its counts are right. -/
structure Mark.IsAt (mark : Mark) (colour : Colouring) (armies t n : Nat) : Prop where
  label : mark.label.eval t = n
  counts : ∀ army < armies, (mark.counts.getD army default).eval t = 2 * count colour army n

def Mark.after (mark : Mark) (armies : Nat) (segments : List Segment) : Mark where
  label := mark.label + total List.length segments
  counts := (List.range armies).map fun army =>
    mark.counts.getD army default + (total (·.count (some army)) segments).times 2

/-- The same mark, a period later. -/
def Mark.later (mark : Mark) : Mark := ⟨mark.label.along 1 1, mark.counts.map (·.along 1 1)⟩

variable {colour : Colouring} {armies t n : Nat} {mark : Mark}

theorem Mark.IsAt.after {segments : List Segment} (is_at : mark.IsAt colour armies t n)
    (spells : Spells colour n (spell segments t)) :
    (mark.after armies segments).IsAt colour armies t (n + (spell segments t).length) where
  label := by simp [Mark.after, total_length, is_at.label]
  counts army plays := by
    have := is_at.counts army plays
    simp_all [Mark.after, total_count, spells.count_all, Int.mul_add]

theorem Mark.IsAt.of_later (is_at : mark.later.IsAt colour armies t n) : mark.IsAt colour armies (t + 1) n where
  label := by simpa [Mark.later, Nat.add_comm] using is_at.label
  counts army plays := by
    rw [← is_at.counts army plays]
    simp only [Mark.later, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases mark.counts[army]? <;> simp [Nat.add_comm, show (default : Poly) = ⟨0, 0, 0⟩ from rfl]

/-- A segment, and where it starts. -/
structure Part extends Segment where
  start : Mark

/-- In every period, the colouring has the part where its mark says. -/
def Part.Holds (part : Part) (colour : Colouring) (armies : Nat) : Prop :=
  ∀ t, ∃ n, part.start.IsAt colour armies t n ∧ Spells colour n (part.spell t)

def place (armies : Nat) (mark : Mark) : List Segment → List Part
  | [] => []
  | segment :: rest => ⟨segment, mark⟩ :: place armies (mark.after armies [segment]) rest

theorem place_holds {segments : List Segment}
    (holds : ∀ t, ∃ n, mark.IsAt colour armies t n ∧ Spells colour n (spell segments t)) :
    ∀ part ∈ place armies mark segments, part.Holds colour armies := by
  induction segments generalizing mark with
  | nil => simp [place]
  | cons segment rest earlier =>
    simp only [spell, List.flatMap_cons] at holds
    refine List.forall_mem_cons.2 ⟨fun t => (holds t).imp fun _ found => ⟨found.1, found.2.left⟩, earlier fun t => ?_⟩
    obtain ⟨n, is_at, spells⟩ := holds t
    exact ⟨_, is_at.after (by simpa [spell] using spells.left), by simpa [spell] using spells.right⟩

namespace Certificate

variable (certificate : Certificate)

/-- The ring of entry `index` of the sides, after `t` periods. -/
def ringOf (index t : Nat) : Nat := certificate.ring + index / 4 + certificate.period * t

/-- The mark at the start of each side, and one at the end of the period. Nothing is assumed of them. -/
def marks : Array Mark :=
  let armies := certificate.rule.armies
  let whole := certificate.sides.foldl (·.after armies) (⟨default, []⟩ : Mark)
  -- If period t holds a + b t pieces, the t periods before it hold a t + b t (t - 1) / 2.
  let before (count : Nat) (sum : Poly) : Poly := ⟨2 * count, sum.a - sum.b / 2, sum.b / 2⟩
  let first : Mark := ⟨Poly.square ⟨2 * certificate.ring - 1, 2 * certificate.period, 0⟩,
    certificate.counts.zipWith before whole.counts⟩
  certificate.sides.foldl (fun marks segments => marks.push (marks.back!.after armies segments)) #[first]

/-- The segments fill each side exactly, for every t. -/
abbrev Fills : Prop :=
  ∀ index < 4 * certificate.period,
    total List.length (certificate.sides.getD index []) = ⟨2 * certificate.ringOf index 0, 2 * certificate.period, 0⟩

/-- The marks start from the certificate's counts, follow each other, and come round to the first. -/
abbrev Joins (marks : Array Mark) : Prop :=
  (marks.getD 0 default).label.eval 0 = inside certificate.ring ∧
  (∀ army < certificate.rule.armies,
    ((marks.getD 0 default).counts.getD army default).eval 0 = 2 * certificate.counts.getD army 0) ∧
  (∀ index < 4 * certificate.period,
    marks.getD (index + 1) default =
      (marks.getD index default).after certificate.rule.armies (certificate.sides.getD index [])) ∧
  marks.getD (4 * certificate.period) default = (marks.getD 0 default).later

/-- The parts of each side. -/
def layout (marks : Array Mark) : Array (List Part) :=
  (Array.range (4 * certificate.period)).map fun index =>
    place certificate.rule.armies (marks.getD index default) (certificate.sides.getD index [])

theorem colour_eq {cell : Cell} {phase t : Nat} (phases : phase < certificate.period)
    (its_ring : Caracole.ring cell = certificate.ring + phase + certificate.period * t) :
    certificate.colour cell =
      (spell (certificate.sides.getD (4 * phase + side cell) []) t).getD (position cell) none := by
  rw [Certificate.colour, its_ring, Nat.add_assoc, Nat.add_sub_cancel_left, Nat.add_mul_mod_self_left,
    Nat.mod_eq_of_lt phases, Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt phases, Nat.zero_add]

variable {certificate}

theorem Fills.length (fills : certificate.Fills) {index : Nat} (listed : index < 4 * certificate.period) (t : Nat) :
    (spell (certificate.sides.getD index []) t).length = 2 * certificate.ringOf index t := by
  have := total_length (certificate.sides.getD index []) t
  rw [fills index listed] at this
  simp only [Poly.eval_mk, ringOf] at *
  grind

/-- A colouring that has the pattern cell by cell has it side by side. -/
theorem spells_side (fills : certificate.Fills) (outer : 1 ≤ certificate.ring)
    (pattern : ∀ cell, certificate.ring ≤ Caracole.ring cell → colour (label cell) = certificate.colour cell)
    {index : Nat} (listed : index < 4 * certificate.period) (t : Nat) :
    Spells colour (sideStart (certificate.ringOf index t) (index % 4)) (spell (certificate.sides.getD index []) t) := by
  intro p within
  obtain ⟨cell, its_ring, its_side, rfl⟩ := exists_cell (Nat.mod_lt index (by omega)) (fills.length listed t ▸ within)
  have far : certificate.ring ≤ Caracole.ring cell := by unfold ringOf at its_ring; omega
  rw [← its_ring, ← its_side, ← label_of_place (by omega), pattern cell far, certificate.colour_eq (by omega) its_ring,
    its_side, Nat.div_add_mod]
  exact (List.getElem_eq_getD none).symm

theorem sideStart_succ (outer : 1 ≤ certificate.ring) (index t : Nat) :
    sideStart (certificate.ringOf (index + 1) t) ((index + 1) % 4) =
      sideStart (certificate.ringOf index t) (index % 4) + 2 * certificate.ringOf index t := by
  by_cases last : index % 4 = 3
  · rw [show certificate.ringOf (index + 1) t = certificate.ringOf index t + 1 by unfold ringOf; omega,
      show (index + 1) % 4 = 0 by omega, last, sideStart, sideStart, inside_succ (by unfold ringOf; omega)]
    omega
  · rw [show certificate.ringOf (index + 1) t = certificate.ringOf index t by unfold ringOf; omega,
      show (index + 1) % 4 = index % 4 + 1 by omega, sideStart, sideStart, Nat.mul_succ, Nat.add_assoc]

/-- Every mark is right in every period. -/
theorem marks_hold {marks : Array Mark} (fills : certificate.Fills) (joins : certificate.Joins marks)
    (outer : 1 ≤ certificate.ring)
    (counts : ∀ army < certificate.rule.armies,
      count colour army (inside certificate.ring) = certificate.counts.getD army 0)
    (pattern : ∀ cell, certificate.ring ≤ Caracole.ring cell → colour (label cell) = certificate.colour cell)
    (t : Nat) :
    ∀ index ≤ 4 * certificate.period,
      (marks.getD index default).IsAt colour certificate.rule.armies t
        (sideStart (certificate.ringOf index t) (index % 4)) := by
  obtain ⟨first_label, first_counts, follow, round⟩ := joins
  let IsRight (index t : Nat) :=
    (marks.getD index default).IsAt colour certificate.rule.armies t
      (sideStart (certificate.ringOf index t) (index % 4))
  have period (t : Nat) (first : IsRight 0 t) (index : Nat) (listed : index ≤ 4 * certificate.period) :
      IsRight index t := by
    induction index with
    | zero => exact first
    | succ index earlier =>
      simp only [IsRight]
      rw [follow index listed, sideStart_succ outer, ← fills.length listed]
      exact (earlier (by omega)).after (spells_side fills outer pattern listed t)
  refine period t ?_
  induction t with
  | zero =>
    have : sideStart (certificate.ringOf 0 0) (0 % 4) = inside certificate.ring := by simp [sideStart, ringOf]
    simp only [IsRight, this]
    exact ⟨first_label, fun army plays => by rw [first_counts army plays, counts army plays]⟩
  | succ t earlier =>
    have last := period t earlier _ (Nat.le_refl _)
    have : certificate.ringOf (4 * certificate.period) t = certificate.ringOf 0 (t + 1) := by
      simp only [ringOf, Nat.mul_succ]; omega
    simp only [IsRight, round, this, Nat.mul_mod_right] at last
    exact last.of_later

theorem layout_holds {marks : Array Mark} (fills : certificate.Fills) (joins : certificate.Joins marks)
    (outer : 1 ≤ certificate.ring)
    (counts : ∀ army < certificate.rule.armies,
      count colour army (inside certificate.ring) = certificate.counts.getD army 0)
    (pattern : ∀ cell, certificate.ring ≤ Caracole.ring cell → colour (label cell) = certificate.colour cell)
    (index : Nat) :
    ∀ part ∈ (certificate.layout marks).getD index [], part.Holds colour certificate.rule.armies := by
  by_cases listed : index < 4 * certificate.period
  · have := place_holds fun t => ⟨_, marks_hold fills joins outer counts pattern t index (by omega),
      spells_side fills outer pattern listed t⟩
    simpa [layout, listed] using this
  · simp [layout, listed]

end Caracole.Certificate
