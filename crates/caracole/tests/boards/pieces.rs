use caracole::board::{Grid, Offset};
use caracole::piece::Piece;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{assert_refused, seeded};

fn piece(text: &str) -> Piece {
    text.parse().unwrap()
}

#[test]
fn every_notation_gives_the_same_moves() {
    let alike = [
        "knight KNIGHT 1,2 2,1 (1,2) 1.2 N N1 code:8",
        "king mann commoner WF K wazir+ferz code:3 Q1",
        "threeleaper dromedary spehbed H 0,3 code:32",
        "camel C L 1,3",
        "zebra Z J 2,3",
        "giraffe (4,1) 1,4 code:1024",
        "eland 3,5",
        "guard king",
        "wildebeest gnu",
        "cardinal archbishop",
        "phoenix WA",
        "kirin FD",
        "mastodon KAD",
        "camelrider 1,3x",
        "zebrarider 2,3x",
        "alfilrider 2,2x",
        "dabbabarider 0,2x",
        "fiveleaper root-25-leaper 0,5+3,4 (5,0)(4,3)",
        "rook R WW W0 0,1x R+dabbaba RDD",
        "nightrider NN N0",
        "W3 R3 WDH 0,1x3",
        "W10 0,1x10",
        "dragon-king Dragon_King RF",
        "waran rook+nightrider",
        "gold moves:0,1/0,-1/1,0/-1,0/1,1/-1,1",
        "lance fR moves:0,1x to0.1x",
        "fW moves:0,1",
        "sW moves:1,0/-1,0",
        "frW moves:0,1/1,0",
        "fsW moves:0,1/1,0/-1,0",
        "fF moves:1,1/-1,1",
        "lF moves:-1,1/-1,-1",
        "frF moves:1,1",
        "fN ffN shogi-knight moves:1,2/-1,2",
        "lN moves:-2,1/-2,-1",
        "vN moves:1,2/-1,2/1,-2/-1,-2",
        "sN moves:2,1/-2,1/2,-1/-2,-1",
        "fsN moves:2,1/-2,1",
        "lvN moves:-1,2/-1,-2",
        "fhN moves:1,2/-1,2/2,1/-2,1",
        "rhN moves:1,2/1,-2/2,1/2,-1",
        "frN moves:2,1",
        "rfN moves:1,2",
        "hrN moves:1,2/2,-1/-1,-2/-2,1",
        "hlN moves:-1,2/-2,-1/1,-2/2,1",
    ];
    for spellings in alike {
        let pieces: Vec<Piece> = spellings.split(' ').map(piece).collect();
        assert!(pieces.iter().all(|other| *other == pieces[0]), "{spellings}");
    }
}

#[test]
fn what_is_unclear_is_refused() {
    let refusals = [
        ("knigth", "did you mean 'knight'"),
        ("0,0", "not a move"),
        ("NX", "position 2"),
        ("W03", "leading 0"),
        ("fK", "directions of K"),
        ("fQ", "write fRfB"),
        ("sfN", "write fN for"),
        ("knight,knight", "space between armies: knight knight"),
        ("hW", "h needs"),
        ("8", "code:8"),
        ("code:0", "start at 1"),
        ("-1,2", "moves:-1,2"),
        ("knight+", "missing"),
        ("1,1025", "limit is 1024"),
        ("W1025", "limit is 1024"),
    ];
    for (text, cause) in refusals {
        assert_refused(text.parse::<Piece>(), cause);
    }
    for name in ["elephant", "dragon", "frog", "caliph"] {
        assert_refused(name.parse::<Piece>(), "sources disagree");
    }
    for modifier in "mcnpgi".chars() {
        assert_refused(format!("W{modifier}N").parse::<Piece>(), "position 2: the modifier");
    }
}

#[test]
fn on_hexagons_the_names_are_glinskis() {
    let hex = |name| Piece::parse(name, Grid::Hex).unwrap();
    let half = [(1, 2), (2, 1), (3, -1), (3, -2), (2, -3), (1, -3)].map(|(q, r)| Offset::new(q, r));
    assert!(half.iter().all(|&leap| hex("knight").attacks(leap) && hex("knight").attacks(-leap)));
    let counts = ["knight", "king", "rook", "queen"].map(|name| (hex(name).leaps().len(), hex(name).rides().len()));
    assert_eq!(counts, [(12, 0), (12, 0), (0, 6), (0, 12)]);
}

#[test]
fn every_name_and_number_comes_back() {
    for name in Piece::names() {
        assert!(piece(name).name() == Some(name) || piece(name).aliases().contains(&name), "{name}");
    }
    for code in 1..512 {
        assert_eq!(Piece::from_code(code, Grid::Square).unwrap().code(), Some(code));
    }
}

fn any_part() -> impl Strategy<Value = String> {
    let step = (-4..=4_i64, -4..=4_i64).prop_filter("a move", |&step| step != (0, 0));
    (step, select(&["", "", "", "x", "x2", "x5"][..]), any::<bool>()).prop_map(|((dx, dy), range, one_way)| {
        if one_way { format!("moves:{dx},{dy}{range}") } else { format!("{},{}{range}", dx.abs(), dy.abs()) }
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_spelling_parses_back(parts in vec(any_part(), 1..7), grid in select(&[Grid::Square, Grid::Hex][..])) {
        let piece = Piece::parse(&parts.join("+"), grid).unwrap();
        let code = piece.code().map(|code| format!("code:{code}"));
        let reversed = parts.iter().rev().cloned().collect::<Vec<_>>().join("+");
        let spellings = [piece.to_string(), piece.vectors(), reversed].into_iter().chain(piece.betza()).chain(code);
        for spelling in spellings {
            let again = Piece::parse(&spelling, grid).unwrap();
            prop_assert_eq!((again.to_string(), &again), (piece.to_string(), &piece), "{}", spelling);
        }
    }
}
