import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import loopback
import pytest

import caracole

PLAN = {"reach": 2, "sample": 80, "seed": 7, "radius": 100, "thumbnail": 24}
DEEPENING = {"radius": 160, "prove": True}


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own."""
    loopback.confine()
    from distributed import Client

    address = str(tmp_path / "scheduler.json")
    roles = ("scheduler", "first", "second")
    nodes = {role: subprocess.Popen([sys.executable, loopback.__file__, role, address], cwd=tmp_path) for role in roles}
    try:
        with Client(scheduler_file=address, timeout=300, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
            yield client, nodes
    finally:
        for node in nodes.values():
            node.kill()
            node.wait()


def contents(survey):
    with closing(sqlite3.connect(survey.path)) as database:
        return database.execute("SELECT * FROM rules LEFT JOIN thumbnails USING (number) ORDER BY number").fetchall()


def test_one_process_four_shards_and_a_cluster_that_loses_a_worker_give_the_same_rows(tmp_path, cluster):
    client, nodes = cluster
    alone = caracole.survey(tmp_path / "alone.db", **PLAN)
    assert len(contents(alone)) == PLAN["sample"]

    shards = [caracole.survey(tmp_path / f"{part}.db", shard=(part, 4), **PLAN).path for part in (1, 2, 3, 4)]
    assert contents(caracole.merge(shards, tmp_path / "merged.db")) == contents(alone)

    killed_at = []

    def kill_midway(done, total):
        if done > 0 and not killed_at:
            # By now the first wave of batches is out, and more are yet to be sent.
            nodes["first"].kill()
            killed_at.append(total - done)

    spread = caracole.survey(tmp_path / "spread.db", client=client, progress=kill_midway, **PLAN)
    assert killed_at[0] > 0
    assert contents(spread) == contents(alone)

    deadline = time.monotonic() + 60
    while len(client.nthreads()) > 1 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(client.nthreads()) == 1
    assert contents(spread.deepen(client=client, **DEEPENING)) == contents(alone.deepen(**DEEPENING))
    assert alone.count(proved=True) > 0
