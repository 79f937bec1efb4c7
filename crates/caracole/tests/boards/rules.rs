use caracole::board::{Cell, CellNames};
use caracole::expr::Expr;
use caracole::rule::{Key, PlacementRule, Preset, Process, RuleSpec, WalkRule};
use caracole::walk;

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

#[test]
fn every_key_survives_a_file_and_json() {
    for key in Key::all() {
        let mut spec = RuleSpec::from_words(&["knight"]).unwrap();
        spec.amend(&[(key, Some("7".into()))]).unwrap();
        assert_eq!(spec.settings().map(|(key, _)| key.name).collect::<Vec<_>>(), [key.name]);
        assert_eq!(RuleSpec::from_toml(spec.to_toml().as_bytes()).unwrap(), spec);
        assert_eq!(serde_json::from_value::<RuleSpec>(serde_json::json!(spec)).unwrap(), spec);
    }
}

#[test]
fn variants_have_canonical_names() {
    let names = [
        ("rule:N,N:turns=1,2:facing=east,east:blocked", "rule:knight,knight"),
        ("rule:N,W:turns=2,1,1", "rule:knight,wazir:turns=2,1,1"),
        ("rule:cycle:N/C/N/C,cycle:K/K", "rule:knight/camel,king"),
        ("rule:N,N:facing=East,west:cw", "rule:knight,knight:facing=east,west.cw"),
        ("rule:N,N:mirror:facing=east.cw,east.cw", "rule:knight,knight:mirror"),
        ("rule:N,N:board=gnomon:facing=east,north.cw", "rule:knight,knight:board=gnomon:facing=east,north.cw"),
        ("rule:RD,F3", "rule:rook,ferz+alfil+tripper"),
        ("rule:RD,F3:blocked", "rule:rook+dabbaba,1.1r3:blocked"),
        ("rule:N,N,N:bars=cycle", "rule:knight,knight,knight:bars=010,001,100"),
        ("rule:N,N,N:bars=1>2>3,1>1", "rule:knight,knight,knight:bars=110,001,000"),
    ];
    for (typed, name) in names {
        for word in [typed, name] {
            let rule: PlacementRule = word.parse().unwrap();
            assert_eq!(rule.name(), name);
            assert_eq!(self::name(rule.spec().to_toml().as_bytes()).unwrap(), name);
        }
    }
    let lists = b"pieces = ['N', 'N']\nturns = [2, 1]\nfacing = ['east', 'west:cw']\nbars = [[0, 1], [0, 0]]";
    assert_eq!(name(lists).unwrap(), "rule:knight,knight:bars=01,00:turns=2,1:facing=east,west.cw");
}

#[test]
fn an_army_faces_as_the_board_is_drawn() {
    let rule: PlacementRule = "rule:N,N,N:facing=south,east.cw,north".parse().unwrap();
    let opening = |army| [1, 2].map(|label| rule.board_of(army).cell(label).unwrap()).map(|cell| (cell.x, cell.y));
    assert_eq!([0, 1, 2].map(opening), [[(0, -1), (1, -1)], [(1, 0), (1, -1)], [(0, 1), (-1, 1)]]);
    let hex: PlacementRule = "rule:N,N:board=hex:facing=south-east,west".parse().unwrap();
    assert_eq!(hex.board_of(0).cell(1), Some(Cell::new(0, 1)));
}

#[test]
fn an_error_blames_its_key() {
    let faults = [
        ("rule:N,N:turns=1,3", "turns", "no army"),
        ("rule:N,N:turns=1,1", "turns", "red never has a turn"),
        ("rule:N,N:facing=east", "facing", "2 in all"),
        ("rule:N,N:facing=east,wets", "facing", "did you mean 'west'"),
        ("rule:N,N:board=gnomon:facing=east,west", "facing", "other cells"),
        ("rule:N,N:bars=1>3", "bars", "from 1 to 2"),
        ("rule:N,N:rotate=45", "rotate", "multiples"),
        ("rule:N,N:first=x", "first", "first"),
        ("rule:N,N:prefer=x", "prefer", "only walks"),
        ("rule:N,N/knigth", "pieces", "did you mean"),
    ];
    for (name, key, cause) in faults {
        let error = name.parse::<PlacementRule>().unwrap_err();
        assert_eq!((error.key(), error.item()), (Some(key), (key == "pieces").then_some(1)), "{name}");
        assert_refused(Err::<(), _>(error), cause);
    }
    assert_refused(RuleSpec::from_typed_words(&["knight+N"]), "for 2 armies, put spaces between them");
    assert!(RuleSpec::from_typed_words(&["knight+wazir"]).is_ok());
}

fn route(rule: &WalkRule, moves: u64) -> Vec<Cell> {
    let mut steps: Vec<walk::Step> = Vec::new();
    walk::Run::new(rule, moves).unwrap().finish(&mut steps).unwrap();
    steps.iter().map(|step| step.to).collect()
}

fn walker(piece: &str, keys: &[(&str, &str)]) -> WalkRule {
    let mut spec = RuleSpec::from_words(&[piece]).unwrap();
    let changes = keys.iter().map(|&(name, value)| (Key::find(name, Process::Walk).unwrap(), Some(value.into())));
    spec.amend(&changes.collect::<Vec<_>>()).unwrap();
    let rule = spec.walk_rule().unwrap();
    assert_eq!(route(&rule.name().parse().unwrap(), 200), route(&rule, 200));
    assert_eq!(route(&rule.spec().walk_rule().unwrap(), 200), route(&rule, 200));
    rule
}

#[test]
fn a_rule_that_stops_or_limits_riders_tells_them_from_leaps() {
    let blocked = ("blocked", "");
    let short = walker("F3", &[blocked]);
    let cells = route(&short, 1000);
    assert_eq!((cells.len(), short.label(cells[129])), (130, Some(216)));
    // East, then two back over the visited origin.
    let back = ("prefer", "if(moves == 0, abs(x-1), abs(x+1)) + 9*abs(y)");
    let second = |piece, stop| route(&walker(piece, &[stop, back, ("radius", "3")]), 2)[2];
    assert_eq!(second("rook+dabbaba", blocked), Cell::new(-1, 0));
    assert_eq!(second("W2+B", blocked), Cell::new(2, 0));
    let furthest = walker("1,1x+2,2x", &[("range", "2"), ("prefer", "-x-y")]);
    assert_eq!(route(&furthest, 1)[1], Cell::new(4, 4));
    assert_eq!(walker("rook+dabbaba", &[("range", "2")]).name(), "rule:rook:walk:range=2");
    assert_eq!(walker("W3", &[("range", "2")]).name(), "rule:wazir+dabbaba:walk");
}

#[test]
fn stored_rules_keep_their_meaning() {
    let stored = "rule:0.1x4+bishop:walk:blocked";
    assert_eq!(walker("WDH+0,4+B", &[("blocked", "")]).name(), stored);
    assert_eq!(stored.parse::<WalkRule>().unwrap().name(), stored);
    assert_eq!(walker("W4+B", &[("blocked", "")]).name(), "rule:0.1r4+bishop:walk:blocked");
    let disputed = [
        ("fQ", "fRfB"),
        ("sQ", "sRB"),
        ("frQ", "frRfrB"),
        ("sfN", "fN"),
        ("sbN", "bN"),
        ("vlN", "lN"),
        ("vrN", "rN"),
        ("vsN", "sN"),
        ("svN", "vN"),
    ];
    for (old, plain) in disputed {
        assert_refused(old.parse::<PlacementRule>(), "XBoard");
        let (spec, notes) =
            RuleSpec::from_toml_with_notes(format!("version = 1\npieces = ['{old}']").as_bytes()).unwrap();
        assert_eq!((spec.placement_rule().unwrap(), notes.len()), (plain.parse().unwrap(), 1));
    }
}

#[test]
fn a_table_is_part_of_the_rule_that_calls_it() {
    let named = |table: &str, prefer: &str| {
        let mut spec = RuleSpec::from_words(&["king"]).unwrap();
        spec.table = Some(table.into());
        spec.walk.prefer = Some(prefer.into());
        spec
    };
    let mut spec = named("v=a,b.txt,w=[1,2]", "V(label)");
    assert_refused(spec.walk_rule(), "needs the file 'a,b.txt'");
    spec.read_tables(|_| Ok(b"0 9\n1 8\n2 7\n3 6\n4 5\n5 1\n6 3\n7 2\n8 4\n".to_vec())).unwrap();
    let rule = spec.walk_rule().unwrap();
    assert_eq!(rule.name(), "rule:king:walk:table=v%3Da,b.txt%40e54df310c874:prefer=v%28label%29");
    assert_eq!(rule.name().parse::<WalkRule>().unwrap(), rule);
    assert_refused(
        walk::Run::new(&rule, 2).unwrap().finish(&mut ()),
        "(-2,-1), label 19, on move 2: the table has 9 terms, and index 19 needs at least 20",
    );
    assert_refused(named("v=b.txt@0123456789ab", "x").read_tables(|_| Ok(b"1, 2".to_vec())), "holds other terms");
    assert_eq!(named("w=[1,2]", "x").walk_rule().unwrap().name(), "rule:king:walk:prefer=x");
    let board = named("w=-1[5 -7]", "x").checked_board().unwrap();
    let term = |text| CellNames::new(&board, Cell::ORIGIN).eval(&Expr::parse(text, &board.vocabulary())?);
    assert_eq!(term("w(label)").unwrap(), -7);
    assert_refused(term("w(-2)"), "its first has index -1");
}

#[test]
fn the_knight_is_trapped_on_the_folded_wedge_after_fifty_moves() {
    assert_eq!(route(&walker("knight", &[("board", "folded-wedge")]), 1000).len(), 51);
}
