import Caracole.Check.Layout
import Caracole.Check.Patch

/-!
# Reading the pattern along a patch

If a patch keeps to one side and to one letter of one part, then it has one colour, and the turn on which each army
comes to its cells grows by a constant from cell to cell.
-/

namespace Caracole

@[simp] theorem bind_ok {ε α β : Type} {first : Except ε α} {next : α → Except ε β} {result : β} :
    (first >>= next) = .ok result ↔ ∃ value, first = .ok value ∧ next value = .ok result := by
  cases first <;> simp [bind, Except.bind]

@[macro_inline] def ensure {ε : Type} (test : Bool) (otherwise : ε) : Except ε Unit :=
  if test then .ok () else .error otherwise

@[simp] theorem ensure_ok {ε : Type} {test : Bool} {otherwise : ε} {done : Unit} :
    ensure test otherwise = .ok done ↔ test := by
  cases test <;> simp [ensure]

/-- The labels `first + i * step`. The side and ring only help to find the part that holds them. -/
structure Labels where
  first : Poly
  step : Int
  side : Nat
  ring : Poly

/-- The labels of a patch that keeps to one side. -/
def Patch.labels (patch : Patch) : Except Doubt Labels := do
  let s := side (patch.x.a, patch.y.a)
  let start := facing s (patch.x, patch.y)
  let step := facing s patch.step
  ensure (start.1.c = 0) .tooIntricate
  throughout ((start.1 + start.2).plus (-1)) step.2 patch.cells
  throughout (start.1 - start.2) (-step.2) patch.cells
  -- Round a corner, each cell lies on another ring.
  ensure (step.1 = 0) (.change ⟨1, 0, 0⟩)
  .ok ⟨start.1.square.times 4 + start.1.times (2 * s - 3) + start.2, step.2, s, start.1⟩

theorem Patch.facing_cell (patch : Patch) (s t i : Nat) : facing s (patch.cell t i) =
    ((facing s (patch.x, patch.y)).1.eval t + i * (facing s patch.step).1,
      (facing s (patch.x, patch.y)).2.eval t + i * (facing s patch.step).2) := by
  rcases s with _ | _ | _ | _ <;> simp [facing, cell, Int.neg_add, Int.mul_neg]

theorem Patch.labels_sound {patch : Patch} {labels : Labels} (found : patch.labels = .ok labels) {t i : Nat}
    (within : i < patch.cells.eval t) : (label (patch.cell t i) : Int) = labels.first.eval t + i * labels.step := by
  simp only [Patch.labels, bind_ok, ensure_ok, decide_eq_true_eq, Except.ok.injEq] at found
  obtain ⟨_, linear, _, low, _, high, _, straight, rfl⟩ := found
  have low := throughout_sound low within
  have high := throughout_sound high within
  have turned := patch.facing_cell (side (patch.x.a, patch.y.a)) t i
  simp only [straight, Int.mul_zero, Int.add_zero, Poly.eval_plus, Poly.eval_add, Poly.eval_sub,
    Int.mul_neg] at turned low high
  rw [label_facing (side_lt _) turned (by omega) (by omega)]
  simp [Poly.eval_square _ linear, Int.add_assoc]

/-- A part, in the periods `start + step * t`. -/
structure Place where
  part : Part
  start : Nat
  step : Nat

/-- The part that holds the first label when t = 0. Any other answer would only make the reading fail. -/
def Certificate.find (certificate : Certificate) (layout : Array (List Part)) (labels : Labels) :
    Except Doubt Place := do
  ensure (labels.ring.isEven certificate.period) (.ofRemainder labels.ring certificate.period)
  let out := labels.ring.a.toNat - certificate.ring
  let start := out / certificate.period
  let reaches (part : Part) :=
    labels.first.a < part.start.label.eval start + (part.word.length * (part.repeats + part.growth * start) : Nat)
  match (layout.getD (4 * (out % certificate.period) + labels.side) []).find? (reaches ·) with
  | some part => .ok ⟨part, start, labels.ring.b.toNat / certificate.period⟩
  | none => .error .broken

theorem Certificate.find_mem {certificate : Certificate} {layout : Array (List Part)} {labels : Labels} {place : Place}
    (found : certificate.find layout labels = .ok place) : ∃ index, place.part ∈ layout.getD index [] := by
  simp only [Certificate.find, bind_ok] at found
  obtain ⟨_, _, found⟩ := found
  split at found <;> cases found
  exact ⟨_, List.mem_of_find?_eq_some ‹_›⟩

/-- Cell i is letter `phase` of the copy `copy + i * copies` of a word. -/
structure Reading extends Place where
  copy : Poly
  copies : Int
  phase : Nat
  army : Option Nat

/-- Twice the turn on which an army comes to the first cell. -/
def Reading.turn (reading : Reading) (armies army : Nat) : Poly :=
  let word := reading.part.word
  let before := (reading.part.start.counts.getD army default).along reading.start reading.step
  let count :=
    (before + reading.copy.times (2 * word.count (some army))).plus (2 * (word.take reading.phase).count (some army))
  (count.times armies).plus (2 * army)

/-- What each further cell adds to that. -/
def Reading.pace (reading : Reading) (armies army : Nat) : Int :=
  2 * armies * reading.copies * reading.part.word.count (some army)

def Place.read (place : Place) (labels : Labels) (cells : Poly) : Except Doubt Reading := do
  let length := place.part.word.length
  let repeats := Poly.along ⟨place.part.repeats, place.part.growth, 0⟩ place.start place.step
  let into := labels.first - place.part.start.label.along place.start place.step
  throughout into labels.step cells
  throughout ((repeats.times length - into).plus (-1)) (-labels.step) cells
  ensure (labels.step % length = 0) (.texture (length / Int.gcd labels.step length))
  ensure (into.isEven length) (.ofRemainder into length)
  let phase := (into.a % length).toNat
  ensure (phase < length) .broken
  .ok { place with
    copy := into.over length, copies := labels.step / length, phase, army := place.part.word.getD phase none }

/-- The reading is right about its cell i, which has the label `n`. -/
structure Reading.Shows (reading : Reading) (rule : Rule) (colour : Colouring) (t i n : Nat) : Prop where
  army : colour n = reading.army
  turn : ∀ army < rule.armies,
    2 * (rule.turn colour army n : Int) = (reading.turn rule.armies army).eval t + i * reading.pace rule.armies army

private theorem copy_within {length phase repeats : Nat} {copy : Int} (short : phase < length)
    (low : 0 ≤ length * copy + phase) (high : length * copy + phase < length * (repeats : Int)) :
    ∃ index < repeats, copy = (index : Nat) := by
  have : -1 < copy := Int.lt_of_mul_lt_mul_left (a := length) (by omega) (by omega)
  have : copy < repeats := Int.lt_of_mul_lt_mul_left (a := length) (by omega) (by omega)
  exact ⟨copy.toNat, by omega, by omega⟩

theorem Place.read_sound {place : Place} {labels : Labels} {cells : Poly} {reading : Reading} {rule : Rule}
    {colour : Colouring} (holds : place.part.Holds colour rule.armies) (found : place.read labels cells = .ok reading)
    {t i n : Nat} (within : i < cells.eval t) (is_label : (n : Int) = labels.first.eval t + i * labels.step) :
    reading.Shows rule colour t i n := by
  simp only [Place.read, bind_ok, ensure_ok, decide_eq_true_eq, Except.ok.injEq] at found
  obtain ⟨_, low, _, high, _, whole, _, even, _, short, rfl⟩ := found
  obtain ⟨start, is_at, spells⟩ := holds (place.start + place.step * t)
  have low := throughout_sound low within
  have high := throughout_sound high within
  have whole := Int.mul_ediv_cancel_of_emod_eq_zero whole
  have divided := Poly.eval_over t even
  generalize is_into : labels.first - place.part.start.label.along place.start place.step = into at *
  have offset : into.eval t = labels.first.eval t - start := by rw [← is_into, ← is_at.label]; simp
  rw [← Int.toNat_of_nonneg (Int.emod_nonneg into.a (b := place.part.word.length) (by omega))] at divided
  generalize (into.a % place.part.word.length).toNat = phase, into.over place.part.word.length = copy,
    labels.step / place.part.word.length = copies at *
  have sum : into.eval t + i * labels.step = place.part.word.length * (copy.eval t + i * copies) + phase := by
    rw [divided, ← whole]; grind
  obtain ⟨index, early, is_index⟩ := copy_within (copy := copy.eval t + i * copies)
    (repeats := place.part.repeats + place.part.growth * (place.start + place.step * t)) short (by omega)
    (by simp only [Poly.eval_plus, Poly.eval_sub, Poly.eval_times, Poly.eval_along, Poly.eval_mk, Int.mul_neg,
          Int.zero_mul, Int.add_zero] at high
        rw [Int.natCast_add, Int.natCast_mul]
        omega)
  obtain ⟨word, counts⟩ := Spells.copy spells early
  obtain rfl : n = start + index * place.part.word.length + phase := by
    rw [is_index, Int.mul_comm _ (index : Int)] at sum
    have := Int.natCast_mul index place.part.word.length
    omega
  refine ⟨(word phase short).trans (List.getElem_eq_getD none), fun army plays => ?_⟩
  simp only [Rule.turn, word.count_take army (Nat.le_of_lt short), counts, Reading.turn, Reading.pace, Poly.eval_plus,
    Poly.eval_times, Poly.eval_add, Poly.eval_along, is_at.counts army plays, Int.natCast_add, Int.natCast_mul,
      ← is_index]
  clear low high whole divided sum offset is_label is_index counts
  grind

/-- Reads the pattern at the cells that lie `offset` before those of a patch. -/
def Certificate.read (certificate : Certificate) (layout : Array (List Part)) (patch : Patch) (offset : Cell) :
    Except Doubt Reading := do
  let labels ← Patch.labels { patch with x := patch.x.plus (-offset.1), y := patch.y.plus (-offset.2) }
  let place ← certificate.find layout labels
  place.read labels patch.cells

theorem Certificate.read_sound {certificate : Certificate} {layout : Array (List Part)} {colour : Colouring}
    (holds : ∀ index, ∀ part ∈ layout.getD index [], part.Holds colour certificate.rule.armies)
    {patch : Patch} {offset : Cell} {reading : Reading} (found : certificate.read layout patch offset = .ok reading)
    {t i : Nat} (within : i < patch.cells.eval t) :
    reading.Shows certificate.rule colour t i
      (label ((patch.cell t i).1 - offset.1, (patch.cell t i).2 - offset.2)) := by
  simp only [Certificate.read, bind_ok] at found
  obtain ⟨labels, located, place, placed, read⟩ := found
  obtain ⟨index, listed⟩ := find_mem placed
  refine Place.read_sound (holds index _ listed) read within (.trans ?_ (Patch.labels_sound located within))
  simp only [Patch.cell, Poly.eval_plus]
  congr 3 <;> omega

end Caracole
