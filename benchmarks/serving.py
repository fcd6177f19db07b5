"""Recommendations a second over HTTP, beside a FastAPI app around implicit's item kNN."""

import asyncio
import re
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import numpy as np

from benchmarks.harness import FCAREC, imported, scratch, table

SETS = ["ml-latest-small", "online-retail", "gowalla"]
PEER = Path(__file__).parent / "scripts" / "serve_knn.py"
LOOPBACK = "127.0.0.1"
CLIENTS, REQUESTS, ROUNDS = 8, 2_400, 5

METHOD = f"""\
{CLIENTS} clients with kept-alive connections on the loopback each ask for the top ten of random
users. Both servers are one process. The peer gives ids and scores only; fcarec also gives titles
and reasons. The peer runs as a plain `def` route, which is what FastAPI advises for code that
blocks, and as an `async def` one, which is faster. Medians of {ROUNDS} rounds."""


@contextmanager
def serving(*command: object) -> Iterator[int]:
    """Run a command that takes a port as its last argument, until it listens."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*map(str, command), str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_listening(port):
                if server.poll() is not None:
                    raise RuntimeError(f"{command} ended.")
                time.sleep(0.2)
            yield port
        finally:
            server.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((LOOPBACK, port)) == 0


async def _client(port: int, path: str, users: list[str]) -> None:
    """Bare HTTP, since a client library would take more time than either server."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    for user in users:
        request = f"GET {path}?user={quote(user)}&n=10 HTTP/1.1\r\nHost: localhost\r\n\r\n"
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        if not head.startswith(b"HTTP/1.1 200") or not length:
            raise RuntimeError(head)
        await reader.readexactly(int(length[1]))
    writer.close()


async def _rate(port: int, path: str, users: list[str]) -> float:
    start = time.perf_counter()
    await asyncio.gather(*(_client(port, path, users[at::CLIENTS]) for at in range(CLIENTS)))
    return len(users) / (time.perf_counter() - start)


def race(name: str) -> list[str]:
    db, pairs = imported(name), scratch(f"{name} pairs.csv")
    db.build()
    db.export("ratings", pairs)
    ids, rng = [user.user for user in db.users(0) if user.count], np.random.default_rng(0)
    rounds = [
        [ids[user] for user in rng.integers(len(ids), size=REQUESTS)] for _ in range(ROUNDS + 1)
    ]
    with (
        serving(*FCAREC, "serve", "--db", db.path, "--port") as own,
        serving(sys.executable, PEER, pairs) as peer,
    ):
        routes = [(own, "/recommend"), (peer, "/recommend"), (peer, "/inline")]
        rates = [[asyncio.run(_rate(*route, users)) for route in routes] for users in rounds]
    ours, *theirs = map(statistics.median, zip(*rates[1:], strict=True))
    return [name, f"{ours:,.0f}", *(f"{rate:,.0f} ({ours / rate:.2f}x)" for rate in theirs)]


if __name__ == "__main__":
    headings = ["Data", "fcarec, a second", "Peer, `def` (our ratio)", "Peer, `async def`"]
    print(f"{METHOD}\n\n{table(headings, map(race, sys.argv[1:] or SETS))}")
