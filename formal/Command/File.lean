import Lean.Data.Json.Parser
import Lean.Data.Json.FromToJson.Basic
import Command.RuleName

/-!
# Reading a certificate of version 1
-/

namespace Caracole.File

open Lean (Json)

def fields : List String := ["format", "version", "rule", "ring", "period", "counts", "rings"]

def segment (armies : Nat) (json : Json) : Except String Segment := do
  let #[letters, repeats, growth] ← json.getArr? | throw "a segment must be [word, repeats, growth]"
  let letters ← letters.getStr?
  let known := ".123456789abcdefghijklmnopqrstuvw".toList.take (armies + 1)
  ensure (!letters.isEmpty && letters.toList.all known.contains)
    s!"a word is one or more of the characters {String.ofList known}"
  return ⟨word letters, ← repeats.getNat?, ← growth.getNat?⟩

/-- The rule's name, and the certificate. -/
def read (text : String) : Except String (String × Certificate) := do
  let json ← Json.parse (text.dropPrefix "\uFEFF").copy
  let field (α : Type) [Lean.FromJson α] (key : String) : Except String α :=
    (json.getObjValAs? α key).mapError (s!"{key}: " ++ ·)
  ensure ((← field String "format") = "caracole-certificate") "its format is not caracole-certificate"
  let version ← field Nat "version"
  ensure (version = 1) s!"it has version {version}; this checker reads version 1: plain leapers on the square spiral"
  for key in (← json.getObj?).keys do
    ensure (fields.contains key) s!"it has the unknown field {key.quote}"
  let name ← field String "rule"
  let rule ← RuleName.read name
  let rings ← field (Array (Array (Array Json))) "rings"
  let counts ← field (List Nat) "counts"
  let period ← field Nat "period"
  let ring ← field Nat "ring"
  ensure (1 ≤ ring && 1 ≤ period) "its ring and its period must be at least 1"
  ensure (rings.size = period && rings.all (·.size = 4))
    "it must list as many rings as its period, each with four sides"
  ensure (counts.length = rule.armies) "it needs one count for each army"
  let sides ← rings.flatten.mapM fun side => side.toList.mapM (segment rule.armies)
  return (name, { rule, ring, period, counts, sides })

end Caracole.File
