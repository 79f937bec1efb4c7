use caracole::place::Options;
use caracole::proof::{Certificate, Replay, Validity, Verification};
use serde_json::{Value, json};

use crate::{assert_true_to, prove, verify, well_past};

const SAMPLE: &[u8] = include_bytes!("../samples/certificate-v1.json");
const QUADRANT: &[u8] = include_bytes!("../samples/certificate-v2.json");
const TWO_KNIGHTS: &[u8] = include_bytes!("../../../../examples/two-knights.json");
/// The pattern that two knights keep to for almost 3000 rings, claimed for ever.
const PASSING_PATTERN: &[u8] = include_bytes!("../samples/certificate-that-fails-at-4112.json");

const RULES: [&str; 10] = [
    "rule:cycle:ferz/dabbaba,ferz",
    "rule:knight,knight:board=antidiagonal",
    "rule:knight:board=shells",
    "rule:ferz,knight:board=diamond",
    "rule:0.1:board=hex",
    "knight",
    "ferz knight",
    "knight threeleaper",
    "wazir wazir",
    "rule:wazir,ferz:bars=11,01",
];

fn written(rule: &str) -> Value {
    serde_json::from_str(&prove(rule).certificate().to_json()).unwrap()
}

/// Whether the checker accepts a certificate. Whatever it accepts must be true.
fn accepts(certificate: &Value) -> bool {
    let Ok(certificate) = Certificate::from_json(certificate.to_string().as_bytes()) else { return false };
    let verdicts = [Replay::Own, Replay::Fast].map(|replay| verify(certificate.clone(), replay));
    match verdicts {
        [Validity::Valid(theorem), Validity::Valid(_)] => {
            assert_true_to(&theorem, well_past(&theorem));
            true
        }
        [Validity::Invalid(own), Validity::Invalid(fast)] => {
            assert_eq!(own, fast);
            false
        }
        _ => panic!("the replays disagree on {}", certificate.to_json()),
    }
}

/// The JSON pointer of every number and string.
pub fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(key, item)| leaves(item, &format!("{path}/{key}"))).collect()
        }
        Value::Object(fields) => fields.iter().flat_map(|(key, item)| leaves(item, &format!("{path}/{key}"))).collect(),
        _ => vec![path.to_owned()],
    }
}

pub fn changed(certificate: &Value, path: &str, value: Value) -> Value {
    let mut copy = certificate.clone();
    *copy.pointer_mut(path).unwrap() = value;
    copy
}

#[test]
fn the_stored_certificates_are_valid_and_are_what_the_search_finds() {
    for (file, rule) in [(SAMPLE, "knight"), (TWO_KNIGHTS, "knight knight"), (QUADRANT, RULES[1])] {
        let certificate = Certificate::from_json(file).unwrap();
        assert_eq!(Certificate::from_json(certificate.to_json().as_bytes()).unwrap(), certificate);
        assert_eq!(
            prove(rule).formulas(0),
            match verify(certificate, Replay::Own) {
                Validity::Valid(theorem) => theorem.formulas(0),
                Validity::Invalid(reason) => panic!("{reason}"),
            }
        );
    }
}

#[test]
fn a_pattern_that_only_looks_settled_is_rejected_before_any_replay() {
    let certificate = Certificate::from_json(PASSING_PATTERN).unwrap();
    let mut verification = Verification::new(certificate, Replay::Own, &Options::default()).unwrap();
    let Validity::Invalid(reason) = verification.finish().unwrap() else { panic!("accepted") };
    assert!(reason.contains("ring 4,112"), "{reason}");
    assert_eq!(verification.cells_replayed(), 0);
}

#[test]
fn no_number_can_be_changed() {
    for certificate in RULES.map(written) {
        assert!(accepts(&certificate));
        for path in leaves(&certificate, "") {
            let Some(number) = certificate.pointer(&path).unwrap().as_i64() else { continue };
            for other in [number - 1, number + 1, 2 * number + 2, u32::MAX.into(), i64::MAX] {
                assert!(!accepts(&changed(&certificate, &path, json!(other))), "{path} = {other} in {certificate}");
            }
        }
    }
}

#[test]
fn no_cell_can_be_changed() {
    for certificate in RULES.map(written) {
        for path in leaves(&certificate["rings"], "/rings") {
            let Some(word) = certificate.pointer(&path).unwrap().as_str() else { continue };
            for (place, letter) in (0..word.len()).flat_map(|place| [".", "1", "2"].map(|letter| (place, letter))) {
                let other = format!("{}{letter}{}", &word[..place], &word[place + 1..]);
                assert!(other == word || !accepts(&changed(&certificate, &path, json!(other))), "{path} = {other}");
            }
        }
    }
}

#[test]
fn another_rule_is_accepted_only_if_it_has_the_same_board() {
    let certificate = written("ferz ferz");
    let under = |rule: &str| accepts(&changed(&certificate, "/rule", json!(rule)));
    assert!(["rule:ferz,camel", "rule:alfil,ferz", "rule:ferz,ferz:first=1"].into_iter().all(under));
    let others = ["rule:ferz,knight", "rule:wazir,ferz", "rule:ferz", "rule:ferz,ferz:bars=11,11", "rule:bishop,ferz"];
    assert!(!others.into_iter().any(under));
    let certificate = written("knight threeleaper");
    for code in 1..64 {
        assert_eq!(accepts(&changed(&certificate, "/rule", json!(format!("code:{code} threeleaper")))), code == 8);
    }
}

/// These changes keep each side filled, and many keep the base case true, so only the induction can object.
#[test]
fn no_boundary_can_be_moved_or_turned() {
    let mut tried = 0;
    for certificate in RULES.map(written) {
        let paths: Vec<String> =
            leaves(&certificate["rings"], "/rings").into_iter().filter(|path| !path.ends_with("/0")).collect();
        let number = |path: &str| certificate.pointer(path).unwrap().as_i64().unwrap();
        let word =
            |path: &str| certificate.pointer(&format!("{}0", &path[..path.len() - 1])).unwrap().as_str().unwrap();
        let side_and_field = |path: &'_ str| (path.rsplitn(3, '/').last().map(str::to_owned), path.ends_with('1'));
        for (giver, taker) in paths.iter().flat_map(|giver| paths.iter().map(move |taker| (giver, taker))) {
            let cells = num_integer::lcm(word(giver).len(), word(taker).len());
            let [given, taken] = [giver, taker].map(|path| (cells / word(path).len()) as i64);
            if giver != taker && side_and_field(giver) == side_and_field(taker) && number(giver) >= given {
                let less = changed(&certificate, giver, json!(number(giver) - given));
                accepts(&changed(&less, taker, json!(number(taker) + taken)));
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn a_pattern_that_obeys_the_rule_but_is_never_reached_is_rejected() {
    let later = json!({ "format": "caracole-certificate", "version": 1, "rule": "ferz ferz", "ring": 5, "period": 1,
        "counts": [1041, 1040], "rings": [vec![[("21", 5, 1)]; 4]] });
    let mut verification = Verification::new(
        Certificate::from_json(later.to_string().as_bytes()).unwrap(),
        Replay::Own,
        &Options::default(),
    )
    .unwrap();
    let validity = verification.finish().unwrap();
    assert!(verification.induction_holds());
    assert!(matches!(validity, Validity::Invalid(reason) if reason.contains("41 pieces")));
    assert!(accepts(&changed(&later, "/counts", json!([41, 40]))));
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let sample = str::from_utf8(SAMPLE).unwrap();
    let files = [
        (sample.replace("\"version\": 1", "\"version\": 9, \"more\": []"), "version 9"),
        (sample.replace("rule:knight", "rule:knight:board=diamond"), "has version 2"),
        (sample.replace("caracole-certificate", "shopping-list"), "shopping-list"),
        (sample.replace("\"counts\"", "\"note\": 1, \"counts\""), "unknown field"),
        (sample.replace("\"counts\"", "\"ring\": 1, \"counts\""), "duplicate field"),
        (sample.replace("\"1.....\"", "\"2.....\""), "characters .1"),
        (sample.replace("\"1.....\"", "\"\""), "a word is 1 to"),
        (sample.replace("rule:knight", "rule:nightrider"), "rider"),
        (sample[..sample.len() / 2].to_owned(), "cut off"),
        (String::new(), "cut off"),
        ("[".repeat(1_000_000), "not a certificate"),
        (sample.replace("\"rings\": ", &format!("\"rings\": {}", "[".repeat(1_000_000))), "not a certificate"),
        (" ".repeat(Certificate::MAX_BYTES as usize + 1), "over the limit"),
    ];
    for (file, cause) in files {
        let error = Certificate::from_json(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.len() < 400, "expected {cause:?} in {error}");
    }
}
