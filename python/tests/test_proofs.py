"""Theorems and patterns."""

import pickle
from fractions import Fraction

import pytest

import caracole


def test_a_theorem_is_stated_in_full_and_pickles() -> None:
    theorem = caracole.prove("knight ferz")
    assert theorem is not None
    assert theorem.densities == (Fraction(1, 2), Fraction(1, 2))
    assert "The armies take turns for ever" in theorem.full_statement
    copy = pickle.loads(pickle.dumps(theorem))
    assert (copy.summary, copy.full_statement) == (theorem.summary, theorem.full_statement)
    assert copy.army_at(10**15, 7) == theorem.army_at(10**15, 7)


def test_a_proof_sets_the_verdict_of_a_pattern_that_pickles() -> None:
    assert caracole.classify("knight threeleaper", radius=40).verdict != "regular"
    pattern = pickle.loads(pickle.dumps(caracole.classify("knight threeleaper", radius=40, prove=True)))
    assert (pattern.verdict, pattern.kind, pattern.settled_ring) == ("regular", "periodic", pattern.theorem.ring)
    assert str(pattern).startswith("Proved")
    assert pattern.picture(width=300).png.startswith(b"\x89PNG")


def test_an_endless_walk_is_proved_and_verified() -> None:
    theorem = caracole.prove_walk("wazir", board="diamond", prefer="-label")
    assert theorem is not None
    assert caracole.verify_walk(theorem.certificate) == pickle.loads(pickle.dumps(theorem))
    assert caracole.prove_walk("knight") is None
    with pytest.raises(ValueError, match="invalid"):
        caracole.verify_walk(theorem.certificate.replace(":prefer=-label", ""))
