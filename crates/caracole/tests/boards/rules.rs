use caracole::rule::{PlacementRule, Preset, RuleSpec};

use crate::assert_refused;

const SAMPLE: &str = include_str!("../samples/rule-v1.toml");
const SAMPLE_NAME: &str = "rule:knight,to-1.2+to1.2:rotate=90:mirror:first=1:bars=01,11:board.down:board.rings=diamond:\
                           board.radius=9:board.region=y%3E%3D0:board.order=ring,x";

fn name(file: &[u8]) -> caracole::Result<String> {
    Ok(RuleSpec::from_toml(file)?.placement_rule()?.name())
}

#[test]
fn the_sample_reads_as_people_save_it() {
    let curly = SAMPLE.replace("\"place\"", "\u{201c}place\u{201d}");
    let files = [
        SAMPLE.into(),
        format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n\r\n")).into_bytes(),
        format!("\u{feff}{curly}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SAMPLE.replace("pieces", "Pieces").replace("[board]", "[BOARD]").replace("knight", " Knight").into_bytes(),
        SAMPLE.replace("\"place\"", "\"Place\"").into_bytes(),
        RuleSpec::from_toml(SAMPLE.as_bytes()).unwrap().to_toml().into_bytes(),
    ];
    for file in files {
        assert_eq!(name(&file).unwrap(), SAMPLE_NAME);
    }
}

#[test]
fn a_faulty_file_is_refused_by_its_cause() {
    let edits = [
        ("version = 1", "version = 2", "version 2"),
        ("mirror", "miror", "miror"),
        ("first = 1", "first = 1\nFIRST = 2", "twice"),
        ("first = 1", "first = ", "line 6"),
        ("\"place\"", "\"mex\"", "for `mex`"),
        ("[board]", "[walk]\nprefer = 'x'\n[board]", "only walks take `prefer`"),
        ("y >= 0", "y >= z", "in the board's region"),
        ("01,11", "01", "wrong size"),
        ("90", "45", "multiples of 90"),
    ];
    for (from, to, cause) in edits {
        assert_refused(name(SAMPLE.replace(from, to).as_bytes()), cause);
    }
}

#[test]
fn a_name_regenerates_its_rule_even_from_a_url() {
    let decoded = SAMPLE_NAME.replace("%3E%3D", ">=").replace('+', " ");
    for word in [SAMPLE_NAME, &decoded] {
        assert_eq!(RuleSpec::from_words(&[word]).unwrap().placement_rule().unwrap().name(), SAMPLE_NAME);
    }
    let defaults = "RULE:N,2.1:board=Spiral:rotate=360:first=0:bars=01,10";
    assert_eq!(defaults.parse::<PlacementRule>().unwrap().name(), "rule:knight,knight");
}

#[test]
fn a_damaged_name_is_refused() {
    let names = [
        ("rule:knight:first=1:first=1", "twice"),
        ("rule:knight:bord=hex", "did you mean 'board'"),
        ("rule:knight:first", "copy the name again"),
        ("rule:knight:board.label=x%2", "copy the name again"),
        ("rule:knight:board=hex:board.label=hex", "keep one"),
        ("rule:knight:board=domino", "only walks"),
        ("rule:knight knight", "alone"),
    ];
    for (name, cause) in names {
        assert_refused(name.parse::<PlacementRule>(), cause);
    }
}

#[test]
fn every_preset_holds_a_canonical_name() {
    for preset in Preset::all() {
        assert_eq!(
            RuleSpec::preset(&preset.name.to_uppercase()).unwrap().placement_rule().unwrap().name(),
            preset.rule
        );
    }
    assert_refused(RuleSpec::preset("red-and-blak"), "did you mean 'red-and-black'");
}
