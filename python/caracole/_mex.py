"""Each cell gets the least number that no earlier cell attacking it holds."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from caracole import _native, _sequence
from caracole._arguments import natural, size
from caracole._picture import Picture, StyleOptions, style
from caracole._rule import BoardOptions, Rule, spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from caracole._native import Scene

NO_VALUE = 2**32 - 1
"""In the array of a labelling, a cell that is no part of the result."""


class Labelling:
    """A piece's mex values out to a size. It keeps the counts, and works out each array and picture anew."""

    def __init__(self, spec: str, size: tuple[str, int], memory: int | None) -> None:
        """Use `mex`."""
        self._spec = spec
        self._size = size
        self._memory = natural("memory", memory)
        self.rule: str = self._native.rule
        """The canonical name."""
        self.radius: int = self._native.radius
        """The outermost ring."""

    @cached_property
    def _native(self) -> _native.Labelling:
        return _native.Labelling(self._spec, self._size, self._memory)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many cells hold each value, from 0 to the highest."""
        return tuple(self._native.counts())

    @property
    def cells(self) -> int:
        """How many cells have a value."""
        return sum(self.counts)

    @property
    def highest(self) -> int:
        """The highest value."""
        return len(self.counts) - 1

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The least x, least y, greatest x and greatest y of the array."""
        left, low, right, high = self._native.bounds()
        return left, low, right, high

    def array(self) -> NDArray[np.uint32]:
        """The values by rows, from the top as the board is drawn. A cell outside the result has NO_VALUE."""
        return self._native.array()

    def values(self) -> _sequence.Terms:
        """The values in the order of their labels."""
        return self.listing("values").terms()

    def labels(self, value: int) -> _sequence.Terms:
        """The labels of the cells that hold a value, in order."""
        return self.listing(f"value:{natural('value', value)}").terms()

    def listing(self, source: str, *, offset: int | None = None) -> _sequence.Listing:
        """A list within its size, to compute, check or look up. `source` is what `caracole mex --list` takes."""
        return _sequence.listing_of(self._spec, source, offset, self._memory, size=self._size)

    def picture(self, **options: Unpack[StyleOptions]) -> Picture:
        """Its picture. `colours` are those of the values 0, 1, 2, ..., and repeat."""
        return Picture(partial(self._scene, style(options, StyleOptions)))

    def _scene(self, style: str) -> Scene:
        return self._native.picture(style)

    def __repr__(self) -> str:
        return f"<Labelling {self.rule}, {self._size[0]}={self._size[1]}>"

    def _repr_png_(self) -> bytes:
        return self.picture(width=700).png


def mex(
    rule: Rule,
    *,
    radius: int | None = None,
    cells: int | None = None,
    memory: int | None = None,
    **options: Unpack[BoardOptions],
) -> Labelling:
    """Gives each cell its Sprague-Grundy value, out to a `radius` or over the first so many `cells`.

    >>> mex("queen", radius=1).array()
    array([[1, 3, 2],
           [2, 0, 1],
           [3, 4, 5]], dtype=uint32)
    """
    if (radius is None) == (cells is None):
        raise ValueError("give exactly one of radius and cells")
    return Labelling(spec(rule, options, "mex"), size(radius, cells, None), memory)
