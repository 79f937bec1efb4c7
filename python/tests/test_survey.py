import csv

import pytest

import caracole


def test_a_survey_holds_what_classify_says(tmp_path):
    heard = []
    survey = caracole.survey(tmp_path / "a.db", pieces="knight ferz N", radius=120, progress=lambda *a: heard.append(a))
    assert (heard[0], heard[-1]) == ((0, 4), (4, 4))
    for row in survey.rows():
        pattern = caracole.classify(row["rule"], radius=120)
        assert (row["verdict"], row["scan"]) == (pattern.verdict, pattern.scan)
        assert row["sector_count"] == len(pattern.sectors)
        assert row.keys() == caracole.Row.__annotations__.keys()
    assert survey.totals().keys() == caracole.Totals.__annotations__.keys()
    assert survey.count(piece="1,1") == 3
    assert survey.thumbnail(1).startswith(b"\x89PNG")
    assert survey.sheet(limit=2)._repr_png_().startswith(b"\x89PNG")


def test_an_exported_table_is_a_list_of_rules(tmp_path):
    survey = caracole.survey(tmp_path / "a.db", reach=1, radius=40)
    survey.export(tmp_path / "some.csv", sort="sectors", limit=3)
    with (tmp_path / "some.csv").open(newline="") as file:
        names = [row["rule"] for row in csv.DictReader(file)]
    again = caracole.survey(tmp_path / "b.db", rules=tmp_path / "some.csv", radius=40)
    assert [row["rule"] for row in again.rows()] == names == [row["rule"] for row in survey.rows(sort="sectors")[:3]]


def test_a_merge_names_its_gaps(tmp_path):
    part = caracole.survey(tmp_path / "2.db", reach=1, radius=20, shard=(2, 2))
    assert caracole.merge([part.path], tmp_path / "all.db").gaps() == [{"shard": "1/2", "missing": 5, "rules": 5}]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({}, ValueError, "what to survey"),
        ({"reach": 1, "shard": (0, 4)}, ValueError, "no shard"),
        ({"reach": 1, "threads": 0}, ValueError, "threads"),
        ({"reach": 1, "thread": 1}, TypeError, "thread"),
        ({"rules": "knight ferz"}, TypeError, "list of rules"),
    ],
)
def test_a_refused_survey_leaves_no_file(tmp_path, arguments, error, cause):
    with pytest.raises(error, match=cause):
        caracole.survey(tmp_path / "a.db", radius=20, **arguments)
    assert not list(tmp_path.iterdir())
