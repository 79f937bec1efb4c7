"""Lists of terms, and the catalogue of published sequences."""

from __future__ import annotations

import json
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from caracole import _native
from caracole._arguments import natural, size
from caracole._rule import PlacementOptions, Rule, spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Terms: TypeAlias = "NDArray[Any]"
"""An array of int64; or of Python's own integers, if some term does not fit."""


@dataclass(frozen=True)
class Entry:
    """A published sequence. Its terms are by the OEIS Foundation (oeis.org) and its author, CC BY-SA 4.0."""

    id: str
    description: str
    author: str = field(repr=False)
    offset: int = field(repr=False)
    rule: str = field(repr=False)
    """The canonical name of its rule, or the name of its board."""
    published: list[int] = field(repr=False)
    """The first terms as they were published. `oeis` computes them afresh."""
    list: str = field(repr=False)
    length: int | None = field(repr=False)
    """How many terms it has, if it is finite."""
    note: str | None = field(repr=False)
    command: str = field(repr=False)


def checked(found: tuple[NDArray[np.int64] | list[int], str | None], wanted: int | None) -> Terms:
    """The terms as an array, with a warning if the search ended before it had all that were wanted."""
    # Imported only here, so that the command starts without it.
    import numpy as np

    values, cut = found
    if wanted is not None and len(values) < wanted and cut is not None:
        warnings.warn(f"found only {len(values):,} of {wanted:,} terms: {cut}", RuntimeWarning, stacklevel=3)
    return np.array(values, dtype=object) if isinstance(values, list) else values


def terms(
    rule: Rule,
    source: str,
    count: int | None = None,
    *,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Terms:
    """The first `count` terms of a list, or all within a size. `source` is what `--list` takes.

    The rule is a placement, unless its canonical name or its file says that it is a walk or a mex labelling.

    >>> terms("knight knight", "army:1,differences", 5).tolist()
    [2, 3, 4, 2, 4]
    """
    within = None if (radius, cells, pieces) == (None, None, None) else size(radius, cells, pieces)
    count = natural("count", count)
    return checked(_native.terms(spec(rule, options), source, count, within, None, natural("memory", memory)), count)


def oeis(number: str, count: int | None = None, *, memory: int | None = None) -> Terms:
    """Computes the first `count` terms of a sequence in the catalogue; by default as many as `caracole oeis` does.

    >>> oeis("A316667", 6).tolist()
    [1, 10, 3, 6, 9, 4]
    """
    count = natural("count", count)
    return checked(_native.catalogue_terms(number, count, natural("memory", memory)), count)


def catalogue(search: str = "") -> dict[str, Entry]:
    """The published sequences that Caracole computes, by A-number: all, or those that mention every word."""
    return {entry["id"]: Entry(**entry) for entry in json.loads(_native.catalogue(search.split()))}
