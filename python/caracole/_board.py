"""Boards and pieces by themselves."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from caracole import _native
from caracole._arguments import coordinates, natural
from caracole._picture import Picture
from caracole._rule import BoardOptions, spec
from caracole._sequence import Listing, listing_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    Integers = NDArray[np.integer[Any]] | Sequence[int]


class Board:
    """A numbering of the cells: a built-in board by name, or the board of a rule file by its Path."""

    def __init__(self, name: str | os.PathLike[str] = "spiral", **options: Unpack[BoardOptions]) -> None:
        self._name = name
        self._options = options
        self._spec = spec([], {"board": name, **options})
        self._numbering = _native.Numbering(self._spec)

    @overload
    def label(self, x: int, y: int) -> int: ...
    @overload
    def label(self, x: Integers, y: Integers | int) -> NDArray[np.int64]: ...
    @overload
    def label(self, x: int, y: Integers) -> NDArray[np.int64]: ...
    def label(self, x: Any, y: Any) -> Any:
        """The label of a cell. Arrays of x and y give an array of labels."""
        if not _is_array(x) and not _is_array(y):
            return self._numbering.label(*coordinates("the cell", (x, y), 2))
        x, y = _integers("x and y", x, y)
        return self._numbering.labels(x.flatten(), y.flatten()).reshape(x.shape)

    @overload
    def cell(self, label: int) -> tuple[int, int]: ...
    @overload
    def cell(self, label: Integers) -> NDArray[np.int64]: ...
    def cell(self, label: Any) -> Any:
        """The x and y of the cell with a label. An array of labels gives an array whose last axis holds x and y."""
        if not _is_array(label):
            return self._numbering.cell(natural("the label", label, bits=128))
        (labels,) = _integers("the labels", label)
        return self._numbering.cells(labels.ravel()).reshape(*labels.shape, 2)

    def listing(self, source: str, *, offset: int | None = None, memory: int | None = None) -> Listing:
        """A list of its cells. `source` is what `caracole board --list` takes."""
        return listing_of(json.dumps({**json.loads(self._spec), "process": None}), source, offset, memory)

    def picture(
        self, radius: int | None = None, *, highlight: str | Sequence[str] = (), width: int | None = None
    ) -> Picture:
        """Its labels out to a ring. `highlight` takes conditions such as "square(label)"."""
        tests = [highlight] if isinstance(highlight, str) else list(highlight)
        radius, width = natural("radius", radius), natural("width", width, bits=32)
        return Picture(partial(_native.board_picture, self._spec, radius, tests, width))

    def __repr__(self) -> str:
        return f"Board({self._name!r}{''.join(f', {key}={value!r}' for key, value in self._options.items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Board, self._name, **self._options), ()

    def _repr_png_(self) -> bytes:
        return self.picture().png


def _is_array(value: object) -> bool:
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0


def _integers(name: str, *values: Integers | int) -> list[NDArray[np.int64]]:
    """Arrays of one shape."""
    import numpy as np

    arrays = np.broadcast_arrays(*values)
    for array in arrays:
        if array.size and (array.dtype.kind not in "iu" or array.max() >= 2**63):
            raise TypeError(f"{name} must be integers of at most 63 bits, not {array.dtype}")
    return [array.astype(np.int64) for array in arrays]


def piece_picture(piece: str, *, board: str = "spiral", width: int | None = None) -> Picture:
    """A chart of the cells that a piece attacks."""
    checked_width = natural("width", width, bits=32)
    return Picture(partial(_native.piece_picture, spec([], {"board": board}), piece, checked_width))
