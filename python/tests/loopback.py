"""Keeps Dask on this machine. Call `confine` before anything else in a process; run this file to be a Dask node.

Left alone, Dask learns its own address by opening a socket toward a public one, even if it then listens on loopback.
"""

import asyncio
import functools
import sys

HOST = "127.0.0.1"


def _refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        address = arguments[1]
        if isinstance(address, tuple) and address[0] != HOST:
            raise RuntimeError(f"the tests may use only {HOST}, not {address}")


@functools.cache
def confine():
    # The hook runs before the system call. It is there in case a later Dask finds its address another way.
    sys.addaudithook(_refuse_other_hosts)
    from distributed import utils

    assert callable(utils._get_ip), "every lookup of Dask's own address goes through this function"
    utils._get_ip = lambda *_, **__: HOST


async def _serve(role, scheduler_file):
    from distributed import Scheduler, Worker

    settings = {"host": HOST, "scheduler_file": scheduler_file, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    node = Scheduler(port=0, **settings) if role == "scheduler" else Worker(nthreads=1, name=role, **settings)
    async with node:
        await node.finished()


if __name__ == "__main__":
    confine()
    asyncio.run(_serve(*sys.argv[1:]))
