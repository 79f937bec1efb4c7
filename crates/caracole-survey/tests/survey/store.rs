use std::path::{Path, PathBuf};

use caracole::pattern::{Comparison, classify};
use caracole::place::Size;
use caracole::proof::Search;
use caracole_survey::{Crew, Deepening, Merge, Row, Shard, Survey, Verdict};
use rusqlite::Connection;
use tempfile::tempdir;

use crate::{assert_refused, contents, finish, plan, rows, surveyed};

const LEAPERS: &str = r#"{"pieces": ["knight", "ferz", "zebra", "wazir"], "thumbnail": 16}"#;

fn deepening(json: &str) -> Deepening {
    serde_json::from_str(json).unwrap()
}

fn merged(sources: &[PathBuf], target: &Path) -> Survey {
    caracole::job::drive(&mut Merge::new(sources, target).unwrap(), &mut ()).unwrap()
}

#[test]
fn a_row_holds_what_the_library_finds_for_its_rule() {
    let folder = tempdir().unwrap();
    for row in rows(&surveyed(&folder.path().join("a.db"), &plan(LEAPERS, 90), Shard::WHOLE), "{}") {
        let (rule, size) = (row.rule.parse().unwrap(), Size::Radius(90));
        let report = classify(&rule, size).unwrap();
        assert_eq!((row.verdict.name(), row.scan), (report.verdict.name(), report.scan.map(|scan| scan.verdict)));
        assert_eq!(row.sector_count, Some(report.sectors.len() as u64));
        assert_eq!(row.settled_ring, (row.verdict == Verdict::Regular).then_some(report.settled_ring));
        assert!((row.densities.unwrap()[1] - report.densities.armies[1]).abs() < 1e-6);
        let swapped = Comparison::new(&rule, size).unwrap().finish().unwrap().pop();
        assert!((row.order_change.unwrap() - swapped.map_or(0.0, |other| 1.0 - other.agreement)).abs() < 1e-6);
    }
}

#[test]
fn rows_do_not_depend_on_how_the_work_was_split() {
    let (folder, plan) = (tempdir().unwrap(), plan(LEAPERS, 50));
    let path = |name: &str| folder.path().join(name);
    let whole = contents(&surveyed(&path("whole"), &plan, Shard::WHOLE));
    assert_eq!(whole.len(), 16);

    let parts = [3, 1, 2].map(|part| {
        surveyed(&path(&part.to_string()), &plan, Shard::new(part, 3).unwrap());
        path(&part.to_string())
    });
    let gaps = merged(&parts[..2], &path("merged")).gaps().unwrap();
    assert_eq!(gaps.iter().map(|gap| (gap.shard.to_string(), gap.missing)).collect::<Vec<_>>(), [("2/3".into(), 5)]);
    let all = merged(&parts, &path("merged"));
    assert_eq!((contents(&all), all.gaps().unwrap()), (whole.clone(), vec![]));

    let remote = Survey::create(&path("remote"), &plan).unwrap();
    let mut work = remote.unfinished(Shard::WHOLE).unwrap();
    let sent = serde_json::to_string(&remote.take(&mut work, 7).unwrap()).unwrap();
    let mut crew = Crew::default();
    crew.threads = 5;
    let found = crew.perform(serde_json::from_str(&sent).unwrap(), &mut ()).unwrap();
    work.keeper.keep(&found).unwrap();
    work.keeper.keep(&found).unwrap();
    let rest = remote.unfinished(Shard::WHOLE).unwrap();
    assert_eq!(rest.tasks(), 9);
    finish(&remote, rest);
    assert_eq!(contents(&remote), whole);
}

#[test]
fn deepening_reruns_only_the_undecided_and_proves_only_the_regular() {
    let (folder, plan) = (tempdir().unwrap(), plan(LEAPERS, 60));
    let path = |name: &str| folder.path().join(name);
    let survey = surveyed(&path("deep"), &plan, Shard::WHOLE);
    let before = rows(&survey, "{}");
    let further = deepening(r#"{"radius": 150, "prove": true, "max_ring": 200}"#);
    for part in [2, 1] {
        finish(&survey, survey.deepening(&further, Shard::new(part, 2).unwrap()).unwrap());
    }
    for (old, new) in before.iter().zip(rows(&survey, "{}")) {
        assert_eq!(new.radius, if old.verdict == Verdict::Regular { 60 } else { 150 });
        assert_eq!(new.proof_limit, (new.verdict == Verdict::Regular).then_some(200));
        let theorem =
            new.proof_limit.and_then(|ring| Search::new(&new.rule.parse().unwrap(), ring).unwrap().finish().unwrap());
        assert_eq!(new.proof_ring.zip(new.proof_period), theorem.map(|theorem| (theorem.ring(), theorem.period())));
    }
    let totals = survey.totals().unwrap();
    assert!(totals.tally.proved > 0 && totals.depths.len() == 2);
    assert_eq!(survey.deepening(&further, Shard::WHOLE).unwrap().tasks(), 0);

    surveyed(&path("shallow"), &plan, Shard::WHOLE);
    for (name, order) in [("a", ["deep", "shallow"]), ("b", ["shallow", "deep"])] {
        assert_eq!(contents(&merged(&order.map(path), &path(name))), contents(&survey));
    }
    assert_refused(survey.deepening(&deepening(r#"{"radius": 60}"#), Shard::WHOLE), "already has radius 60");
    assert_refused(survey.deepening(&deepening("{}"), Shard::WHOLE), "say how");
}

#[test]
fn a_failing_rule_is_recorded_and_stops_nothing() {
    let (folder, plan) = (tempdir().unwrap(), plan(r#"{"rules": ["rule:knight:board=hilbert", "ferz ferz"]}"#, 40));
    let survey = surveyed(&folder.path().join("a.db"), &plan, Shard::WHOLE);
    let [failed, fine] = <[Row; 2]>::try_from(rows(&survey, "{}")).unwrap();
    assert_eq!((failed.verdict, fine.verdict, fine.error), (Verdict::Failed, Verdict::Regular, None));
    assert!(failed.error.unwrap().contains("hilbert"));
    assert_eq!(survey.unfinished(Shard::WHOLE).unwrap().tasks(), 1);
}

#[test]
fn filters_orders_and_pages_agree_with_doing_it_by_hand() {
    let folder = tempdir().unwrap();
    let survey = surveyed(&folder.path().join("a.db"), &plan(LEAPERS, 60), Shard::WHOLE);
    let all = rows(&survey, "{}");
    let only = |test: &dyn Fn(&Row) -> bool| all.iter().filter(|row| test(row)).cloned().collect::<Vec<_>>();
    assert_eq!(rows(&survey, r#"{"verdicts": ["regular"]}"#), only(&|row| row.verdict == Verdict::Regular));
    assert_eq!(rows(&survey, r#"{"scans": ["none"]}"#), only(&|row| row.scan.unwrap().name() == "none"));
    assert_eq!(rows(&survey, r#"{"piece": "3,2"}"#), only(&|row| row.rule.contains("zebra")));
    assert_eq!(rows(&survey, r#"{"proved": true}"#), []);
    let mut sorted = all.clone();
    sorted.sort_by_key(|row| std::cmp::Reverse(row.settled_ring));
    assert_eq!(rows(&survey, r#"{"sort": "settled"}"#), sorted);
    assert_eq!(rows(&survey, r#"{"sort": "settled", "skip": 2, "limit": 3}"#), sorted[2..5]);
    assert!(rows(&survey, r#"{"sort": "order", "reverse": true}"#).is_sorted_by_key(|row| row.order_change));
    assert!(rows(&survey, r#"{"sort": "sectors"}"#).iter().rev().is_sorted_by_key(|row| row.sector_count));
    assert_refused(survey.count(&serde_json::from_str(r#"{"piece": "' OR 1 --"}"#).unwrap()), "OR");
}

#[test]
fn a_file_that_holds_anything_else_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let own = plan(LEAPERS, 20);
    Survey::create(&path("survey"), &own).unwrap();
    Survey::create(&path("other"), &plan(r#"{"reach": 1}"#, 20)).unwrap();
    std::fs::write(path("text"), "my notes, which are long enough to be taken for the header of a database").unwrap();
    Connection::open(path("foreign")).unwrap().execute_batch("CREATE TABLE rules (x)").unwrap();
    for (name, cause) in
        [("text", "not a Caracole survey"), ("foreign", "not a Caracole survey"), ("other", "other rules")]
    {
        let before = std::fs::read(path(name)).unwrap();
        assert_refused(Survey::create(&path(name), &own), cause);
        assert_eq!(std::fs::read(path(name)).unwrap(), before);
    }
    assert_refused(Survey::create(&path("survey"), &plan(LEAPERS, 30)), "at radius 20");
    assert_refused(Merge::new(&[path("survey"), path("other")], &path("merged")), "no part of");
    assert_refused(Survey::open(&path("merged")), "no survey at");
}

#[test]
fn the_sample_of_version_1_opens_and_a_newer_version_is_refused() {
    let folder = tempdir().unwrap();
    let copy = folder.path().join("a.db");
    std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/survey-1.db"), &copy).unwrap();
    let survey = Survey::open(&copy).unwrap();
    let proved = rows(&survey, r#"{"proved": true, "piece": "ferz"}"#).pop().unwrap();
    assert_eq!((proved.rule.as_str(), proved.proof_ring), ("rule:ferz,ferz", Some(1)));
    assert_eq!(survey.plan().unwrap().rule(proved.number).unwrap().name(), proved.rule);
    assert!(survey.thumbnail(1).unwrap().unwrap().starts_with(b"\x89PNG"));
    assert_eq!(survey.unfinished(Shard::WHOLE).unwrap().tasks(), 0);
    assert!(rows(&survey, r#"{"kinds": ["periodic"], "sort": "leader"}"#).contains(&proved));
    assert_eq!(std::fs::read(&copy).unwrap(), include_bytes!("../samples/survey-1.db"), "reading changes nothing");

    let client = Connection::open(&copy).unwrap();
    client.execute_batch("ALTER TABLE rules ADD COLUMN kind; UPDATE rules SET kind = 'pretty'").unwrap();
    let survey = Survey::open(&copy).unwrap();
    finish(&survey, survey.deepening(&deepening(r#"{"radius": 70}"#), Shard::WHOLE).unwrap());
    let upgraded = rows(&Survey::open(&copy).unwrap(), "{}");
    assert!(upgraded[0].radius == 70 && upgraded[0].kind.is_some() && upgraded.contains(&proved));
    let own: String = client.query_one("SELECT own_kind FROM rules WHERE number = 1", [], |row| row.get(0)).unwrap();
    assert_eq!(own, "pretty");

    client.pragma_update(None, "user_version", 3).unwrap();
    assert_refused(Survey::open(&copy), "version 3");
}

#[test]
fn the_sample_of_version_2_opens() {
    let folder = tempdir().unwrap();
    let copy = folder.path().join("a.db");
    std::fs::write(&copy, include_bytes!("../samples/survey-2.db")).unwrap();
    let survey = Survey::open(&copy).unwrap();
    let found = rows(&survey, r#"{"kinds": ["periodic"], "leader": 2, "proved": true}"#);
    assert_eq!(found.iter().map(|row| &row.rule).collect::<Vec<_>>(), ["rule:ferz,ferz"]);
    assert_eq!(survey.unfinished(Shard::WHOLE).unwrap().tasks(), 0);
}

#[test]
fn rows_are_filtered_and_sorted_by_kind_and_leader() {
    let folder = tempdir().unwrap();
    let choice =
        r#"{"rules": ["queen", "knight zebra", "ferz ferz", "knight wazir", "wazir knight"], "orders": false}"#;
    let survey = surveyed(&folder.path().join("a.db"), &plan(choice, 200), Shard::WHOLE);
    let by_kind = rows(&survey, r#"{"sort": "kind"}"#);
    assert!(by_kind.is_sorted_by_key(|row| row.kind));
    assert_eq!([&by_kind[0].rule, &by_kind[4].rule], ["rule:ferz,ferz", "rule:queen"]);
    assert_eq!(rows(&survey, r#"{"kinds": ["sparse"]}"#), by_kind[4..]);
    let by_leader = rows(&survey, r#"{"sort": "leader"}"#);
    assert!(by_leader.is_sorted_by_key(|row| row.leader.unwrap_or(u64::MAX)));
    let second = rows(&survey, r#"{"leader": 2}"#);
    assert!(!second.is_empty() && second.iter().all(|row| row.leader == Some(2)));
}

#[test]
fn a_merge_keeps_the_proofs_of_one_copy_and_the_depth_of_another() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let deepened = |name: &str, how: &str| {
        let survey = surveyed(&path(name), &plan(r#"{"reach": 1, "thumbnail": 16}"#, 40), Shard::WHOLE);
        finish(&survey, survey.deepening(&deepening(how), Shard::WHOLE).unwrap());
        contents(&survey)
    };
    let proved = deepened("proved", r#"{"prove": true}"#);
    let deep = deepened("deep", r#"{"radius": 80, "verdicts": ["regular", "mixed", "irregular"]}"#);
    assert!(proved.iter().any(|(_, row)| row.proof_ring.is_some()));
    let both = contents(&merged(&["proved", "deep"].map(path), &path("a")));
    assert_eq!(contents(&merged(&["deep", "proved"].map(path), &path("b"))), both);
    for (((picture, row), (_, proved)), (deep_picture, _)) in both.iter().zip(&proved).zip(&deep) {
        assert_eq!((row.radius, picture), (80, deep_picture));
        assert_eq!((row.proof_ring, row.proof_period), (proved.proof_ring, proved.proof_period));
        assert_eq!(row.description.as_ref().unwrap().starts_with("Proved"), row.proof_ring.is_some());
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let own = plan(LEAPERS, 20);
    surveyed(&path("whole"), &own, Shard::WHOLE);
    let whole = std::fs::read(path("whole")).unwrap();
    for lost in [1, 212, 4095, 4096, 4097, whole.len() / 2] {
        let cut = &whole[..whole.len() - lost];
        std::fs::write(path("cut"), cut).unwrap();
        assert_refused(Survey::open(&path("cut")), "cut short");
        assert_refused(Survey::create(&path("cut"), &own), "cut short");
        assert_refused(Merge::new(&[path("whole"), path("cut")], &path("merged")), "cut short");
        assert_eq!(std::fs::read(path("cut")).unwrap(), cut);
    }
}

#[test]
fn an_open_read_neither_holds_up_the_work_nor_loses_it() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let survey = surveyed(&path("a"), &plan(LEAPERS, 20), Shard::WHOLE);
    let further = |radius| {
        let how = format!(r#"{{"radius": {radius}, "verdicts": ["regular", "mixed", "irregular"]}}"#);
        survey.deepening(&deepening(&how), Shard::WHOLE).unwrap()
    };
    let files = || std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let browser = Connection::open(path("a")).unwrap();
    let open_a_read = || browser.execute_batch("BEGIN; CREATE TEMP TABLE seen AS SELECT * FROM rules").unwrap();
    let close_it = || browser.execute_batch("ROLLBACK").unwrap();

    open_a_read();
    let mut work = further(30);
    let found = Crew::default().perform(survey.take(&mut work, 99).unwrap(), &mut ()).unwrap();
    work.keeper.keep(&found).unwrap();
    assert!(work.keeper.left_over().unwrap_err().to_string().contains("a.waiting-"));
    close_it();
    work.keeper.close(&mut ()).unwrap();
    assert_eq!((files(), rows(&survey, "{}")[15].radius), (vec![path("a")], 30));

    open_a_read();
    let stop_at_the_end = |done| if done < 16 { Ok(()) } else { Err(caracole::Error::Stopped) };
    assert!(survey.run(further(40), &Crew::default(), stop_at_the_end).is_err());
    close_it();
    assert!(rows(&merged(&files(), &path("a")), "{}").iter().all(|row| row.radius == 40));
}
