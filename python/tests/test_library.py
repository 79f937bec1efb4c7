import doctest
import importlib
import pkgutil
import re
import struct
from pathlib import Path

import numpy as np
import pytest

import caracole

ROOT = Path(__file__).parents[2]
KNIGHT = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
FERZ = [(x, y) for x in (-1, 1) for y in (-1, 1)]


def png_size(file):
    assert file.startswith(b"\x89PNG")
    return struct.unpack(">II", file[16:24])


def by_the_definition(leaps, radius):
    """Two armies, one piece at a time."""
    board, held, barred, cursors = caracole.Board(), {}, [set(), set()], [0, 0]
    while min(cursors) < (2 * radius + 1) ** 2:
        for army in (0, 1):
            while (cell := board.cell(cursors[army])) in held or cell in barred[army]:
                cursors[army] += 1
            held[cell] = army + 1
            barred[1 - army].update((cell[0] + dx, cell[1] + dy) for dx, dy in leaps[army])
    span = range(-radius, radius + 1)
    return np.array([[held.get((x, y), 0) for x in span] for y in reversed(span)], dtype=np.uint8)


def test_saving_never_replaces_a_read_only_file(tmp_path):
    target = tmp_path / "a.png"
    target.write_bytes(b"mine")
    target.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        caracole.place("knight", radius=3).picture().save(target)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"mine"]


def test_arrays_counts_and_labels_follow_the_definition():
    expected, placement = by_the_definition([KNIGHT, FERZ], 12), caracole.place(["N", "1,1"], radius=np.int32(12))
    assert placement.rule == "rule:knight,ferz"
    assert placement.array().dtype == np.uint8
    assert np.array_equal(placement.array(), expected)
    assert np.array_equal(placement.array(crop=(-2, 1, 5, 3)), expected[9:12, 10:18])
    assert [placement.empty, *placement.counts] == np.bincount(expected.ravel()).tolist()
    for army in (0, 1, 2):
        labels = sorted(caracole.Board().label(x - 12, 12 - y) for y, x in np.argwhere(expected == army))
        assert placement.labels(army).tolist() == labels


def test_cells_beyond_the_result_are_marked():
    assert caracole.place("knight knight", cells=2).array()[1].tolist() == [caracole.OUTSIDE, 1, 2]
    assert caracole.UNDECIDED in caracole.place("knight ferz", pieces=40).array()


def test_a_rule_can_be_a_name_a_preset_or_a_file(tmp_path):
    name = caracole.place("knight zebra", radius=1, bars="01,11", first=1).rule
    assert caracole.place(name, radius=1).rule == name == "rule:knight,zebra:first=1:bars=01,11"
    assert caracole.place("preset:red-and-black", radius=1).rule == caracole.presets()["red-and-black"]
    (tmp_path / "rule.toml").write_text('pieces = ["knight", "zebra"]\nbars = "01,11"', encoding="utf-16")
    assert caracole.place(tmp_path / "rule.toml", radius=1, first=1).rule == name


def test_the_trapped_knight():
    walk = caracole.walk("knight", first=1)
    assert (walk.cells_visited, walk.moves, walk.trapped, walk.last.label) == (2016, 2015, True, 2084)
    board = caracole.Board(first=1)
    assert [board.label(x, y) for x, y in walk.route()] == walk.labels().tolist() == caracole.oeis("A316667").tolist()


def test_a_walk_takes_its_options():
    walk = caracole.walk("king", start_cell=(-3, 5), prefer="-x,y", max_moves=2)
    assert (walk.trapped, walk.route().tolist()) == (False, [[-3, 5], [-2, 4], [-1, 3]])
    assert len(walk.labels()) == 3
    assert caracole.walk("knight", start=7, max_moves=1).labels()[0] == 7


def test_terms_too_large_for_int64_stay_exact():
    assert caracole.terms("knight knight", "army:1,map:term*10^20", 3).tolist() == [0, 2 * 10**20, 5 * 10**20]


def test_a_list_that_comes_short_warns():
    with pytest.warns(RuntimeWarning, match="only 0 of 5"):
        assert len(caracole.terms("ferz ferz", "empty", 5, radius=20)) == 0


def test_the_catalogue_computes_what_was_published():
    entry = caracole.catalogue()["A392177"]
    assert caracole.oeis(entry.id, len(entry.published)).tolist() == entry.published
    assert "A316667" in caracole.catalogue("knight")


def test_a_theorem_agrees_with_simulation_and_reaches_far_beyond_it():
    theorem = caracole.verify(caracole.prove("knight ferz").certificate)
    played, proved = caracole.place("knight ferz", radius=150), theorem.place(radius=150)
    assert (proved.counts, proved.empty) == (played.counts, played.empty)
    assert np.array_equal(proved.array(), played.array())
    assert np.array_equal(proved.array((140, 145, 160, 155)), played.array((140, 145, 160, 155)))
    assert [theorem.army_at(x, 0) for x in range(-150, 151)] == played.array()[150].tolist()
    far = theorem.place(radius=10**18)
    assert far.cells == far.empty + sum(far.counts) == (2 * 10**18 + 1) ** 2
    found = caracole.at("knight ferz", label=10**36)
    assert (found.method, found.label, found.army) == ("proof", 10**36, theorem.army_at(found.x, found.y))


def test_no_proof_is_none_and_a_false_one_is_refused():
    assert caracole.prove("knight knight", max_ring=50) is None
    with pytest.raises(RuntimeError, match="max_ring"):
        caracole.at("knight knight", cell=(10**9, 0), max_ring=50)
    with pytest.raises(ValueError, match="invalid"):
        caracole.verify(caracole.prove("ferz ferz").certificate.replace("rule:ferz,ferz", "rule:wazir,wazir"))


def test_results_show_themselves_in_jupyter(tmp_path):
    shown = [caracole.place("knight knight", radius=radius) for radius in (0, 3, 60, 500)]
    shown += [caracole.walk("knight"), caracole.Board("hex"), caracole.piece_picture("zebra")]
    pattern = caracole.classify("knight ferz", radius=80)
    shown += [pattern, *(pattern.picture(what, width=400) for what in ("scans", "lead", "shares"))]
    assert all(min(png_size(result._repr_png_())) > 50 for result in shown)
    picture = caracole.place("knight knight", radius=100).picture(width=67, colours="teal gold")
    picture.save(tmp_path / "a.PNG")
    picture.save(tmp_path / "a.svg")
    assert png_size((tmp_path / "a.PNG").read_bytes()) == (67, 67)
    assert "<svg" in (tmp_path / "a.svg").read_text()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.PNG", "a.svg"]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: caracole.place("knigth", radius=1), ValueError, "did you mean 'knight'"),
        (lambda: caracole.place("knight"), ValueError, "exactly one"),
        (lambda: caracole.place("knight", radius=1, cells=1), ValueError, "exactly one"),
        (lambda: caracole.place("knight", radius=-1), ValueError, "negative"),
        (lambda: caracole.place("knight", radius=1.5), TypeError, "integer"),
        (lambda: caracole.place("knight", radius=10**8), ValueError, "limit"),
        (lambda: caracole.place("knight", radius=10**6).array(), ValueError, "pass crop="),
        (lambda: caracole.place("knight", radius=1000, memory=10**6).array(), ValueError, "memory"),
        (lambda: caracole.place("knight", radius=1, prefer="x"), TypeError, "prefer"),
        (lambda: caracole.place("knight", radius=1).labels(2), ValueError, "army"),
        (lambda: caracole.place(Path("absent.toml"), radius=1), FileNotFoundError, "absent"),
        (lambda: caracole.place("knight", radius=1).picture().save("a.gif"), ValueError, "extension"),
        (lambda: caracole.walk("knight").route(0), ValueError, "no walker"),
        (lambda: caracole.at("knight", cell=(10**19, 0)), ValueError, "too far"),
        (lambda: caracole.prove("rook rook"), ValueError, "rider"),
        (lambda: caracole.oeis("A000001"), ValueError, "A000001"),
        (lambda: caracole.Board("spirl"), ValueError, "spiral"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_examples_in_the_docstrings_run():
    names = ["caracole", *(module.name for module in pkgutil.iter_modules(caracole.__path__, "caracole."))]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)
