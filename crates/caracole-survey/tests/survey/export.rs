use caracole::Memory;
use caracole_survey::{Finding, Format, Query, Row, Shard, Survey};
use tempfile::tempdir;

use crate::{assert_refused, plan, rows, surveyed};

fn exported(survey: &mut Survey, extension: &str) -> caracole::Result<Vec<u8>> {
    let mut file = Vec::new();
    survey.export(&Query::default(), Format::named(extension)?, Memory::new(1 << 30), &mut file).finish()?;
    Ok(file)
}

fn text(survey: &mut Survey, extension: &str) -> String {
    String::from_utf8(exported(survey, extension).unwrap()).unwrap()
}

#[test]
fn every_format_holds_every_row() {
    let folder = tempdir().unwrap();
    let mut survey =
        surveyed(&folder.path().join("a.db"), &plan(r#"{"reach": 1, "board": "gnomon"}"#, 30), Shard::WHOLE);
    let all = rows(&survey, "{}");
    assert_eq!(
        text(&mut survey, "jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Row>>(),
        all
    );
    let names: Vec<_> = all.iter().map(|row| row.rule.clone()).collect();
    assert_eq!(caracole_survey::read_rules(&exported(&mut survey, "CSV").unwrap()).unwrap(), names);
    assert_eq!(text(&mut survey, "html").matches("data:image/png").count(), 9);
    assert_eq!(text(&mut survey, "svg").matches("data:image/png").count(), 9);
    assert!(exported(&mut survey, "png").unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn text_stays_text() {
    let folder = tempdir().unwrap();
    let mut survey = surveyed(&folder.path().join("a.db"), &plan(r#"{"rules": ["ferz"]}"#, 10), Shard::WHOLE);
    let mut row = rows(&survey, "{}").remove(0);
    let awkward = "=1+1,\"<b id=x>'); DROP TABLE rules; --";
    (row.rule, row.error) = (awkward.to_owned(), Some(awkward.to_owned()));
    survey.unfinished(Shard::WHOLE).unwrap().keeper.keep(&[Finding { row: row.clone(), thumbnail: None }]).unwrap();
    assert_eq!(rows(&survey, "{}"), [row]);
    let table = exported(&mut survey, "csv").unwrap();
    assert_eq!(csv::Reader::from_reader(&table[..]).records().next().unwrap().unwrap()[1], format!("'{awkward}"));
    for page in [text(&mut survey, "html"), text(&mut survey, "svg")] {
        assert!(page.contains("&lt;b id=x") && !page.contains("<b id=x"));
    }
}

#[test]
fn pictures_need_thumbnails_and_rows() {
    let folder = tempdir().unwrap();
    let mut bare = surveyed(&folder.path().join("a.db"), &plan(r#"{"reach": 1, "thumbnail": 0}"#, 10), Shard::WHOLE);
    assert_refused(exported(&mut bare, "html"), "without thumbnails");
    let mut empty = Survey::create(&folder.path().join("b.db"), &plan(r#"{"reach": 1}"#, 10)).unwrap();
    assert_refused(exported(&mut empty, "png"), "no rule");
    assert_eq!(text(&mut empty, "csv").lines().count(), 1);
}
