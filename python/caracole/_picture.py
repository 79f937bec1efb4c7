"""Pictures, which show themselves in Jupyter."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from caracole import _native


class Picture:
    """A picture, drawn when it is first shown, read or saved."""

    def __init__(self, draw: Callable[[bool], bytes]) -> None:
        """`draw` gives an SVG file if its argument is true, and otherwise a PNG file."""
        self._draw = draw

    @cached_property
    def png(self) -> bytes:
        """The contents of its PNG file."""
        return self._draw(False)

    @cached_property
    def svg(self) -> str:
        """The contents of its SVG file."""
        return self._draw(True).decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png or .svg file."""
        extension = Path(path).suffix.lower()
        if extension not in (".png", ".svg"):
            raise ValueError(f"{path} has an unknown extension; end it with .png or .svg")
        write_whole(path, self.png if extension == ".png" else self.svg.encode())

    def _repr_png_(self) -> bytes:
        return self.png


def write_whole(path: str | os.PathLike[str], contents: bytes) -> None:
    """Writes a file so that it appears whole or not at all."""
    _native.write_whole(Path(path), contents)
