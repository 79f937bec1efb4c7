"""A survey's work on a Dask cluster. Only the client touches the database, so the workers need no shared folder."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from caracole import _native

if TYPE_CHECKING:
    from distributed import Client

_BATCHES_A_THREAD = 4
"""So many wait on the cluster, so that no thread idles while the client writes."""
_LARGEST_BATCH = 64


def perform(version: str, batch: str, memory: int | None) -> list[tuple[str, bytes | None]]:
    """What a worker runs."""
    return _native.perform(version, batch, memory)


def run(client: Client, work: _native.Work, memory: int | None, progress: Callable[[int], object]) -> None:
    """Sends out batches of rules and stores their rows. Dask itself repeats the batches of a worker that dies."""
    from distributed import as_completed

    waiting, done = as_completed(loop=client.loop), 0
    sent: set[object] = set()

    def top_up() -> None:
        # Workers come and go, so the cluster is measured each time.
        room = _BATCHES_A_THREAD * max(1, sum(client.nthreads().values()))
        rules = min(_LARGEST_BATCH, 1 + work.tasks // (2 * room))
        while len(sent) < room and (batch := work.take(rules)) is not None:
            future = client.submit(perform, _native.VERSION, batch, memory, pure=False)
            sent.add(future)
            waiting.add(future)

    try:
        top_up()
        for futures in waiting.batches():
            findings = [finding for batch in client.gather(futures) for finding in batch]
            work.keep(findings)
            sent.difference_update(futures)
            done += len(findings)
            progress(done)
            top_up()
        work.close()
    finally:
        if sent and client.status == "running":
            client.cancel(list(sent))
