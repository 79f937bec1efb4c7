"""A piece moves until it is trapped."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from caracole import _native, _sequence
from caracole._arguments import natural, words
from caracole._picture import Picture
from caracole._rule import Rule, WalkOptions, spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Spot(NamedTuple):
    """A cell and its label."""

    label: int
    x: int
    y: int


class Walk:
    """How a walk went. It holds no cells: each array and each picture walks it again."""

    def __init__(self, spec: str, max_moves: int | None, memory: int | None) -> None:
        """Use `walk`."""
        self._spec, self._memory = spec, natural("memory", memory)
        self._native = _native.Walk(spec, natural("max_moves", max_moves), self._memory)
        outcome = json.loads(self._native.outcome())
        self.rule: str = self._native.rule
        self.cells_visited: int = outcome["cells_visited"]
        self.moves: int = outcome["moves"]
        self.trapped: bool = outcome["trapped"]
        """If false, the walk was still moving at its last move, and may or may not be trapped later."""
        self.last: Spot = Spot(**outcome["last"])

    def route(self, walker: int = 1) -> NDArray[np.int64]:
        """A row of x and y for each cell that a piece stood on, from its start. Walkers count from 1."""
        routes = self._native.routes()
        if not 1 <= walker <= len(routes):
            raise ValueError(f"there is no walker {walker}; this walk has {len(routes)}, counted from 1")
        return routes[walker - 1]

    def labels(self) -> _sequence.Terms:
        """The labels of the cells, in the order in which they were visited."""
        return self.terms("labels")

    def terms(self, source: str, count: int | None = None) -> _sequence.Terms:
        """A list of the walk. `source` is what `caracole walk --list` takes."""
        count = natural("count", count)
        found = _native.terms(self._spec, source, count, None, self._native.max_moves, self._memory)
        return _sequence.checked(found, count)

    def picture(self, *, width: int | None = None, colours: str | Sequence[str] | None = None) -> Picture:
        """Its picture, `width` pixels wide."""
        width, palette = natural("width", width, bits=32), None if colours is None else words(colours)
        return Picture(lambda svg: self._native.picture(width, palette, svg))

    def __repr__(self) -> str:
        state = "trapped" if self.trapped else "still moving"
        return f"<Walk {self.rule}, {state} on label {self.last.label} after {self.moves} moves>"

    def _repr_png_(self) -> bytes:
        return self.picture().png


def walk(
    rule: Rule, *, max_moves: int | None = None, memory: int | None = None, **options: Unpack[WalkOptions]
) -> Walk:
    """Moves a piece to the best unvisited cell until it is trapped, or has made `max_moves` moves.

    That is 10 million unless given, or 100,000 if a piece rides.

    >>> walk("knight", first=1).last.label
    2084
    """
    return Walk(spec(rule, options, "walk"), max_moves, memory)
