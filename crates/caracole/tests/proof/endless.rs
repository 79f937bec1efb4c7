//! Endless walks against the walking engine, and their checker against false certificates.

use caracole::board::Cell;
use caracole::proof::endless::{self, NotEndless, WalkCertificate, WalkTheorem};
use caracole::walk::{Options, Path, Run};
use serde_json::{Value, json};

use crate::checker::{changed, leaves};
use crate::lined_boards;

fn search(rule: &str, max_moves: u64) -> Result<WalkTheorem, NotEndless> {
    endless::prove(&rule.parse().unwrap(), max_moves, &Options::default()).unwrap().finish().unwrap()
}

fn written(rule: &str) -> Value {
    serde_json::from_str(&search(rule, 200_000).unwrap().certificate().to_json()).unwrap()
}

/// Whether the checker accepts a certificate. The engine must then take the very route that it states.
fn accepts(written: &Value) -> bool {
    let Ok(certificate) = WalkCertificate::from_json(written.to_string().as_bytes()) else { return false };
    if certificate.moves_to_replay() > 1_000_000 {
        return false;
    }
    let Ok(theorem) = endless::verify(certificate, &Options::default()).finish().unwrap() else { return false };
    let mut path = Path::default();
    let moves = 4 * theorem.certificate().moves_to_replay() as u64 + 20_000;
    assert!(!Run::new(theorem.rule(), moves).unwrap().finish(&mut path).unwrap().trapped, "{written}");
    let number = |value: &Value| value.as_i64().unwrap();
    let mut real = path.routes()[0][number(&written["moves"]) as usize..].iter();
    let mut cell = Cell::new(number(&written["start"][0]), number(&written["start"][1]));
    let lap = |t: i64| {
        written["lap"].as_array().unwrap().iter().flat_map(move |stretch| {
            (0..number(&stretch[1]) + number(&stretch[2]) * t).flat_map(|_| stretch[0].as_array().unwrap())
        })
    };
    for (leap, &real) in (0..).flat_map(lap).zip(&mut real) {
        assert_eq!(cell, real, "{written}");
        cell = Cell::new(cell.x + number(&leap[0]), cell.y + number(&leap[1]));
    }
    true
}

#[test]
fn winding_and_escaping_walks_are_proved_with_their_shares() {
    let shares =
        [("wazir:walk", "1"), ("ferz:walk", "1/2"), ("dabbaba:walk", "1/4"), ("knight:walk:prefer=-label", "0")];
    for (rule, share) in shares {
        assert_eq!(search(&format!("rule:{rule}"), 200_000).unwrap().share(), share, "{rule}");
    }
    assert!(accepts(&serde_json::from_slice(include_bytes!("../samples/certificate-v3.json")).unwrap()));
}

#[test]
fn walks_that_end_are_never_proved() {
    assert_eq!(search("rule:knight:walk", 200_000).unwrap_err().to_string(), "the piece is trapped after 2,015 moves");
    assert!(!search("rule:gnu:walk", 1_000_000).unwrap_err().trapped);
}

#[test]
fn whatever_is_proved_on_any_board_is_the_route_taken() {
    for board in lined_boards() {
        let rules = ["0.1:walk", "1.1:walk", "0.1+1.1:walk:start=7", "1.2:walk:prefer=-label", "0.1+0.2:walk:nearest"];
        let found = rules.iter().filter_map(|rule| search(&format!("rule:{rule}:board={board}"), 40_000).ok());
        let checked =
            found.inspect(|theorem| assert!(accepts(&serde_json::from_str(&theorem.certificate().to_json()).unwrap())));
        assert!(checked.count() >= 2, "{board}");
    }
}

#[test]
fn no_part_of_a_route_can_be_changed() {
    for rule in ["rule:wazir:walk", "rule:ferz:walk", "rule:king:walk:board=shells", "rule:knight:walk:prefer=-label"] {
        let certificate = written(rule);
        assert!(accepts(&certificate));
        for path in leaves(&certificate, "") {
            let Some(number) = certificate.pointer(&path).unwrap().as_i64() else { continue };
            for other in [number - 1, number + 1, -number, u32::MAX.into()].into_iter().filter(|&other| other != number)
            {
                // These two say only how the work is shared between the replay and the induction.
                let is_free = ["/ring", "/replayed_laps"].contains(&path.as_str());
                assert!(!accepts(&changed(&certificate, &path, json!(other))) || is_free, "{rule} {path} = {other}");
            }
        }
    }
}

/// With nothing replayed but the opening, only the induction can object.
#[test]
fn a_route_that_another_rule_would_leave_is_rejected() {
    let along_the_axis = |rule: &str| {
        json!({ "format": "caracole-certificate", "version": 3, "rule": rule, "moves": 0, "start": [9, 0], "ring": 0,
            "replayed_laps": 0, "lap": [[[[1, 0]], 1, 0]] })
    };
    assert!(accepts(&along_the_axis("rule:wazir:walk:start-cell=9,0:prefer=-label")));
    for rule in [
        "wazir:walk:start-cell=9,0",
        "king:walk:start-cell=9,0:prefer=-label",
        "wazir:walk:start-cell=8,0:prefer=-label",
    ] {
        assert!(!accepts(&along_the_axis(&format!("rule:{rule}"))), "{rule}");
    }
    let certificate = written("rule:wazir:walk");
    assert!(accepts(&changed(&certificate, "/rule", json!("rule:king:walk"))));
    for rule in ["wazir+dabbaba+threeleaper+knight:walk:start=3", "wazir:walk:board=diamond", "wazir:walk:mirror"] {
        assert!(!accepts(&changed(&certificate, "/rule", json!(format!("rule:{rule}")))), "{rule}");
    }
}

#[test]
fn other_walks_are_declined_by_name() {
    for (rule, key) in
        [("rook:walk", "pieces"), ("knight:walk:visits=2", "visits"), ("knight:walk:board=hilbert", "board")]
    {
        let declined = endless::prove(&format!("rule:{rule}").parse().unwrap(), 10, &Options::default()).err().unwrap();
        assert_eq!(declined.key(), Some(key));
    }
}
