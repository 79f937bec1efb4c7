"""Boards and pieces by themselves."""

from collections.abc import Sequence
from functools import partial

from caracole import _native
from caracole._arguments import coordinates, natural
from caracole._picture import Picture
from caracole._rule import spec


class Board:
    """A numbering of the cells."""

    def __init__(self, name: str = "spiral", *, first: int = 0, rotate: int = 0, mirror: bool = False) -> None:
        self._spec = spec([], {"board": name, "first": first, "rotate": rotate, "mirror": mirror})
        self._text = f"Board({name!r}, first={first}, rotate={rotate}, mirror={mirror})"
        # A board that does not exist is refused here, and not when it is first used.
        self.cell(first)

    def label(self, x: int, y: int) -> int:
        """The label of a cell."""
        x, y = coordinates("the cell", (x, y), 2)
        return _native.label(self._spec, x, y)

    def cell(self, label: int) -> tuple[int, int]:
        """The x and y of the cell with a label."""
        return _native.cell(self._spec, natural("the label", label, bits=128))

    def picture(
        self, radius: int | None = None, *, highlight: str | Sequence[str] = (), width: int | None = None
    ) -> Picture:
        """Its labels out to a ring. `highlight` takes conditions such as "square(label)"."""
        tests = [highlight] if isinstance(highlight, str) else list(highlight)
        radius, width = natural("radius", radius), natural("width", width, bits=32)
        return Picture(partial(_native.board_picture, self._spec, radius, tests, width))

    def __repr__(self) -> str:
        return self._text

    def _repr_png_(self) -> bytes:
        return self.picture().png


def piece_picture(piece: str, *, board: str = "spiral", width: int | None = None) -> Picture:
    """A chart of the cells that a piece attacks."""
    checked_width = natural("width", width, bits=32)
    return Picture(partial(_native.piece_picture, spec([], {"board": board}), piece, checked_width))
