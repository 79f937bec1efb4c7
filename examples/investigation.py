"""From one spiral to a search for strange patterns, in eight steps.

The questions are those of Christoffer Lamtan's notebook "Exploring the placements of colored chess pieces across an
infinite spiral chessboard" (Wolfram Community, 2026). Jonas Karlsson discovered the red and black knights.

    python examples/investigation.py FOLDER

prints what it finds, and leaves its pictures and its two surveys in FOLDER.
"""

import sys
from pathlib import Path

import numpy as np

import caracole


def the_board(folder: Path) -> None:
    """1. The labels wind outwards, and the squares run along one diagonal."""
    board = caracole.Board("spiral")
    board.picture(4, highlight=["square(label)", "square(4*label+1)"]).save(folder / "board.png")
    print("The squares 1, 4, 9, 16, 25 lie on", ", ".join(str(board.cell(root**2)) for root in range(1, 6)))
    print("and the cell (1000, -7) has the label", board.label(1000, -7))


def one_army(folder: Path) -> None:
    """2. Each knight takes the lowest cell that no earlier knight attacks."""
    caracole.place("knight", pieces=5).picture(attacked=True).save(folder / "five-knights.png")
    caracole.place("knight", radius=6).picture().save(folder / "lone-knights-near.png")
    knights = caracole.place("knight", pieces=1000)
    knights.picture().save(folder / "lone-knights.png")
    print("The lone knights start on", ", ".join(map(str, knights.labels(1)[:10])))
    print("They seem to repeat from the start. Do they?", proved("knight"))


def two_armies(folder: Path) -> None:
    """3. Red and black knights avoid only each other. They look lawless for long, and then settle."""
    for name, placement in [
        ("near", caracole.place("knight knight", radius=6)),
        ("young", caracole.place("knight knight", pieces=100_000)),
        ("grown", caracole.place("knight knight", cells=64_000_000)),
    ]:
        placement.picture(width=800).save(folder / f"two-armies-{name}.png")
    print("After 100,000 knights each, the pattern is", caracole.classify("knight knight", pieces=100_000).verdict)
    print("At 64 million cells they look orderly. Does some pattern last?", proved("knight knight"))


def the_race(folder: Path) -> None:
    """4. Both armies have placed equally many, so the one on the higher label is ahead."""
    knights = caracole.place("knight knight", pieces=100_000)
    lead = knights.labels(2) - knights.labels(1)
    print(f"Red is ahead after {np.mean(lead > 0):.0%} of the first 100,000 rounds, by up to {lead.max():,} labels;")
    print(f"black's greatest lead is {-lead.min():,}")
    caracole.classify("knight knight", radius=4000).picture("lead").save(folder / "race.png")


def other_pieces(folder: Path) -> None:
    """5. A number names any symmetric piece: each of its bits is one leap, with all its reflections."""
    for code in (8, 2):
        caracole.piece_picture(f"code:{code}").save(folder / f"piece-{code}.png")
    pair = caracole.place("code:8 code:2", pieces=10_000)
    pair.picture().save(folder / "knight-ferz.png")
    print("Pieces 8 and 2 make", pair.rule)


def finding_patterns(folder: Path) -> None:
    """6. Scans along the axes and diagonals look for repeats. Edges of other slopes can escape them."""
    for radius in (60, 80, 400):
        pattern = caracole.classify("knight ferz", radius=radius)
        print(f"At radius {radius} the scans say {pattern.scan}; the classifier says {pattern.verdict},", end=" ")
        print(f"with {len(pattern.sectors)} sectors")
        pattern.picture("scans").save(folder / f"scans-{radius}.png")
    pattern.picture("sectors").save(folder / "sectors.png")
    caracole.place("ferz knight", pieces=10_000).picture().save(folder / "ferz-knight.png")
    (swapped,) = caracole.compare_orders("knight ferz", radius=200)
    print(f"Letting the ferz start leaves {swapped.agreement:.1%} of the cells alike ({swapped.symmetry})")


def the_search(folder: Path) -> None:
    """7. Try many pairs; keep those in which the scans find nothing, and those that the turn order changes most."""
    atlas = caracole.survey(folder / "pairs.db", set="leapers", radius=70)
    print(atlas)
    atlas.sheet(scan="none", sort="disorder", limit=12).save(folder / "no-pattern.png")
    atlas.sheet(sort="order", limit=6).save(folder / "turn-order.png")
    changes = [row["order_change"] or 0 for row in atlas.rows()]
    print(
        f"Swapping the two armies changes over a tenth of the cells in {np.mean(np.array(changes) > 0.1):.0%} of them"
    )
    atlas.deepen(radius=200)
    print(f"Out to radius 200, {atlas.count(scan='none')} still show the scans no pattern")


def more_armies(folder: Path) -> None:
    """8. The notebook ends by asking about three colours."""
    atlas = caracole.survey(folder / "triples.db", pieces="knight wazir zebra", armies=3, radius=100)
    print(atlas)
    atlas.sheet(sort="disorder", limit=12).save(folder / "three-armies.png")


def proved(rule: str) -> str:
    """What can be proved of a rule, in a sentence."""
    theorem = caracole.prove(rule, max_ring=20_000, budget=float("inf"))
    if theorem is None:
        return "No proof was found."
    return f"Yes: from ring {theorem.ring:,} the pattern repeats for ever, with period {theorem.period:,}."


def main(folder: Path) -> None:
    """Takes the steps in turn."""
    folder.mkdir(parents=True, exist_ok=True)
    for step in (the_board, one_army, two_armies, the_race, other_pieces, finding_patterns, the_search, more_armies):
        print(f"\n{step.__doc__}")
        step(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "investigation"))
