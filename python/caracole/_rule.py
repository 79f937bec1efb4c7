"""The ways to give a rule."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from caracole import _arguments, _native

Rule: TypeAlias = str | Sequence[str] | os.PathLike[str]
"""Pieces separated by spaces, a list of pieces, a canonical name, `preset:NAME`, or the Path of a rule file."""

_PRESET = "preset:"


class BoardOptions(TypedDict, total=False):
    """These override what the rule holds, as the flags of the same names do."""

    board: str
    rotate: int
    mirror: bool
    first: int


class PlacementOptions(BoardOptions, total=False):
    """`bars` is a matrix like "011,001,100": digit j of group i says that army i bars army j."""

    bars: str


class MoveOptions(TypedDict, total=False):
    """How a walk chooses its moves: the flags of `caracole walk` of the same names."""

    start: int
    start_cell: tuple[int, int]
    cells: int
    radius: int
    prefer: str
    allow: str
    range: int
    visits: int
    shift: str
    nearest: bool
    blocked: bool
    stop_first: bool
    backtrack: bool
    seek: bool


class WalkOptions(BoardOptions, MoveOptions, total=False):
    """All that a walk's rule can hold."""


def presets() -> dict[str, str]:
    """The ready rules: each one's canonical name, by its own name."""
    return dict(_native.presets())


def spec(rule: Rule, options: Mapping[str, Any], process: str = "place") -> str:
    """The rule with its options applied, as the native part takes it."""
    known = WalkOptions if process == "walk" else PlacementOptions
    _arguments.refuse_unknown(options, known.__annotations__)
    fields: dict[str, Any] = json.loads(_read(rule))
    for name, value in options.items():
        if value is None:
            continue
        if name in MoveOptions.__annotations__:
            fields.setdefault("walk", {})[name.replace("_", "-")] = _move_option(name, value)
        else:
            fields[name] = _arguments.integer(name, value) if name in ("rotate", "first") else value
    if options.get("board") is not None:
        fields.pop("numbering", None)
    fields.setdefault("process", process)
    return json.dumps(fields)


def _read(rule: Rule) -> str:
    if isinstance(rule, os.PathLike):
        return _native.spec_of_file(Path(rule).read_bytes())
    if isinstance(rule, str) and rule.startswith(_PRESET):
        return _native.spec_of_preset(rule.removeprefix(_PRESET))
    return _native.spec_of_words(_arguments.words(rule))


def _move_option(name: str, value: Any) -> str | bool:
    if name == "start_cell":
        return ",".join(map(str, _arguments.coordinates(name, value, 2)))
    return value if isinstance(value, bool) else str(value)
