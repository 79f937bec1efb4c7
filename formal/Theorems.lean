import Theorems.Published
import Theorems.TwoKnights

/-!
# What each theorem rests on

The build fails if a list changes. `propext`, `Classical.choice` and `Quot.sound` are the standard foundations of
Lean. A name with `native_decide` in it stands for one finite computation that was run as compiled code.
-/

open Caracole

/-- info: 'Caracole.Rule.play_exists' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs (whitespace := lax) in
#print axioms Rule.play_exists

/-- info: 'Caracole.Rule.play_unique' depends on axioms: [propext, Quot.sound] -/
#guard_msgs (whitespace := lax) in
#print axioms Rule.play_unique

/-- info: 'Caracole.Rule.board_exists' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs (whitespace := lax) in
#print axioms Rule.board_exists

/-- info: 'Caracole.Rule.board_unique' depends on axioms: [propext, Quot.sound] -/
#guard_msgs (whitespace := lax) in
#print axioms Rule.board_unique

/-- info: 'Caracole.Certificate.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs (whitespace := lax) in
#print axioms Certificate.check_sound

/-- info: 'Caracole.Published.first_terms' depends on axioms:
  [propext, Quot.sound, Published.computed._native.native_decide.ax_1_1] -/
#guard_msgs (whitespace := lax) in
#print axioms Published.first_terms

/-- info: 'Caracole.TwoKnights.every_cell' depends on axioms:
  [propext, Classical.choice, Quot.sound, TwoKnights.computed._native.native_decide.ax_1_1] -/
#guard_msgs (whitespace := lax) in
#print axioms TwoKnights.every_cell

/-- info: 'Caracole.TwoKnights.half_planes' depends on axioms:
  [propext, Classical.choice, Quot.sound, TwoKnights.computed._native.native_decide.ax_1_1] -/
#guard_msgs (whitespace := lax) in
#print axioms TwoKnights.half_planes

/-- info: 'Caracole.TwoKnights.counts' depends on axioms:
  [propext, Classical.choice, Quot.sound, TwoKnights.computed._native.native_decide.ax_1_1] -/
#guard_msgs (whitespace := lax) in
#print axioms TwoKnights.counts

/-- info: 'Caracole.TwoKnights.density' depends on axioms:
  [propext, Classical.choice, Quot.sound, TwoKnights.computed._native.native_decide.ax_1_1] -/
#guard_msgs (whitespace := lax) in
#print axioms TwoKnights.density
