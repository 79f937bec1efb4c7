"""Many rules, classified into a database."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, cast

from caracole import _cluster, _native
from caracole._arguments import natural, refuse_unknown, words
from caracole._picture import Picture
from caracole._proof import Theorem
from caracole._rule import PlacementOptions, spec
from caracole._survey_rows import Gap, Query, Row, Totals, Verdict, encoded

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


class WorkOptions(TypedDict, total=False):
    """Where a survey's work is done. None of them changes a row."""

    client: Client
    """A Dask client, whose workers have the same version of Caracole. Without one, this machine does the work."""
    threads: int
    """How many rules this machine works on at once; by default one for each core."""
    memory: int
    """The memory ceiling in bytes: for all threads of this machine, or for each thread of a cluster."""
    shard: tuple[int, int]
    """Only part i of n, counted from 1."""
    progress: Callable[[int, int], object]
    """Is told how many rules are done and how many there are to do, first with none done."""


class SurveyOptions(WorkOptions, PlacementOptions, total=False):
    """Those, and the keys that all rules of a survey share."""


class Survey:
    """A survey's database. Printing it gives its totals."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Opens one that exists."""
        self.path: Path = Path(path).absolute()
        self._native = _native.Survey(self.path)

    def totals(self) -> Totals:
        """How many rules have each verdict, in all and by radius."""
        totals: Totals = json.loads(self._native.totals()[0])
        return totals

    def gaps(self) -> list[Gap]:
        """The shards that lack rows."""
        gaps: list[Gap] = json.loads(self._native.gaps())
        return gaps

    def count(self, **query: Unpack[Query]) -> int:
        """How many rows pass a filter."""
        return self._native.count(encoded(query))

    def rows(self, **query: Unpack[Query]) -> list[Row]:
        """The rows that pass a filter, as dictionaries, which `pandas.DataFrame` takes as they are."""
        return [json.loads(line) for line in self._native.rows(encoded(query)).splitlines()]

    def thumbnail(self, number: int) -> bytes | None:
        """The PNG file of the rule with this number."""
        return self._native.thumbnail(natural("number", number))

    def sheet(self, *, memory: int | None = None, **query: Unpack[Query]) -> Picture:
        """A contact sheet of the rows that pass a filter."""
        return Picture(partial(self._sheet, encoded(query), natural("memory", memory)))

    def _sheet(self, query: str, memory: int | None) -> _native.Scene:
        return self._native.sheet(query, memory)

    def export(self, path: str | os.PathLike[str], *, memory: int | None = None, **query: Unpack[Query]) -> None:
        """Writes a table (.csv, .jsonl), a contact sheet (.png, .svg) or a gallery (.html)."""
        self._native.export(encoded(query), Path(path), natural("memory", memory))

    def theorem(self, rule: int | str, *, memory: int | None = None) -> Theorem:
        """The theorem of a proved row, with its certificate. `rule` is the row's number or its rule."""
        return Theorem(self._native.theorem(str(rule), natural("memory", memory)))

    def deepen(
        self,
        *,
        radius: int | None = None,
        verdict: Verdict | Sequence[Verdict] = (),
        prove: bool = False,
        max_ring: int | None = None,
        **options: Unpack[WorkOptions],
    ) -> Survey:
        """Classifies again at a larger `radius` the rules that are not regular, or those with a `verdict`.

        With `prove`, it then seeks a proof for each regular rule, up to `max_ring` or twice the rule's radius.
        """
        _check(options)
        deepening = {
            "radius": natural("radius", radius),
            "verdicts": words(verdict),
            "prove": prove,
            "max_ring": natural("max_ring", max_ring),
        }
        return self._run(json.dumps(deepening), options)

    def _run(self, deepening: str | None, options: WorkOptions) -> Survey:
        work = self._native.work(deepening, options.get("shard", (1, 1)))
        progress, client = options.get("progress"), options.get("client")

        def report(done: int) -> None:
            if progress is not None:
                progress(done, work.tasks)

        report(0)
        if client is None:
            work.run(options.get("threads"), options.get("memory"), report)
            report(work.tasks)
        else:
            _cluster.run(client, work, options.get("memory"), report)
        return self

    def __reduce__(self) -> tuple[type[Survey], tuple[Path]]:
        return Survey, (self.path,)

    def __str__(self) -> str:
        return f"{self.totals()['description']}\n{self._native.totals()[1]}"

    def __repr__(self) -> str:
        return f"Survey({str(self.path)!r})"


def survey(
    path: str | os.PathLike[str],
    *,
    radius: int,
    reach: int | None = None,
    pieces: str | Iterable[str] = (),
    set: str | None = None,
    rules: Iterable[str] | os.PathLike[str] | None = None,
    armies: int | None = None,
    sample: int | None = None,
    seed: int | None = None,
    thumbnail: int | None = None,
    orders: bool = True,
    **keywords: Unpack[SurveyOptions],
) -> Survey:
    """Classifies many rules into an SQLite file. If it is interrupted, the same call continues.

    The arguments are the flags of `caracole survey`. `rules` is a list of rules, or the Path of a file of them.
    """
    options = cast(WorkOptions, {key: value for key, value in keywords.items() if key in WorkOptions.__annotations__})
    _check(options)
    model = json.loads(spec([], {key: value for key, value in keywords.items() if key not in options}))
    if isinstance(rules, str):
        raise TypeError("rules must be a list of rules or the Path of a file, not one string")
    if isinstance(rules, os.PathLike):
        rules = _native.read_rules(Path(rules).read_bytes())
    choice = model | {
        "reach": natural("reach", reach),
        "pieces": words(pieces),
        "set": set,
        "rules": None if rules is None else list(rules),
        "armies": natural("armies", armies),
        "sample": natural("sample", sample),
        "seed": natural("seed", seed),
        "thumbnail": natural("thumbnail", thumbnail),
        "orders": orders,
    }
    given = json.dumps({name: value for name, value in choice.items() if value is not None})
    threads = options.get("threads") if options.get("client") is None else 1
    _native.Survey.create(Path(path), given, natural("radius", radius), threads, options.get("memory"))
    return Survey(path)._run(None, options)


def merge(sources: Iterable[str | os.PathLike[str]], path: str | os.PathLike[str]) -> Survey:
    """Gathers the files of one survey into the file at `path`. `Survey.gaps` says what is still missing."""
    if isinstance(sources, str):
        raise TypeError("sources must be a list of files, not one string")
    _native.Survey.merge([Path(source) for source in sources], Path(path))
    return Survey(path)


def _check(options: WorkOptions) -> None:
    refuse_unknown(options, WorkOptions.__annotations__)
    natural("threads", options.get("threads"), bits=32)
    natural("memory", options.get("memory"))
    part, parts = (natural("shard", number, bits=32) for number in options.get("shard", (1, 1)))
    if not 1 <= part <= parts:
        raise ValueError(f"there is no shard {part} of {parts}; they count from 1")
    if options.get("client") is not None and options.get("threads") is not None:
        raise ValueError("a cluster has its own threads; give either client or threads")
