"""The ways to give a rule."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from caracole import _arguments, _native

Rule: TypeAlias = str | Sequence[str | Sequence[int]] | Sequence[int] | os.PathLike[str]
"""Pieces separated by spaces, a list of pieces, a canonical name, `preset:NAME`, or the Path of a rule file.

A leaper may be a pair such as `(1, 2)`.
"""

_PRESET = "preset:"

Terms: TypeAlias = str | os.PathLike[str] | Iterable[int] | Mapping[int, int]
"""A file of terms, the terms from index 1, or the terms by index."""


class BoardOptions(TypedDict, total=False):
    """These override what the rule holds, as the flags of the same names do.

    `board` is a name, or the Path of a rule file. `table={"v": terms}` lets expressions call `v(n)`.
    """

    board: str | os.PathLike[str]
    table: str | Mapping[str, Terms]
    rotate: int
    mirror: bool
    first: int


class PlacementOptions(BoardOptions, total=False):
    """`bars` is a matrix like "011,001,100": digit j of group i says that army i bars army j.

    It may also be an array, edges like "1>2,2>3", or "cycle".
    """

    bars: str | Iterable[Iterable[int]]
    turns: str | Iterable[int]
    facing: str | Iterable[str]
    blocked: bool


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
    shift: str | tuple[int, int]
    nearest: bool
    blocked: bool
    stop_first: bool
    backtrack: bool
    seek: bool
    targets: str
    value: str


class WalkOptions(BoardOptions, MoveOptions, total=False):
    """All that a walk's rule can hold."""


def presets() -> dict[str, str]:
    """The ready rules: each one's canonical name, by its own name."""
    return dict(_native.presets())


def spec(rule: Rule, options: Mapping[str, Any], process: str = "place") -> str:
    """The rule with its options applied, as the native part takes it."""
    is_switch = {key.replace("-", "_"): switch for key, switch in _native.keys(process)}
    _arguments.refuse_unknown(options, is_switch)
    options = dict(options)
    board_of = _read(options.pop("board")) if isinstance(options.get("board"), os.PathLike) else None
    if isinstance(options.get("table"), Mapping):
        options["table"] = [f"{name}={_terms(terms)}" for name, terms in options["table"].items()]
    changes = [
        (name.replace("_", "-"), _switch(name, value) if is_switch[name] else _text(name, value))
        for name, value in options.items()
        if value is not None
    ]
    return _native.amended(_read(rule), process, board_of, changes)


def _read(rule: Rule) -> str:
    if isinstance(rule, os.PathLike):
        read, notes = _native.spec_of_file(Path(rule), Path(rule).read_bytes())
        for note in notes:
            warnings.warn(note, stacklevel=4)
        return read
    if isinstance(rule, str) and rule.startswith(_PRESET):
        return _native.spec_of_preset(rule.removeprefix(_PRESET))
    if isinstance(rule, str):
        return _native.spec_of_words(rule.split())
    pieces: list[Any] = list(rule)
    is_one_leap = bool(pieces) and not isinstance(pieces[0], Iterable)
    return _native.spec_of_words([_text("a piece", piece) for piece in ([pieces] if is_one_leap else pieces)])


def _terms(terms: Terms) -> str:
    if isinstance(terms, str | os.PathLike):
        return os.fspath(terms)
    by_index: Mapping[int, int] = terms if isinstance(terms, Mapping) else dict(enumerate(terms, 1))
    first = min(by_index, default=1)
    if max(by_index, default=0) - first + 1 != len(by_index):
        raise ValueError("a table needs a term for every index from its first to its last")
    return f"{first}[{'_'.join(str(_arguments.integer('a term', by_index[index])) for index in sorted(by_index))}]"


def _switch(name: str, value: Any) -> str | None:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return "" if value else None


def _text(name: str, value: Any) -> str:
    """A value as its flag takes it: commas between the items of a list, and none within the rows of a matrix."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Iterable):
        return str(_arguments.integer(name, value))
    return ",".join(
        _text(name, item) if isinstance(item, str) or not isinstance(item, Iterable) else _row(item) for item in value
    )


def _row(entries: Iterable[Any]) -> str:
    return "".join("1" if entry == 1 else "0" if entry == 0 else str(entry) for entry in entries)
