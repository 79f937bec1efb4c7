//! One fuzz target a parser. Whatever a parser accepts is also written back and briefly played, since that is where
//! an odd input does its harm.

mod checks;
mod seeds;

pub struct Target {
    pub name: &'static str,
    /// Panics on a fault. `None` means that the input was refused, which is none.
    pub check: fn(&[u8]) -> Option<()>,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 12] = [
    Target { name: "pieces", check: checks::piece, seeds: seeds::pieces },
    Target { name: "numbers", check: checks::number, seeds: seeds::numbers },
    Target { name: "expressions", check: checks::expression, seeds: seeds::expressions },
    Target { name: "rule-names", check: checks::rule_names, seeds: seeds::rule_names },
    Target { name: "rule-files", check: checks::rule_file, seeds: seeds::rule_files },
    Target { name: "lists", check: checks::list, seeds: seeds::lists },
    Target { name: "b-files", check: checks::b_file, seeds: seeds::b_files },
    Target { name: "tables", check: checks::table, seeds: seeds::b_files },
    Target { name: "stripped", check: checks::stripped, seeds: seeds::stripped },
    Target { name: "checkpoints", check: checks::checkpoint, seeds: seeds::checkpoints },
    Target { name: "certificates", check: checks::certificate, seeds: seeds::certificates },
    Target { name: "requests", check: checks::request, seeds: seeds::requests },
];

/// A seed that is refused would leave the fuzzer at the door.
#[test]
fn every_seed_is_accepted() {
    let mut refused = Vec::new();
    for target in TARGETS {
        let seeds = (target.seeds)().into_iter().filter(|seed| (target.check)(seed).is_none());
        refused.extend(seeds.map(|seed| (target.name, String::from_utf8_lossy(&seed).into_owned())));
    }
    assert_eq!(refused, []);
}
