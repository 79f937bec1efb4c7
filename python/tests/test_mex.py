import pickle

import numpy as np
import pytest

import caracole


def test_the_array_the_lists_and_the_counts_agree():
    labelling = caracole.mex("knight", radius=12, first=1)
    board = caracole.Board("spiral", first=1)
    cells = [board.cell(label) for label in range(1, 626)]
    array = labelling.array()
    assert labelling.values().tolist() == [array[12 - y, 12 + x] for x, y in cells]
    assert labelling.counts == tuple(np.bincount(array.ravel()))
    assert (labelling.cells, labelling.highest, labelling.bounds) == (625, 4, (-12, -12, 12, 12))
    assert labelling.labels(0).tolist() == caracole.terms("knight", "army:1", radius=12, first=1).tolist()


def test_cells_beyond_the_size_have_no_value():
    none = caracole.NO_VALUE
    assert caracole.mex("queen", cells=3).array().tolist() == [[none, none, 2], [none, 0, 1], [none, none, none]]


def test_a_labelling_and_its_picture_pickle():
    labelling = caracole.mex("rook", radius=4, board="antidiagonal")
    copy, picture = pickle.loads(pickle.dumps((labelling, labelling.picture(width=200))))
    assert (copy.rule, copy.counts) == (labelling.rule, labelling.counts)
    # A rook in a quadrant plays Nim.
    assert copy.array()[2, :3].tolist() == [2, 3, 0]
    assert picture.png.startswith(b"\x89PNG")


def test_what_cannot_be_labelled_is_refused_at_once():
    with pytest.raises(ValueError, match="one piece"):
        caracole.mex("knight knight", radius=3)
    with pytest.raises(ValueError, match="would fit"):
        caracole.mex("queen", radius=10**6, memory=10**9)
    with pytest.raises(ValueError, match="exactly one"):
        caracole.mex("queen")
