"""Placements and their pictures: keeping, pickling, checkpoints, looks, films and print."""

import multiprocessing
import pickle
import struct

import pytest

import caracole


def size_of(png):
    return struct.unpack(">II", png[16:24])


def test_a_small_placement_is_simulated_once():
    for first in ("counts", "array", "picture"):
        placement = caracole.place("knight zebra", radius=300)
        asks = {
            "counts": lambda own: own.counts,
            "array": lambda own: own.array().tolist(),
            "picture": lambda own: own.picture(width=100).png,
        }
        answers = {name: asks[name](placement) for name in (first, *asks)}
        assert placement._native.runs == 1
        assert all(ask(caracole.place("knight zebra", radius=300)) == answers[name] for name, ask in asks.items())


def test_placements_pictures_and_films_pickle():
    placement = caracole.place("knight ferz", radius=20)
    copy, picture, film = pickle.loads(pickle.dumps((placement, placement.picture(scale=2), placement.film(frames=2))))
    assert (copy.array() == placement.array()).all()
    assert size_of(picture.png) == (82, 82)
    assert film.gif.startswith(b"GIF89a")
    far = pickle.loads(pickle.dumps(caracole.prove("knight ferz").place(radius=10**12)))
    assert far.cells == (2 * 10**12 + 1) ** 2
    assert pickle.loads(pickle.dumps(caracole.walk("knight", max_moves=9).picture())).png


def drawn(radius):
    return caracole.place("knight zebra", radius=radius).picture(width=900).png


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_draws_after_its_parent_has():
    expected = drawn(300)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(drawn, (300,)).get(timeout=120) == expected


def test_a_run_goes_on_from_its_checkpoints(tmp_path, caplog):
    assert caracole.place("knight zebra", radius=200, checkpoints=tmp_path).cells == 401**2
    extended = caracole.place("knight zebra", radius=300, checkpoints=tmp_path)
    assert extended.counts == caracole.place("knight zebra", radius=300).counts
    assert "going on from the checkpoint" in caplog.text
    with pytest.raises(ValueError, match="a folder of its own"):
        caracole.place("knight", radius=5, checkpoints=tmp_path)


def test_looks_palettes_films_and_print(tmp_path, caplog):
    assert "<circle" in caracole.place("queen", radius=500).picture(width=200).svg
    assert "bold look" in caplog.text
    placement = caracole.place("knight knight", radius=100)
    assert "<polyline" in placement.picture(look="outline").svg
    assert "#0d1021" in placement.picture(palette="night", caption=True).svg
    placement.zoom(3, width=40, height=30, frames=3).save(tmp_path / "f%d.png")
    assert size_of((tmp_path / "f3.png").read_bytes()) == (40, 30)
    small = caracole.place("knight knight", radius=2)
    small.worksheet().save(tmp_path / "class.pdf")
    assert (tmp_path / "class.pdf").read_bytes().startswith(b"%PDF")
    assert small.answers().svg.count("♞") == small.counts[0] + 1
    with pytest.raises(ValueError, match="is not a palette"):
        assert placement.picture(palette="nite").png


def test_a_picture_that_passes_the_ceiling_can_still_be_saved(tmp_path):
    picture = caracole.place("wazir ferz dabbaba knight alfil zebra camel", radius=2200, memory=2_000_000).picture(
        scale=1
    )
    with pytest.raises((RuntimeError, ValueError), match="memory ceiling"):
        assert picture.png
    picture.save(tmp_path / "a.png")
    assert size_of((tmp_path / "a.png").read_bytes()) == (4401, 4401)
