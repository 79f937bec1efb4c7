//! Placements against published figures.

use caracole::place::{Engine, Line, Options, Run, Size};

fn counts(rule: &str, size: Size) -> (u64, Vec<u64>) {
    let counts = Run::new(&rule.parse().unwrap(), size).unwrap().finish(&mut ()).unwrap();
    (counts.empty, counts.armies)
}

/// Independent public programs agree on these.
#[test]
fn the_famous_pictures_have_their_published_counts() {
    let size = Size::Radius(4000);
    assert_eq!(counts("knight knight", size), (434_449, vec![31_792_670, 31_788_882]));
    assert_eq!(counts("knight knight knight", size), (3_813_947, vec![20_068_203, 20_062_987, 20_070_864]));
    assert_eq!(counts("alfil threeleaper", size), (170_744, vec![31_934_161, 31_911_096]));
}

/// Christoffer Lamtan's notebook draws 53 knights on this board.
#[test]
fn the_lone_knight_places_53_within_radius_6() {
    assert_eq!(counts("knight", Size::Radius(6)), (116, vec![53]));
}

#[test]
fn pieces_just_outside_the_radius_still_bar_cells() {
    for engine in [Engine::Fast, Engine::Plain] {
        let mut options = Options::default();
        options.engine = engine;
        let mut last = None;
        let mut run = Run::with_options(&"knight knight".parse().unwrap(), Size::Radius(6), &options).unwrap();
        run.finish(&mut |line: &Line| last = Some((line.span().label + 11, line.army_at(line.span().len - 1))))
            .unwrap();
        let (label, army) = last.unwrap();
        assert_eq!(label, 168);
        assert_ne!(army, Some(0));
    }
}

/// Black takes 0, 2, 5, 9 and red 1, 3, 4, 6, so both cursors have passed labels 0 to 6.
#[test]
fn after_some_rounds_only_cells_behind_every_cursor_count() {
    assert_eq!(counts("knight knight", Size::Pieces(4)), (0, vec![3, 4]));
}

/// Past 32,768 cells a line's summary takes several words, and the plain engine is too slow to be the twin.
#[test]
fn long_lines_agree_with_the_proof() {
    let rule = "knight knight".parse().unwrap();
    let theorem = caracole::proof::Search::new(&rule, 20_000).unwrap().finish().unwrap().unwrap();
    let proved = theorem.counts(Size::Radius(35_000)).unwrap();
    let (empty, armies) = counts("knight knight", Size::Radius(35_000));
    assert_eq!((proved.empty, proved.armies), (empty.into(), armies.into_iter().map(u128::from).collect()));
}
