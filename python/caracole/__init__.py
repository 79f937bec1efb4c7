"""Chess pieces on infinite numbered boards: exact, fast, and with proofs.

>>> import caracole
>>> caracole.place("knight knight", radius=1).array()
array([[2, 2, 1],
       [1, 1, 2],
       [2, 0, 0]], dtype=uint8)
>>> caracole.walk("knight").cells_visited
2016

Bad input raises ValueError, and work that cannot be finished raises RuntimeError. Long calls release the GIL, and
Ctrl-C stops them.
"""

from caracole import _native
from caracole._board import Board, piece_picture
from caracole._mex import NO_VALUE, Labelling, mex
from caracole._pattern import Agreement, Pattern, classify, compare_orders
from caracole._picture import Film, Picture
from caracole._placement import OUTSIDE, UNDECIDED, Placement, place
from caracole._proof import Occupant, Theorem, WalkTheorem, at, prove, prove_walk, verify, verify_walk
from caracole._rule import Rule, presets
from caracole._sequence import Draft, Entry, Known, Listing, Match, Verdict, catalogue, listing, oeis, terms
from caracole._survey import Survey, merge, survey
from caracole._survey_rows import Gap, Row, Totals
from caracole._walk import Spot, Sweep, Walk, sweep, walk

__version__: str = _native.VERSION

__all__ = [
    "NO_VALUE",
    "OUTSIDE",
    "UNDECIDED",
    "Agreement",
    "Board",
    "Draft",
    "Entry",
    "Film",
    "Gap",
    "Known",
    "Labelling",
    "Listing",
    "Match",
    "Occupant",
    "Pattern",
    "Picture",
    "Placement",
    "Row",
    "Rule",
    "Spot",
    "Survey",
    "Sweep",
    "Theorem",
    "Totals",
    "Verdict",
    "Walk",
    "WalkTheorem",
    "at",
    "catalogue",
    "classify",
    "compare_orders",
    "listing",
    "merge",
    "mex",
    "oeis",
    "piece_picture",
    "place",
    "presets",
    "prove",
    "prove_walk",
    "survey",
    "sweep",
    "terms",
    "verify",
    "verify_walk",
    "walk",
]
