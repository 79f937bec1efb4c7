"""Pictures and films, which show themselves in Jupyter."""

from __future__ import annotations

import base64
import json
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypedDict

from caracole import _native
from caracole._arguments import coordinates, natural, refuse_unknown, words


class StyleOptions(TypedDict, total=False):
    """The keywords of every picture of a rule. Each means what the command's flag of that name does."""

    width: int | None
    scale: int | None
    palette: str | None
    colours: str | Sequence[str] | None
    empty_colour: str | None
    transparent: bool
    key: bool | None
    margin: float | None
    dpi: float | None


class PictureOptions(StyleOptions, total=False):
    """Those of a picture of a placement."""

    crop: Sequence[int] | None
    upright: bool
    look: Literal["auto", "board", "flat", "bold", "texture", "outline", "lead"]
    labels: bool
    attacked: bool
    cursors: bool
    shade_by_turn: bool
    caption: bool


def style(options: Mapping[str, Any], kind: type) -> str:
    """Checks the keywords of a picture against their `kind`, and gives them as JSON."""
    refuse_unknown(options, kind.__annotations__)
    checked = {name: value for name, value in options.items() if value is not None}
    for name in checked.keys() & {"width", "scale"}:
        checked[name] = natural(name, checked[name], bits=32)
    if "crop" in checked:
        checked["crop"] = coordinates("the crop", checked["crop"], 4)
    if "colours" in checked:
        checked["colours"] = words(checked["colours"])
    return json.dumps(checked)


def timing(
    frames: int | None, fps: int | None, height: int | None, counter: bool
) -> tuple[int | None, int | None, int | None, bool]:
    """Checks the keywords of a film."""
    return natural("frames", frames, 32), natural("fps", fps, 16), natural("height", height, 32), bool(counter)


class Picture:
    """A picture, drawn when it is first shown, read or saved."""

    def __init__(self, plan: Callable[[], _native.Scene]) -> None:
        """It can be pickled if `plan` can."""
        self._plan = plan

    @cached_property
    def png(self) -> bytes:
        """The contents of its PNG file."""
        return self._plan().file("png")

    @cached_property
    def svg(self) -> str:
        """The contents of its SVG file."""
        return self._plan().file("svg").decode()

    @cached_property
    def pdf(self) -> bytes:
        """The contents of its PDF file."""
        return self._plan().file("pdf")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, .svg or .pdf file. A large picture goes to its file as it is drawn."""
        extension = Path(path).suffix.lower()[1:]
        if extension not in ("png", "svg", "pdf"):
            raise ValueError(f"{path} has an unknown extension; end it with .png, .svg or .pdf")
        if drawn := vars(self).get(extension):
            write_whole(path, drawn.encode() if extension == "svg" else drawn)
        else:
            self._plan().save(Path(path), extension)

    def _repr_png_(self) -> bytes:
        return self.png


class Film:
    """A film, shot when it is first shown, read or saved."""

    def __init__(self, plan: Callable[[], _native.Film]) -> None:
        """It can be pickled if `plan` can."""
        self._plan = plan

    @cached_property
    def gif(self) -> bytes:
        """The contents of its GIF file."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "film.gif")
            self.save(path)
            return path.read_bytes()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .gif or .apng file, an .mp4 file if ffmpeg is installed, or frames such as "frame-%04d.png"."""
        self._plan().save(Path(path))

    def _repr_html_(self) -> str:
        return f'<img src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}" alt="A film">'


def write_whole(path: str | os.PathLike[str], contents: bytes) -> None:
    """Writes a file so that it appears whole or not at all."""
    _native.write_whole(Path(path), contents)
