import Caracole.Check.Reading

/-!
# Every far cell of the pattern obeys the rule
-/

namespace Caracole

/-- A piece that closes the cells of a patch: it is placed `(first + i * gain) / 2` turns before the army comes. -/
structure Lead where
  first : Poly
  gain : Int

/-- The pieces round a patch that close its cells to an army, if they come in time. -/
def Rule.leads (rule : Rule) (here : Reading) (around : List (Cell × Reading)) (army : Nat) : List Lead :=
  let turn := here.turn rule.armies army
  let pace := here.pace rule.armies army
  around.filterMap fun (offset, there) =>
    (there.army.filter fun other => other < rule.armies && rule.closesAt other army offset).map fun other =>
      ⟨turn - there.turn rule.armies other, pace - there.pace rule.armies other⟩

/-- Runs `step` on each item, up to the first error. -/
@[specialize] def forEach {α ε : Type} (step : α → Except ε Unit) : List α → Except ε Unit
  | [] => .ok ()
  | item :: rest => step item >>= fun _ => forEach step rest

theorem forEach_sound {α ε : Type} {step : α → Except ε Unit} {items : List α} {done : Unit}
    (accepted : forEach step items = .ok done) : ∀ item ∈ items, step item = .ok () := by
  induction items with
  | nil => simp
  | cons item rest earlier =>
    obtain ⟨_, first, others⟩ := bind_ok.1 accepted
    exact List.forall_mem_cons.2 ⟨first, earlier others⟩

/-- One piece that comes in time is enough, so a doubt about another matters only if there is none. -/
def someInTime (cells : Poly) (doubt : Doubt) : List Lead → Except Doubt Unit
  | [] => .error doubt
  | lead :: rest =>
    match throughout (lead.first.plus (-1)) lead.gain cells with
    | .ok _ => .ok ()
    | .error new =>
      someInTime cells (if doubt matches .broken | .tooIntricate && !new matches .broken then new else doubt) rest

theorem someInTime_sound {cells : Poly} {doubt : Doubt} {leads : List Lead}
    (accepted : someInTime cells doubt leads = .ok ()) :
    ∃ lead ∈ leads, throughout (lead.first.plus (-1)) lead.gain cells = .ok () := by
  fun_induction someInTime cells doubt leads with
  | case1 => cases accepted
  | case2 _ lead _ _ passes => exact ⟨lead, .head _, passes⟩
  | case3 _ _ _ _ _ earlier => exact (earlier accepted).imp fun _ found => ⟨.tail _ found.1, found.2⟩

/-- Pairs each offset with what is read there. -/
@[specialize] def readAll (read : Cell → Except Doubt Reading) : List Cell → Except Doubt (List (Cell × Reading))
  | [] => .ok []
  | offset :: rest => do .ok ((offset, ← read offset) :: (← readAll read rest))

theorem readAll_sound {read : Cell → Except Doubt Reading} {offsets : List Cell} {around : List (Cell × Reading)}
    (found : readAll read offsets = .ok around) :
    (∀ offset ∈ offsets, ∃ there, (offset, there) ∈ around) ∧
      ∀ pair ∈ around, pair.1 ∈ offsets ∧ read pair.1 = .ok pair.2 := by
  induction offsets generalizing around with
  | nil => cases found; simp
  | cons offset rest earlier =>
    simp only [readAll, bind_ok, Except.ok.injEq] at found
    obtain ⟨there, first, others, rest_read, rfl⟩ := found
    obtain ⟨complete, right⟩ := earlier rest_read
    exact ⟨List.forall_mem_cons.2 ⟨⟨there, .head _⟩, fun _ listed => (complete _ listed).imp fun _ => .tail _⟩,
      List.forall_mem_cons.2 ⟨⟨.head _, first⟩, fun _ listed => (right _ listed).imp_left (.tail _)⟩⟩

namespace Certificate

variable (certificate : Certificate)

/-- Checks that every cell of a patch obeys the rule. -/
def attempt (layout : Array (List Part)) (offsets : List Cell) (patch : Patch) : Except Doubt Unit := do
  let rule := certificate.rule
  ensure (patch.cells.plus (-1)).neverNegative (.ofSign (patch.cells.plus (-1)))
  let here ← certificate.read layout patch (0, 0)
  let around ← readAll (certificate.read layout patch) offsets
  ensure (here.army.all (· < rule.armies)) .broken
  (List.range rule.armies) |> forEach fun army =>
    let leads := rule.leads here around army
    if here.army = some army then leads |> forEach fun lead => throughout (-lead.first) (-lead.gain) patch.cells
    else someInTime patch.cells .broken leads

/-- The sides of all the rings from `first` on. -/
def patches (first : Nat) : List Patch :=
  (List.range certificate.period).flatMap fun phase => (List.range 4).map fun s =>
    let ring : Poly := ⟨(first + phase : Nat), certificate.period, 0⟩
    let back := (4 - s) % 4
    let start := facing back (ring, (-ring).plus 1)
    ⟨start.1, start.2, facing back (0, 1), ring.times 2⟩

/-- Checks every ring from `first` on. -/
def induction (layout : Array (List Part)) (first : Nat) : Except (Patch × Doubt) Unit :=
  coverBy (certificate.attempt layout certificate.rule.offsets) 1000000000 (certificate.patches first)

variable {certificate} {layout : Array (List Part)} {colour : Colouring}

theorem attempt_sound (holds : ∀ index, ∀ part ∈ layout.getD index [], part.Holds colour certificate.rule.armies)
    {patch : Patch} (accepted : certificate.attempt layout certificate.rule.offsets patch = .ok ()) :
    patch.All (certificate.rule.Obeys colour) := by
  simp only [attempt, bind_ok, ensure_ok] at accepted
  obtain ⟨_, -, here, read_here, around, read_around, _, known, checked⟩ := accepted
  obtain ⟨complete, right⟩ := readAll_sound read_around
  intro t i within army
  have own : here.Shows certificate.rule colour t i (label (patch.cell t i)) := by
    simpa using read_sound holds read_here within
  rw [own.army]
  by_cases plays : army < certificate.rule.armies
  case neg => exact ⟨fun owns => by simp [owns, plays] at known, fun found => absurd found.1 plays⟩
  have blocked_iff : certificate.rule.Blocked colour army (patch.cell t i) ↔
      ∃ lead ∈ certificate.rule.leads here around army, 0 < lead.first.eval t + i * lead.gain := by
    have now := own.turn army plays
    simp only [Rule.blocked_iff, Rule.leads, List.mem_filterMap, Option.map_eq_some_iff, Option.filter_eq_some_iff,
      Bool.and_eq_true, decide_eq_true_eq]
    constructor
    · rintro ⟨offset, listed, other, also_plays, closes, owns, earlier⟩
      obtain ⟨there, seen⟩ := complete offset listed
      have shows := read_sound holds (right _ seen).2 within
      have := shows.turn other also_plays
      refine ⟨_, ⟨_, seen, other, ⟨shows.army ▸ owns, also_plays, closes⟩, rfl⟩, ?_⟩
      simp only [Poly.eval_sub, Int.mul_sub] at *
      omega
    · rintro ⟨_, ⟨⟨offset, there⟩, seen, other, ⟨owns, also_plays, closes⟩, rfl⟩, ahead⟩
      have shows := read_sound holds (right _ seen).2 within
      have := shows.turn other also_plays
      refine ⟨offset, (right _ seen).1, other, also_plays, closes, shows.army.trans owns, ?_⟩
      simp only [Poly.eval_sub, Int.mul_sub] at *
      omega
  have checked := forEach_sound checked army (List.mem_range.2 plays)
  rw [blocked_iff]
  split at checked
  next owns =>
    refine iff_of_true owns ⟨plays, fun ⟨lead, listed, ahead⟩ => ?_⟩
    have := throughout_sound (forEach_sound checked lead listed) within
    simp only [Poly.eval_neg, Int.mul_neg] at this
    omega
  next not_own =>
    obtain ⟨lead, listed, passes⟩ := someInTime_sound checked
    have := throughout_sound passes within
    simp only [Poly.eval_plus] at this
    exact iff_of_false not_own fun free => free.2 ⟨lead, listed, by omega⟩

theorem patches_cover {holds : Cell → Prop} {first : Nat} (repeats : 0 < certificate.period) (outer : 1 ≤ first)
    (all : ∀ patch ∈ certificate.patches first, patch.All holds) (cell : Cell) (far : first ≤ Caracole.ring cell) :
    holds cell := by
  obtain ⟨turned, fits⟩ := facing_side (cell := cell) (by omega)
  have parts := Nat.mod_add_div (Caracole.ring cell - first) certificate.period
  have found := all _ (List.mem_flatMap.2 ⟨_, List.mem_range.2 (Nat.mod_lt (Caracole.ring cell - first) repeats),
    List.mem_map_of_mem (List.mem_range.2 (side_lt cell))⟩) ((Caracole.ring cell - first) / certificate.period)
      (position cell)
  generalize (Caracole.ring cell - first) % certificate.period = phase,
    (Caracole.ring cell - first) / certificate.period = t at *
  have := Int.natCast_mul certificate.period t
  refine cast (congrArg holds ?_) (found (by simp only [Poly.eval_times, Poly.eval_mk]; omega))
  rcases four_sides (side_lt cell) with is | is | is | is <;>
    simp only [is, facing, Prod.ext_iff, Patch.cell, Nat.reduceSub, Nat.reduceMod, Poly.eval_neg, Poly.eval_plus,
      Poly.eval_mk] at turned ⊢ <;> omega

theorem induction_sound (holds : ∀ index, ∀ part ∈ layout.getD index [], part.Holds colour certificate.rule.armies)
    {first : Nat} (repeats : 0 < certificate.period) (outer : 1 ≤ first)
    (accepted : certificate.induction layout first = .ok ()) :
    ∀ cell, first ≤ Caracole.ring cell → certificate.rule.Obeys colour cell :=
  patches_cover repeats outer (coverBy_sound (fun _ => attempt_sound holds) accepted)

end Caracole.Certificate
