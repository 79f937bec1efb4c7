"""Armies take turns placing pieces."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from caracole import _native, _sequence
from caracole._arguments import coordinates, natural, size, words
from caracole._picture import Picture
from caracole._rule import PlacementOptions, Rule, spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

UNDECIDED = 254
"""In an array, a vacant cell that may yet be taken. Only a size in `pieces` has them."""
OUTSIDE = 255
"""In an array, a cell that is no part of the result."""

_NOTEBOOK_WIDTH = 700


class Placement:
    """A rule at a size. It holds no cells: the counts, each array and each picture take a run of their own."""

    def __init__(
        self, spec: str, size: tuple[str, int], memory: int | None, theorem: _native.Theorem | None = None
    ) -> None:
        """Use `place` or `Theorem.place`."""
        self._spec, self._size, self._memory = spec, size, natural("memory", memory)
        self._native = _native.Placement(spec, size, self._memory, theorem)

    @cached_property
    def _counts(self) -> tuple[int, int, list[int], int]:
        return self._native.counts()

    @property
    def rule(self) -> str:
        """The canonical name."""
        return self._native.rule

    @property
    def cells(self) -> int:
        """How many cells are final."""
        return self._counts[0]

    @property
    def empty(self) -> int:
        """How many of them stay vacant."""
        return self._counts[1]

    @property
    def counts(self) -> tuple[int, ...]:
        """How many of them each army holds, in turn order."""
        return tuple(self._counts[2])

    @property
    def radius(self) -> int:
        """The outermost ring."""
        return self._size[1] if self._size[0] == "radius" else self._counts[3]

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The least x, least y, greatest x and greatest y of the whole array."""
        left, low, right, high = self._native.bounds(self.radius)
        return left, low, right, high

    def array(self, crop: Sequence[int] | None = None) -> NDArray[np.uint8]:
        """The cells by rows, from the top as the board is drawn: 0 if empty, k for army k, UNDECIDED or OUTSIDE.

        `crop` is two opposite corners, (x0, y0, x1, y1), which are both included.
        """
        return self._native.array(self.bounds if crop is None else coordinates("the crop", crop, 4))

    def labels(self, army: int) -> _sequence.Terms:
        """The labels that an army holds, in order. Armies count from 1, and 0 gives the empty cells."""
        source = f"army:{army}" if natural("army", army) else "empty"
        return _sequence.checked(_native.terms(self._spec, source, None, self._size, None, self._memory), None)

    def picture(
        self,
        *,
        width: int | None = None,
        scale: int | None = None,
        crop: Sequence[int] | None = None,
        colours: str | Sequence[str] | None = None,
        look: Literal["auto", "board", "flat"] = "auto",
        labels: bool = True,
        attacked: bool = False,
        shade_by_turn: bool = False,
        transparent: bool = False,
    ) -> Picture:
        """Its picture: `width` pixels wide, or `scale` pixels a cell. Colours are as in CSS.

        A small result is drawn as a board, which can show its `labels` and the `attacked` cells.
        """
        style = {
            "width": natural("width", width, bits=32),
            "scale": natural("scale", scale, bits=32),
            "crop": None if crop is None else coordinates("the crop", crop, 4),
            "colours": None if colours is None else words(colours),
            "look": look,
            "labels": labels,
            "attacked": attacked,
            "shade_by_turn": shade_by_turn,
            "transparent": transparent,
        }
        return Picture(lambda svg: self._native.picture(json.dumps(style), svg))

    def __repr__(self) -> str:
        return f"<Placement {self.rule}, {self._size[0]}={self._size[1]}>"

    def _repr_png_(self) -> bytes:
        return self.picture(width=_NOTEBOOK_WIDTH).png


def place(
    rule: Rule,
    *,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Placement:
    """Lets armies take turns, out to a `radius`, over the first so many `cells`, or for so many `pieces` each.

    >>> place("knight knight", cells=22).labels(1).tolist()
    [0, 2, 5, 9, 11, 15, 20, 21]
    """
    return Placement(spec(rule, options), size(radius, cells, pieces), memory)
