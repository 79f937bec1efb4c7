import pickle
from pathlib import Path

import numpy as np
import pytest

import caracole
from caracole import _native, _rule

CHESSBOARD = Path(__file__).parents[2] / "examples" / "chessboard.toml"


@pytest.mark.parametrize(("process", "options"), [("place", _rule.PlacementOptions), ("walk", _rule.WalkOptions)])
def test_every_key_is_a_typed_keyword(process, options):
    assert {key.replace("-", "_") for key, _ in _native.keys(process)} == set(options.__annotations__)


def test_a_keyword_overrides_a_named_rule():
    assert caracole.walk("rule:knight:walk:start-cell=1,1", start=5).rule == "rule:knight:walk:start=5"
    assert caracole.walk("rule:knight:walk:mirror", mirror=False).rule == "rule:knight:walk"


def test_pieces_may_be_tuples_and_a_matrix_an_array():
    placed = caracole.place([(1, 2), np.array([1, 3])], bars=np.eye(2, dtype=bool), turns=(2, 1), radius=2)
    assert placed.rule == "rule:knight,camel:bars=10,01:turns=2,1"
    assert caracole.walk((1, 2)).rule == "rule:knight:walk"
    with pytest.raises(ValueError, match="only 0, 1"):
        caracole.place("knight knight", bars=[[0, 2], [1, 0]], radius=2)


def test_a_board_takes_arrays_and_pickles():
    board = pickle.loads(pickle.dumps(caracole.Board("spiral", first=1)))
    cells = board.cell(np.arange(1, 26))
    assert cells.tolist() == [list(board.cell(label)) for label in range(1, 26)]
    assert board.label(*cells.T).tolist() == list(range(1, 26))
    assert board.label(np.array([[0], [1]]), [0, 1]).tolist() == [[1, 4], [2, 3]]
    with pytest.raises(TypeError, match="integers"):
        board.cell(np.array([1.5]))


def test_a_board_comes_from_a_file():
    assert caracole.Board(CHESSBOARD).label(7, 7) == 64
    assert caracole.place("rook", board=CHESSBOARD, radius=7).counts == (8,)


def test_a_table_is_a_file_or_its_terms(tmp_path):
    terms = [-label for label in range(100)]
    (tmp_path / "v.txt").write_text("".join(f"{index} {term}\n" for index, term in enumerate(terms)))
    expected = caracole.walk("king", prefer="-label", max_moves=3).labels().tolist()
    for table in (tmp_path / "v.txt", dict(enumerate(terms))):
        assert caracole.walk("king", prefer="v(label)", table={"v": table}, max_moves=3).labels().tolist() == expected
