"""Lists of terms, and the catalogue of published sequences."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from caracole import _native
from caracole._arguments import integer, natural, size
from caracole._rule import PlacementOptions, Rule, spec

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Terms: TypeAlias = "NDArray[Any]"
"""An array of int64; or of Python's own integers, if some term does not fit."""


@dataclass(frozen=True)
class Entry:
    """A published sequence. Its terms are by the OEIS Foundation (oeis.org) and its author, CC BY-SA 4.0."""

    id: str
    description: str
    author: str = field(repr=False)
    offset: int = field(repr=False)
    rule: str = field(repr=False)
    """The canonical name of its rule, or the name of its board."""
    published: list[int] = field(repr=False)
    """The first terms as they were published. `oeis` computes them afresh."""
    list: str = field(repr=False)
    length: int | None = field(repr=False)
    """How many terms it has, if it is finite."""
    note: str | None = field(repr=False)
    command: str = field(repr=False)

    def listing(self, *, memory: int | None = None) -> Listing:
        """The entry as a list, to compute or to check a file against."""
        return Listing({"id": self.id, "memory": natural("memory", memory)})


@dataclass(frozen=True)
class Verdict:
    """How claimed terms compare with a list. It is true if they agree, and prints as a sentence."""

    verdict: str
    """`agrees`, `differs`, `starts_early`, `runs_over` or `other_digest`."""
    words: str = field(repr=False)
    terms: int | None = None
    """How many terms agree, if all do."""
    index: int | None = None
    """The first index at fault."""
    claimed: int | None = None
    computed: int | None = None

    def __bool__(self) -> bool:
        return self.verdict == "agrees"

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Match:
    """An entry of the OEIS whose terms agree with a list's, as far as both were at hand."""

    id: str
    terms: int
    """How many terms were compared."""
    plus: int
    """What the entry adds to each term, as another first label would."""
    skipped: int
    """How many terms the entry has before the list's first; negative if the list has them before the entry's."""
    goes_on: bool
    """Whether the entry is known to go on after the list has ended."""
    offset: int | None
    description: str | None


@dataclass(frozen=True)
class Known:
    """The entries that agree with a list, closest first. That there are none in the catalogue proves nothing."""

    matches: list[Match]
    more: int
    """How many more agree."""
    searched: int | None
    """How many entries of a `stripped` file were searched."""
    words: str = field(repr=False)

    def __str__(self) -> str:
        return self.words or "no entry of the catalogue agrees; only a search of the whole OEIS can tell if it is new"


@dataclass(frozen=True)
class Draft:
    """A draft of an OEIS entry. It prints as a summary."""

    entry: str = field(repr=False)
    """The entry in the OEIS's internal format, with no A-number and no author."""
    files: dict[str, bytes] = field(repr=False)
    """The entry, the b-file, the programs and a picture, by name."""
    count: int
    confirmed: int
    """How many of the first terms the plain engine computed again."""
    keywords: list[str]
    words: str = field(repr=False)

    def save(self, folder: os.PathLike[str] | str) -> None:
        """Writes the files into a folder that is new or empty, so that no edited draft is lost."""
        place = Path(folder)
        place.mkdir(exist_ok=True)
        if any(place.iterdir()):
            raise FileExistsError(f"{place} is not empty; name a new folder")
        for name, contents in self.files.items():
            _native.write_whole(place / name, contents)

    def __str__(self) -> str:
        return self.words


class Listing:
    """A list of a rule. It holds no terms: each method computes those that it needs."""

    def __init__(self, definition: dict[str, Any]) -> None:
        """Use `listing`, or the method of that name of a walk, a sweep or an entry."""
        self._definition = json.dumps(definition)
        self.rule, self.source, self.offset = self._native.subject()

    @property
    def _native(self) -> _native.Listing:
        return _native.Listing(self._definition)

    def terms(self, count: int | None = None) -> Terms:
        """The first `count` terms, or all. It warns if a search ends before it has them."""
        return _computed(self, count)

    def check(self, claim: os.PathLike[str] | str | Iterable[int]) -> Verdict:
        """Compares the list with numbers, or with the text or the Path of any file that `--check` reads."""
        if isinstance(claim, os.PathLike):
            contents = Path(claim).read_bytes()
        elif isinstance(claim, str):
            contents = claim.encode()
        else:
            contents = "\n".join(str(integer("each term", term)) for term in claim).encode()
        verdict, words = self._native.check(contents)
        found = json.loads(verdict)
        return Verdict(
            found["verdict"], words, *(found.get(name) for name in ("terms", "index", "claimed", "computed"))
        )

    def known(self, count: int = 200, *, stripped: os.PathLike[str] | str | None = None) -> Known:
        """Looks for the first `count` terms in the catalogue, and in the OEIS's `stripped` file, gzipped or not."""
        known, words = self._native.known(natural("count", count), None if stripped is None else Path(stripped))
        found = json.loads(known)
        return Known([Match(**match) for match in found["matches"]], found["more"], found["searched"], words)

    def program(self, count: int, language: Literal["python", "gp"] = "python") -> str:
        """A short standalone program that prints the b-file of the first `count` terms."""
        if language not in ("python", "gp"):
            raise ValueError(f'language is "python" or "gp", not {language!r}')
        return self._native.program(natural("count", count), language == "gp")

    def diagram(self, radius: int | None = None) -> str:
        """The numbered board with the armies, values or moves, as text for the EXAMPLE field of an entry."""
        return self._native.diagram(natural("radius", radius))

    def draft(self, count: int | None = None, *, stripped: os.PathLike[str] | str | None = None) -> Draft:
        """A draft of an OEIS entry, with a b-file of `count` terms: by default 10,000, or a whole trapped walk."""
        draft, words, files = self._native.draft(natural("count", count), None if stripped is None else Path(stripped))
        found = json.loads(draft)
        return Draft(found["entry"], dict(files), found["count"], found["confirmed"], found["keywords"], words)

    def command(self, count: int) -> str:
        """The command that prints the first `count` terms."""
        return self._native.command(natural("count", count))

    def __repr__(self) -> str:
        return f"<Listing {self.source} of {self.rule}>"


def _computed(listing: Listing, count: int | None) -> Terms:
    # Imported only here, so that the command starts without it.
    import numpy as np

    values, warning = listing._native.terms(natural("count", count))
    if warning is not None:
        warnings.warn(warning, RuntimeWarning, stacklevel=3)
    return np.array(values, dtype=object) if isinstance(values, list) else values


def listing(
    rule: Rule,
    source: str,
    *,
    process: Literal["place", "mex"] = "place",
    offset: int | None = None,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Listing:
    """A list of a placement or a mex labelling, to compute, check or look up. `source` is what `--list` takes.

    >>> print(listing("knight knight", "army:1").check([0, 2, 6]))
    first difference at index 3: 6 is given, and the rule gives 5
    >>> listing("knight knight", "army:1").known().matches[0].id
    'A392177'
    """
    within = None if (radius, cells, pieces) == (None, None, None) else size(radius, cells, pieces)
    return listing_of(spec(rule, options, process), source, offset, memory, size=within)


def listing_of(spec: str, source: str, offset: int | None, memory: int | None, **more: Any) -> Listing:
    """A list of a rule in the form that the native part takes."""
    offset = None if offset is None else integer("offset", offset)
    return Listing(
        {"spec": json.loads(spec), "list": source, "offset": offset, "memory": natural("memory", memory), **more}
    )


def terms(
    rule: Rule,
    source: str,
    count: int | None = None,
    *,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Terms:
    """The first `count` terms of a list, or all within a size. `source` is what `--list` takes.

    The rule is a placement, unless its canonical name or its file says that it is a walk or a mex labelling.

    >>> terms("knight knight", "army:1,differences", 5).tolist()
    [2, 3, 4, 2, 4]
    """
    return _computed(listing(rule, source, radius=radius, cells=cells, pieces=pieces, memory=memory, **options), count)


def oeis(number: str, count: int | None = None, *, memory: int | None = None) -> Terms:
    """Computes the first `count` terms of a sequence in the catalogue; by default as many as `caracole oeis` does.

    >>> oeis("A316667", 6).tolist()
    [1, 10, 3, 6, 9, 4]
    """
    return _computed(Listing({"id": number, "memory": natural("memory", memory)}), count)


def catalogue(search: str = "") -> dict[str, Entry]:
    """The published sequences that Caracole computes, by A-number: all, or those that mention every word."""
    return {entry["id"]: Entry(**entry) for entry in json.loads(_native.catalogue(search.split()))}
