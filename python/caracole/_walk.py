"""A piece moves until it is trapped: one walk, or one for each value of some parameters."""

from __future__ import annotations

import json
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from caracole import _native, _sequence
from caracole._arguments import natural
from caracole._picture import Film, Picture, StyleOptions, style, timing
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

    def __init__(self, spec: str, outcome: dict[str, Any], max_moves: int | None, memory: int | None) -> None:
        """Use `walk` or `sweep`."""
        # A walk of a sweep has only its name.
        self._spec = spec
        self._max_moves = max_moves
        self._memory = memory
        self._walkers = len(outcome["walkers"])
        self.rule: str = outcome["rule"]
        self.values: tuple[int, ...] = tuple(outcome.get("values", ()))
        """The value of each parameter, if it is one walk of a sweep."""
        self.cells_visited: int = outcome["cells_visited"]
        self.moves: int = outcome["moves"]
        self.trapped: bool = outcome["trapped"]
        """If false, the walk was still moving at its last move, and may or may not be trapped later."""
        self.theorem: str | None = outcome.get("theorem")
        """If it is proved that the piece is never trapped, the theorem in one sentence."""
        self.last: Spot = Spot(**outcome["last"])
        self.width: int = outcome["width"]
        self.height: int = outcome["height"]
        self.density: float = outcome["density"]
        """The share that was visited of the least rectangle round the visited cells."""

    @property
    def _native(self) -> _native.Walk:
        return _native.Walk(self._spec or spec(self.rule, {}, "walk"), self._max_moves, self._memory)

    def route(self, walker: int = 1) -> NDArray[np.int64]:
        """A row of x and y for each cell that a piece stood on, from its start. Walkers count from 1."""
        if not 1 <= walker <= self._walkers:
            raise ValueError(f"there is no walker {walker}; this walk has {self._walkers}, counted from 1")
        return self._native.route(walker - 1, self.moves)

    def labels(self) -> _sequence.Terms:
        """The labels of the cells, in the order in which they were visited."""
        return self.terms("labels")

    def terms(self, source: str, count: int | None = None) -> _sequence.Terms:
        """A list of the walk. `source` is what `caracole walk --list` takes."""
        return self.listing(source).terms(count)

    def listing(self, source: str, *, offset: int | None = None) -> _sequence.Listing:
        """That list, to check or look up as well."""
        rule, plan = self._spec or spec(self.rule, {}, "walk"), {"max_moves": self._native.max_moves}
        return _sequence.listing_of(rule, source, offset, self._memory, plan=plan)

    def picture(self, **options: Unpack[StyleOptions]) -> Picture:
        """Its picture, `width` pixels wide."""
        return Picture(partial(self._call, "picture", style(options, StyleOptions)))

    def film(
        self,
        *,
        frames: int | None = None,
        fps: int | None = None,
        height: int | None = None,
        counter: bool = False,
        **options: Unpack[StyleOptions],
    ) -> Film:
        """A film of it, move by move."""
        return Film(partial(self._call, "film", style(options, StyleOptions), timing(frames, fps, height, counter)))

    def _call(self, method: str, *arguments: object) -> Any:
        return getattr(self._native, method)(*arguments)

    def __repr__(self) -> str:
        state = "trapped" if self.trapped else "still moving" if self.theorem is None else "never trapped,"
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
    typed = spec(rule, options, "walk")
    max_moves = natural("max_moves", max_moves)
    memory = natural("memory", memory)
    return Walk(typed, json.loads(_native.Walk(typed, max_moves, memory).outcome()), max_moves, memory)


class Sweep:
    """One walk for each value of some parameters. Each method runs the walks that it needs, on all cores."""

    def __init__(self, spec: str, ranges: list[str], max_moves: int | None, memory: int | None) -> None:
        """Use `sweep`."""
        self._spec = spec
        self._plan = {"sweep": ranges, "max_moves": max_moves}
        self._max_moves = max_moves
        self._memory = memory
        self.rule, self.parameters = _native.sweep_name(spec, ranges)

    def walks(self, count: int | None = None) -> list[Walk]:
        """The first `count` walks, or all, in order."""
        outcomes = _native.sweep(self._spec, json.dumps(self._plan), natural("count", count), self._memory)
        return [Walk("", json.loads(outcome), self._max_moves, self._memory) for outcome in outcomes]

    def terms(self, source: str, count: int | None = None) -> _sequence.Terms:
        """One term a walk: a walk that is not trapped gives -1 if `max_moves` was given or it is proved endless."""
        return self.listing(source).terms(count)

    def listing(self, source: str, *, offset: int | None = None) -> _sequence.Listing:
        """That list, to check or look up as well."""
        return _sequence.listing_of(self._spec, source, offset, self._memory, plan=self._plan)

    def __repr__(self) -> str:
        return f"<Sweep {self.rule}>"


def sweep(
    rule: Rule, *ranges: str, max_moves: int | None = None, memory: int | None = None, **options: Unpack[WalkOptions]
) -> Sweep:
    """A walk for each value of some ranges, such as "n=1..10". Write `{n}` in a piece or in an option.

    >>> sweep("1,{n}", "n=2..4").terms("cells").tolist()
    [2016, 3723, 13103]
    """
    return Sweep(spec(rule, options, "walk"), list(ranges), natural("max_moves", max_moves), natural("memory", memory))
