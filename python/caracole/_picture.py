"""Pictures, which show themselves in Jupyter."""

import os
import uuid
from collections.abc import Callable
from functools import cached_property
from pathlib import Path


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
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {target.parent}")
    draft = target.with_name(f".caracole-{uuid.uuid4().hex}")
    try:
        draft.write_bytes(contents)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
