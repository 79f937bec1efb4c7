"""The Lean checker and `caracole verify` give the same verdict on seeded certificates and their mutants."""

import copy
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

CARACOLE, LEAN = sys.argv[1:]
SAMPLES = Path(__file__).parent.parent / "crates/caracole/tests/samples"
PIECES = ["wazir", "ferz", "dabbaba", "knight", "alfil", "camel", "tripper", "fF", "fW+bF", "moves:1,2/-1,0", "F4"]
RULES = 24
chance = random.Random(392177)


def run(*words):
    return subprocess.run([str(word) for word in words], capture_output=True, text=True, timeout=120, check=False)


def random_rule():
    armies = chance.choice([1, 2, 2, 2, 3])
    words = [chance.choice(PIECES) for _ in range(armies)]
    if chance.random() < 0.4:
        words += ["--bars", ",".join("".join(chance.choices("01", k=armies)) for _ in range(armies))]
    if chance.random() < 0.4:
        words += ["--rotate", chance.choice(["90", "180", "270"])]
    return words + ["--mirror"] * (chance.random() < 0.3)


def some_side(certificate):
    return chance.choice(chance.choice(certificate["rings"]))


def change_cell(certificate):
    segment = chance.choice(some_side(certificate))
    at = chance.randrange(len(segment[0]))
    letter = chance.choice(".123"[: len(certificate["counts"]) + 1].replace(segment[0][at], ""))
    segment[0] = segment[0][:at] + letter + segment[0][at + 1 :]


def change_number(certificate):
    chance.choice(some_side(certificate))[chance.choice([1, 2])] += 1


def change_count(certificate):
    certificate["counts"][chance.randrange(len(certificate["counts"]))] += 1


def change_ring(certificate):
    certificate["ring"] += certificate["period"]


def start_earlier(certificate):
    """The same formulas from one period before, which is true only if the pattern had begun."""
    certificate["ring"] -= certificate["period"]
    for segment in (segment for ring in certificate["rings"] for side in ring for segment in side):
        segment[1] -= segment[2]
        for army in range(len(certificate["counts"])):
            certificate["counts"][army] -= segment[0].count(str(army + 1)) * segment[1]


def shuffle_side(certificate):
    chance.shuffle(some_side(certificate))


def swap_sides(certificate):
    chance.shuffle(chance.choice(certificate["rings"]))


def change_piece(certificate):
    prefix, pieces, *keys = certificate["rule"].split(":")
    pieces = pieces.split(",")
    pieces[chance.randrange(len(pieces))] = chance.choice(PIECES[:7])
    certificate["rule"] = ":".join([prefix, ",".join(pieces), *keys])


def turn_board(certificate):
    fields = [field for field in certificate["rule"].split(":") if not field.startswith("rotate")]
    certificate["rule"] = ":".join([*fields, f"rotate={chance.choice([90, 180, 270])}"])


MUTATIONS = [change_cell, change_number, change_count, change_ring, start_earlier]
MUTATIONS += [shuffle_side, swap_sides, change_piece, turn_board]


def status(path):
    lean, rust = run(LEAN, path), run(CARACOLE, "verify", path)
    assert lean.returncode == rust.returncode, f"{path.read_text()}\nLean: {lean}\nRust: {rust}"
    return lean.returncode


assert status(SAMPLES / "certificate-v1.json") == 0
assert status(SAMPLES / "certificate-that-fails-at-4112.json") == 1
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "certificate.json"
    assert run(CARACOLE, "prove", *["knight"] * 6, "-o", path).returncode == 0
    assert status(path) == 0
    proved, rejected = 0, Counter()
    while proved < RULES:
        search = run(CARACOLE, "prove", *random_rule(), "--max-ring", 100, "-o", path)
        assert search.returncode in (0, 1), search
        if search.returncode == 1:
            continue
        proved += 1
        assert status(path) == 0
        original = json.loads(path.read_text())
        for mutate in MUTATIONS:
            mutant = copy.deepcopy(original)
            mutate(mutant)
            path.write_text(json.dumps(mutant))
            rejected[mutate.__name__] += status(path) != 0

assert all(rejected[mutate.__name__] for mutate in MUTATIONS), rejected
assert rejected["change_number"] == rejected["change_count"] == rejected["change_ring"] == RULES, rejected
print(f"The checkers agree on {RULES} certificates and their mutants, of which {rejected.total()} are false.")
