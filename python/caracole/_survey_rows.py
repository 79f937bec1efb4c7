"""The rows of a survey, and how to ask for them."""

import json
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from caracole._arguments import natural, refuse_unknown, words
from caracole._pattern import Kind, Scan

Verdict: TypeAlias = Literal["regular", "mixed", "irregular", "failed"]


class SectorBrief(TypedDict):
    """A sector in brief."""

    angles: list[float] | None
    fraction: float
    filling: str


class Row(TypedDict):
    """One rule's findings: the columns of the table `rules`."""

    number: int
    rule: str
    radius: int
    verdict: Verdict
    scan: Scan | None
    sector_count: int | None
    band_count: int | None
    settled_ring: int | None
    next_change: int | None
    tiled: float | None
    order_change: float | None
    empty: float | None
    densities: list[float] | None
    proof_limit: int | None
    proof_ring: int | None
    proof_period: int | None
    sectors: list[SectorBrief] | None
    description: str | None
    error: str | None
    kind: Kind | None
    leader: int | None


class Depth(TypedDict):
    """The rules that were last classified at one radius."""

    radius: int
    rules: int
    regular: int
    mixed: int
    irregular: int
    failed: int
    proved: int
    no_pattern: int


class Totals(Depth):
    """All the rows, counted. Here `radius` is that of the first pass."""

    description: str
    planned: int
    depths: list[Depth]


class Gap(TypedDict):
    """A shard, like "3/8", that lacks rows."""

    shard: str
    missing: int
    rules: int


class Query(TypedDict, total=False):
    """The filters and orders of `caracole survey list`."""

    verdict: Verdict | Sequence[Verdict]
    kind: Kind | Sequence[Kind]
    leader: int
    scan: Scan | Sequence[Scan]
    proved: bool
    piece: str
    sort: Literal["number", "settled", "sectors", "order", "disorder", "period", "kind", "leader"]
    reverse: bool
    skip: int
    limit: int


def encoded(query: Query) -> str:
    """A query as the native part takes it."""
    refuse_unknown(query, Query.__annotations__)
    fields = {
        "verdicts": words(query.get("verdict", [])),
        "kinds": words(query.get("kind", [])),
        "leader": natural("leader", query.get("leader"), bits=32),
        "scans": words(query.get("scan", [])),
        "proved": query.get("proved"),
        "piece": query.get("piece"),
        "sort": query.get("sort", "number"),
        "reverse": query.get("reverse", False),
        "skip": natural("skip", query.get("skip", 0)),
        "limit": natural("limit", query.get("limit")),
    }
    return json.dumps(fields)
