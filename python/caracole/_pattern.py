"""What the pattern of a placement is."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from caracole import _native
from caracole._arguments import natural, seconds, size
from caracole._picture import Picture
from caracole._placement import Placement
from caracole._proof import Theorem
from caracole._rule import PlacementOptions, Rule, spec

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind: TypeAlias = Literal["periodic", "settling", "self-similar", "chaotic", "sparse"]
Scan: TypeAlias = Literal["strong", "cross", "diagonal", "none"]


@dataclass(frozen=True)
class Pattern:
    """What the classifier saw. It is evidence, unless it has a `theorem`."""

    rule: str
    radius: int
    verdict: Literal["regular", "mixed", "irregular"]
    kind: Kind
    scan: Scan | None
    """The verdict of the notebook's eight scans, on boards that they cover."""
    settled_ring: int | None
    """The ring from which a regular pattern has held."""
    sectors: list[dict[str, Any]] = field(repr=False)
    description: str = field(repr=False)
    report: dict[str, Any] = field(repr=False)
    """All the findings, with the fields of `caracole classify --json`."""
    theorem: Theorem | None = field(repr=False, compare=False)
    """The proof, if one was asked for and found. It has then set the verdict and the description."""
    _placement: Placement = field(repr=False, compare=False)

    def picture(
        self, what: Literal["sectors", "scans", "lead", "shares"] = "sectors", *, width: int | None = None
    ) -> Picture:
        """The board with its sectors or the notebook's scans drawn on it, or a plot of the armies' leads or shares."""
        report, width = json.dumps(self.report), natural("width", width, bits=32)
        return Picture(partial(self._placement._call, "pattern_picture", report, what, width))

    def _repr_png_(self) -> bytes:
        return self.picture(width=800).png

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Agreement:
    """How closely another turn order gives the same board, when each army keeps its colour."""

    rule: str
    order: tuple[int, ...]
    agreement: float
    """The share of cells that agree after the best turning and mirroring."""
    symmetry: str
    """That turning and mirroring, in words."""
    unturned: float
    """The share that agree without it."""


def classify(
    rule: Rule,
    *,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    depth: int | None = None,
    scan_width: int | None = None,
    scan_repeats: int | None = None,
    prove: bool = False,
    max_ring: int | None = None,
    budget: float = 60,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Pattern:
    """Plays a rule and describes its pattern. With `prove`, it also seeks a proof, as `caracole.prove` does.

    >>> pattern = classify("knight ferz", radius=200)
    >>> pattern.verdict, len(pattern.sectors)
    ('regular', 8)
    """
    checked, extent, memory = spec(rule, options), size(radius, cells, pieces), natural("memory", memory)
    method = natural("depth", depth), natural("scan_width", scan_width), natural("scan_repeats", scan_repeats)
    limits = (natural("max_ring", max_ring), seconds(budget)) if prove else None
    findings, theorem = _native.classify(checked, extent, method, limits, memory)
    report = json.loads(findings)
    return Pattern(
        rule=report["rule"],
        radius=report["radius"],
        verdict=report["verdict"],
        kind=report["kind"],
        scan=report["scan"] and report["scan"]["verdict"],
        settled_ring=report["settled_ring"] if report["verdict"] == "regular" else None,
        sectors=report["sectors"],
        description=report["description"],
        report=report,
        theorem=None if theorem is None else Theorem(theorem),
        _placement=Placement(checked, extent, memory),
    )


def compare_orders(
    rule: Rule,
    *,
    radius: int | None = None,
    cells: int | None = None,
    pieces: int | None = None,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> list[Agreement]:
    """Compares a rule with each other order in which its armies could take their turns."""
    others = _native.compare_orders(spec(rule, options), size(radius, cells, pieces), natural("memory", memory))
    return [
        Agreement(other["rule"], tuple(other["order"]), other["agreement"], other["symmetry"], other["unturned"])
        for other in json.loads(others)
    ]
