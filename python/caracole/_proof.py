"""Proofs that a pattern lasts for ever, and what stands on one cell."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from caracole import _native
from caracole._arguments import coordinates, natural, seconds, size
from caracole._placement import Placement
from caracole._rule import PlacementOptions, Rule, WalkOptions, spec

if TYPE_CHECKING:
    from typing_extensions import Unpack

Certificate: TypeAlias = str | bytes | os.PathLike[str]
"""The text of a certificate, or the Path of its file."""


class Theorem:
    """A pattern that the checker has proved to last. Printing it gives its statement."""

    def __init__(self, native: _native.Theorem) -> None:
        """Use `prove` or `verify`."""
        self._native = native
        self.summary: dict[str, Any] = json.loads(native.summary())
        """All that it says, with its sectors and the formulas for its counts."""
        self.rule: str = self.summary["rule"]
        self.ring: int = self.summary["ring"]
        """The ring from which the pattern is proved."""
        self.period: int = self.summary["period"]
        self.densities = tuple(map(Fraction, self.summary["densities"]["armies"]))
        """The share of the board that each army holds in the limit."""
        self.statement: str = self.summary["statement"]

    @property
    def full_statement(self) -> str:
        """The theorem to quote: it defines its terms, and leaves out no cell and no formula."""
        return self._native.full_statement()

    @property
    def certificate(self) -> str:
        """The proof as JSON, for `verify` or `caracole verify`."""
        return self._native.certificate()

    def army_at(self, x: int, y: int) -> int:
        """The army on a cell, from 1; 0 if it is empty."""
        x, y = coordinates("the cell", (x, y), 2)
        return self._native.army_at(x, y)

    def place(self, *, radius: int, memory: int | None = None) -> Placement:
        """A placement whose counts, arrays and pictures come from the proof, so the radius may be up to 10**18."""
        coordinates("the radius", [radius], 1)
        return Placement(spec(self.rule, {}), size(radius, None, None), memory, self)

    def __str__(self) -> str:
        return self.statement

    def __repr__(self) -> str:
        return f"<Theorem {self.rule}, from ring {self.ring} with period {self.period}>"

    def __reduce__(self) -> tuple[object, ...]:
        # It travels as its certificate, which is checked again on arrival.
        return _rechecked, (self.certificate,), {"summary": self.summary}


def _rechecked(certificate: str) -> Theorem:
    return verify(certificate, fast=True)


@dataclass(frozen=True)
class WalkTheorem:
    """A walk that the checker has proved never to be trapped. Printing it gives its statement."""

    rule: str
    share: Fraction
    """The share of the board that the piece visits, in the limit."""
    statement: str = field(repr=False)
    full_statement: str = field(repr=False)
    """The theorem to quote: it defines its terms, and leaves out no move."""
    certificate: str = field(repr=False)
    """The proof as JSON, for `verify_walk` or `caracole verify`."""

    def __str__(self) -> str:
        return self.statement


@dataclass(frozen=True)
class Occupant:
    """What stands on a cell."""

    army: int
    """From 1; 0 if the cell is empty."""
    label: int
    x: int
    y: int
    method: Literal["proof", "simulation"]


def prove(
    rule: Rule,
    *,
    max_ring: int | None = None,
    budget: float = 60,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Theorem | None:
    """Seeks a proof that the pattern lasts. Gives None if there is none by `max_ring`, or after `budget` seconds.

    >>> prove("ferz ferz").ring
    1
    """
    limits = natural("max_ring", max_ring), seconds(budget)
    theorem = _native.prove(spec(rule, options), limits, natural("memory", memory))
    return None if theorem is None else Theorem(theorem)


def verify(certificate: Certificate, *, fast: bool = False, memory: int | None = None) -> Theorem:
    """Checks a certificate, given as its text or its Path. Raises ValueError, with the reason, if it proves nothing.

    With `fast` the placement engine replays the inner rings, and must then be trusted too.
    """
    return Theorem(_native.verify(_contents(certificate), fast, natural("memory", memory)))


def prove_walk(
    rule: Rule, *, budget: float = 60, memory: int | None = None, **options: Unpack[WalkOptions]
) -> WalkTheorem | None:
    """Seeks a proof that a walk is never trapped. Gives None if it is trapped, or if no proof is found.

    >>> prove_walk("ferz").share
    Fraction(1, 2)
    """
    found = _native.prove_walk(spec(rule, options, "walk"), seconds(budget), natural("memory", memory))
    return None if found is None else _walk_theorem(*found)


def verify_walk(certificate: Certificate, *, memory: int | None = None) -> WalkTheorem:
    """Checks the certificate of an endless walk. Raises ValueError, with the reason, if it proves nothing."""
    return _walk_theorem(*_native.verify_walk(_contents(certificate), natural("memory", memory)))


def _walk_theorem(summary: str, full_statement: str, certificate: str) -> WalkTheorem:
    fields = json.loads(summary)
    return WalkTheorem(fields["rule"], Fraction(fields["share"]), fields["statement"], full_statement, certificate)


def _contents(certificate: Certificate) -> bytes:
    if isinstance(certificate, os.PathLike):
        return Path(certificate).read_bytes()
    return certificate.encode() if isinstance(certificate, str) else certificate


def at(
    rule: Rule,
    *,
    cell: tuple[int, int] | None = None,
    label: int | None = None,
    max_ring: int | None = None,
    budget: float = 60,
    memory: int | None = None,
    **options: Unpack[PlacementOptions],
) -> Occupant:
    """Says what stands on a `cell`, or on the cell with a `label`, by simulation or by proof.

    Raises RuntimeError if neither has the answer by `max_ring`, or after `budget` seconds.
    """
    checked = spec(rule, options)
    if cell is not None and label is None:
        x, y = coordinates("the cell", cell, 2)
    elif label is not None and cell is None:
        x, y = _native.Numbering(checked).cell(natural("the label", label, bits=128))
    else:
        raise ValueError("give exactly one of cell and label")
    limits = natural("max_ring", max_ring), seconds(budget)
    army, proved = _native.at(checked, (x, y), limits, natural("memory", memory))
    return Occupant(army, _native.Numbering(checked).label(x, y), x, y, "proof" if proved else "simulation")
