//! The names of pieces, each defined in the notation that users write.

use crate::error::bad_input;
use crate::text::folded;

/// The usual name comes first, then its aliases.
const NAMED: &[(&[&str], &str)] = &[
    (&["wazir", "vazir"], "W"),
    (&["ferz", "fers"], "F"),
    (&["dabbaba", "satrap"], "D"),
    (&["knight"], "N"),
    (&["alfil", "aspbad"], "A"),
    (&["threeleaper", "dromedary", "spehbed"], "H"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["tripper", "marzban"], "G"),
    (&["fourleaper"], "0,4"),
    (&["giraffe"], "1,4"),
    (&["stag", "lancer"], "2,4"),
    (&["antelope"], "3,4"),
    (&["commuter"], "4,4"),
    (&["eland"], "3,5"),
    (&["flamingo"], "1,6"),
    (&["king", "mann", "commoner", "guard"], "WF"),
    (&["war-machine"], "WD"),
    (&["alibaba"], "DA"),
    (&["modern-elephant"], "FA"),
    (&["wizard"], "FC"),
    (&["champion"], "WDA"),
    (&["squirrel"], "DNA"),
    (&["centaur"], "KN"),
    (&["marquis"], "WN"),
    (&["priest"], "FN"),
    (&["carpenter"], "DN"),
    (&["phoenix"], "WA"),
    (&["kirin"], "FD"),
    (&["mastodon"], "WFDA"),
    (&["gnu", "wildebeest"], "NC"),
    (&["okapi"], "NZ"),
    (&["bison"], "CZ"),
    (&["buffalo"], "NCZ"),
    (&["zebu"], "1,3+1,4"),
    (&["fiveleaper", "root-25-leaper", "root-25"], "0,5+3,4"),
    (&["root-50-leaper", "root-50"], "1,7+5,5"),
    (&["rook"], "R"),
    (&["bishop"], "B"),
    (&["queen"], "Q"),
    (&["nightrider"], "NN"),
    (&["dabbabarider"], "DD"),
    (&["alfilrider"], "AA"),
    (&["camelrider"], "CC"),
    (&["zebrarider"], "ZZ"),
    (&["archbishop", "princess", "cardinal"], "BN"),
    (&["chancellor", "empress"], "RN"),
    (&["amazon"], "QN"),
    (&["dragon-king"], "RF"),
    (&["dragon-horse"], "BW"),
    (&["waran"], "RNN"),
    (&["gold"], "WfF"),
    (&["silver"], "FfW"),
    (&["shogi-knight"], "fN"),
    (&["lance"], "fR"),
];

pub(super) const COUNT: usize = NAMED.len();

/// Names that sources give to different pieces, and what to write instead.
const DISPUTED: &[(&str, &str)] = &[
    ("elephant", "alfil, modern-elephant or QNN"),
    ("dragon", "dragon-king, dragon-horse or the moves themselves"),
    ("frog", "the moves themselves, like ferz+threeleaper"),
    ("caliph", "the moves themselves, like bishop+camel"),
];

/// The names that canonical spellings use. Stored rule names hold them, so this list is frozen.
pub(super) const CANONICAL: &[&str] = &[
    "wazir",
    "ferz",
    "dabbaba",
    "knight",
    "alfil",
    "threeleaper",
    "camel",
    "zebra",
    "tripper",
    "fourleaper",
    "giraffe",
    "stag",
    "antelope",
    "commuter",
    "king",
    "rook",
    "bishop",
    "queen",
    "nightrider",
];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    NAMED.iter().flat_map(|(names, _)| names.iter().copied())
}

pub(super) fn usual() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(names, _)| names[0])
}

pub(super) fn aliases(usual: &str) -> &'static [&'static str] {
    NAMED.iter().find(|(names, _)| names[0] == usual).map_or(&[], |(names, _)| &names[1..])
}

pub(super) fn definition(name: &str) -> crate::Result<Option<&'static str>> {
    let name = folded(name);
    if let Some((_, instead)) = DISPUTED.iter().find(|(disputed, _)| *disputed == name) {
        return Err(bad_input!("sources disagree on how the {name} moves; write {instead}"));
    }
    let is_it = |known: &&str| known.bytes().filter(|&letter| letter != b'-').eq(name.bytes());
    let found = NAMED.iter().find(|(names, _)| names.iter().any(is_it));
    Ok(found.map(|&(_, definition)| definition))
}
