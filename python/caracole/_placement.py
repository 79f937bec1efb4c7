"""Armies take turns placing pieces."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caracole import _native, _sequence
from caracole._arguments import coordinates, natural, size
from caracole._picture import Film, Picture, PictureOptions, style, timing
from caracole._rule import PlacementOptions, Rule, spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from caracole._proof import Theorem

UNDECIDED = 254
"""In an array, a vacant cell that may yet be taken. Only a size in `pieces` has them."""
OUTSIDE = 255
"""In an array, a cell that is no part of the result."""

_NOTEBOOK_WIDTH = 700


class Placement:
    """A rule at a size, played when it is first asked about. Only a small one keeps its cells between questions."""

    def __init__(
        self,
        spec: str,
        size: tuple[str, int],
        memory: int | None,
        theorem: Theorem | None = None,
        checkpoints: str | os.PathLike[str] | None = None,
    ) -> None:
        """Use `place` or `Theorem.place`."""
        self._spec = spec
        self._size = size
        self._memory = natural("memory", memory)
        self._theorem = theorem
        self._checkpoints = None if checkpoints is None else Path(checkpoints).absolute()
        self.rule: str = self._native.rule
        """The canonical name."""

    @cached_property
    def _native(self) -> _native.Placement:
        theorem = None if self._theorem is None else self._theorem._native
        return _native.Placement(self._spec, self._size, self._memory, theorem, self._checkpoints)

    def __getstate__(self) -> dict[str, Any]:
        """The counts travel with it, if they are known, and the cells do not."""
        return {name: value for name, value in vars(self).items() if name != "_native"}

    @cached_property
    def _counts(self) -> tuple[int, int, list[int], int]:
        return self._native.counts()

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
        return _sequence.listing_of(self._spec, source, None, self._memory, size=self._size).terms()

    def picture(self, **options: Unpack[PictureOptions]) -> Picture:
        """Its picture: `width` pixels wide, or `scale` pixels a cell. Colours are as in CSS.

        A small result is drawn as a board, which can show its `labels` and the `attacked` cells.
        """
        return Picture(partial(self._call, "picture", style(options, PictureOptions)))

    def film(
        self,
        *,
        frames: int | None = None,
        fps: int | None = None,
        height: int | None = None,
        counter: bool = False,
        **options: Unpack[PictureOptions],
    ) -> Film:
        """A film of it as it grows, round by round."""
        return Film(partial(self._call, "film", style(options, PictureOptions), timing(frames, fps, height, counter)))

    def zoom(
        self,
        start: int = 10,
        *,
        frames: int | None = None,
        fps: int | None = None,
        height: int | None = None,
        counter: bool = False,
        **options: Unpack[PictureOptions],
    ) -> Film:
        """A film that flies from the radius `start` out to its own. `Theorem.place` goes where no run can."""
        pace = timing(frames, fps, height, counter)
        return Film(partial(self._call, "zoom", style(options, PictureOptions), pace, natural("start", start)))

    def worksheet(self, rounds: int = 3, *, width: int | None = None) -> Picture:
        """A page for a class, with so many rounds played and the rest to fill in."""
        return Picture(
            partial(self._call, "worksheet", style({"width": width}, PictureOptions), natural("rounds", rounds))
        )

    def answers(self, *, width: int | None = None) -> Picture:
        """The answers to its worksheet."""
        return Picture(partial(self._call, "worksheet", style({"width": width}, PictureOptions), None))

    def _call(self, method: str, *arguments: object) -> Any:
        """Unlike a method of the compiled class, this can be pickled."""
        return getattr(self._native, method)(*arguments)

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
    checkpoints: str | os.PathLike[str] | None = None,
    **options: Unpack[PlacementOptions],
) -> Placement:
    """Lets armies take turns, out to a `radius`, over the first so many `cells`, or for so many `pieces` each.

    With a folder for `checkpoints`, a run leaves its state there as it goes, and later runs go on from that.

    >>> place("knight knight", cells=22).labels(1).tolist()
    [0, 2, 5, 9, 11, 15, 20, 21]
    """
    return Placement(spec(rule, options), size(radius, cells, pieces), memory, checkpoints=checkpoints)
