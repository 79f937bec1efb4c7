"""Sweeps, checks and look-ups."""

import gzip
import pickle
from pathlib import Path

import pytest

import caracole


def test_a_sweep_gives_walks_that_can_be_walked_again() -> None:
    walks = caracole.sweep("{k},{m}", "m=2..", "k=1..m-1").walks(3)
    assert [(walk.values, walk.cells_visited) for walk in walks] == [((2, 1), 2016), ((3, 1), 3723), ((3, 2), 4634)]
    assert len(walks[1].route()) == len(walks[1].labels()) == 3723
    with pytest.raises(ValueError, match="count="):
        caracole.sweep("1,{n}", "n=1..").walks()


def test_only_a_given_limit_makes_a_term_of_minus_one() -> None:
    assert caracole.sweep("1,{n}", "n=1..2", max_moves=5000).terms("cells").tolist() == [-1, 2016]
    with pytest.warns(RuntimeWarning, match="raise max_moves"):
        assert len(caracole.sweep("rook+{n},{n}", "n=1..2", cells="{10^(3*n)}").terms("moves")) == 1


def test_any_list_can_be_checked(tmp_path: Path) -> None:
    (tmp_path / "b.txt").write_text("0 0\n1 9\n2 3\n")
    verdict = caracole.walk("knight").listing("labels").check(tmp_path / "b.txt")
    assert not verdict
    assert (verdict.index, verdict.claimed, verdict.computed) == (2, 3, 2)
    assert caracole.listing("king", "values", process="mex").check("0, 1, 2, 3")
    assert caracole.Board("spiral").listing("x").check([0, 1, 1, 0, -1])
    assert caracole.catalogue()["A392177"].listing().check(caracole.oeis("A392177", 50)).terms == 50


def test_a_list_is_looked_up(tmp_path: Path) -> None:
    listing = caracole.listing("zebra camel ferz", "army:3")
    assert listing.known().matches == []
    (tmp_path / "stripped.gz").write_bytes(gzip.compress(f"A999999 ,{','.join(map(str, listing.terms(30)))},".encode()))
    known = listing.known(stripped=tmp_path / "stripped.gz")
    assert ([match.id for match in known.matches], known.searched) == (["A999999"], 1)


def test_results_pickle() -> None:
    walk, sweep = caracole.walk("knight"), caracole.sweep("1,{n}", "n=2..3")
    listing = walk.listing("labels")
    results = (walk, sweep, listing, listing.check([0]), listing.known())
    walk, sweep, listing, verdict, known = pickle.loads(pickle.dumps(results))
    assert walk.labels()[-1] == sweep.terms("last")[0] == listing.terms()[-1] == 2083
    assert verdict
    assert known.matches


def test_a_walk_tells_its_extent_and_whether_it_is_proved_endless() -> None:
    walk = caracole.walk("wazir", max_moves=8)
    assert (walk.width, walk.height, walk.density) == (3, 3, 1.0)
    assert "never trapped" in str(walk.theorem)
    assert caracole.walk("gnu", max_moves=8).theorem is None
