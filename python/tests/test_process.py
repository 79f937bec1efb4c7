"""The package as a process: its command, Ctrl-C, threads, and the notebook."""

import json
import shutil
import signal
import subprocess
import sysconfig
import threading
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import caracole

ENDLESS = {
    "place": lambda _: caracole.place("knight knight knight", radius=5_000_000).counts,
    "picture": lambda _: caracole.place("knight knight knight", radius=400_000).picture(width=100).png,
    "classify": lambda _: caracole.classify("knight knight knight", radius=400_000, depth=8),
    "prove": lambda _: caracole.prove("knight knight knight knight knight", budget=10**6),
    "walk": lambda _: caracole.walk("king", prefer="prime(label),label", backtrack=True, max_moves=10**15),
    "survey": lambda folder: caracole.survey(folder / "a.db", reach=3, radius=2000, threads=1),
}


def command(*arguments):
    program = shutil.which("caracole", path=sysconfig.get_path("scripts"))
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


def test_the_wheel_provides_the_command():
    assert command("--version").stdout.split() == ["caracole", caracole.__version__]
    counted = json.loads(command("place", "knight", "ferz", "--radius", "30", "--json").stdout)
    assert tuple(army["count"] for army in counted["armies"]) == caracole.place("knight ferz", radius=30).counts
    refused = command("place", "knigth", "--radius", "1")
    assert (refused.returncode, "did you mean" in refused.stderr) == (2, True)


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(name, tmp_path):
    # The timer's thread could never raise the signal if the work kept the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[name](tmp_path)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)


def test_the_notebook_runs_and_ends_with_the_proof():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/investigation.ipynb", as_version=4)
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 9
    assert outputs[-2]["data"]["text/plain"] == "(2, 1, 2)"
    assert outputs[-1]["data"]["text/plain"] == "<Theorem rule:knight,knight, from ring 4111 with period 2>"
