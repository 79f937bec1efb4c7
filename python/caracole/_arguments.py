"""Checks of the arguments that many functions share."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, overload

_LARGEST_COORDINATE = 10**18


def integer(name: str, value: int) -> int:
    """Takes Python's and NumPy's integers, and nothing that would have to be rounded."""
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise TypeError(f"{name} must be an integer, like 1_000_000 or 10**6, not {value!r}")


@overload
def natural(name: str, value: int, bits: int = 64) -> int: ...
@overload
def natural(name: str, value: int | None, bits: int = 64) -> int | None: ...
def natural(name: str, value: int | None, bits: int = 64) -> int | None:
    """Checks that an integer, if it is given, is not negative and has at most so many bits."""
    if value is None:
        return None
    value = integer(name, value)
    if not 0 <= value < 2**bits:
        raise ValueError(f"{name} cannot be {value:,}: it is {'negative' if value < 0 else 'too large'}")
    return value


def coordinates(name: str, values: Iterable[int], count: int) -> list[int]:
    """Checks that there are so many coordinates, all on the board."""
    checked = [integer(f"each coordinate of {name}", value) for value in values]
    if len(checked) != count:
        raise ValueError(f"{name} needs {count} coordinates, not {len(checked)}")
    if max(map(abs, checked)) > _LARGEST_COORDINATE:
        raise ValueError(f"{name} lies too far out; no coordinate may be beyond 10**18")
    return checked


def size(radius: int | None, cells: int | None, pieces: int | None) -> tuple[str, int]:
    """The one size that was given."""
    sizes = {"radius": radius, "cells": cells, "pieces": pieces}
    given = [(name, natural(name, value)) for name, value in sizes.items() if value is not None]
    if len(given) != 1:
        raise ValueError("give exactly one of radius, cells and pieces")
    return given[0]


def seconds(budget: float) -> float:
    """Checks a time limit."""
    if not budget > 0:
        raise ValueError(f"the budget is {budget} seconds; it must be more than 0")
    return float(budget)


def words(value: str | Iterable[str]) -> list[str]:
    """A string is split at its spaces, and not into its letters."""
    return value.split() if isinstance(value, str) else list(value)


def refuse_unknown(options: Mapping[str, Any], known: Iterable[str]) -> None:
    """Raises what Python would for a keyword that a function does not have."""
    for name in options.keys() - set(known):
        raise TypeError(f"unexpected keyword argument {name!r}")
