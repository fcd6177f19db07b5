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

SETS = ["online-retail", "goodbooks", "gowalla"]
PEER = Path(__file__).parent / "scripts" / "serve_knn.py"
LOOPBACK = "127.0.0.1"
CLIENTS, REQUESTS, ROUNDS = 8, 2_400, 5

METHOD = f"""\
Answers a second, and in brackets fcarec's rate over each peer's. {CLIENTS} clients on the loopback
keep their connections and ask for top tens. Both servers are one process. The peer gives ids and
scores only, from a `def` route, as FastAPI advises for code that blocks, and from an `async def`
one, which is faster. fcarec also gives titles and reasons. It keeps its answers, so each user is
asked for once as new and once again. Medians of {ROUNDS} rounds."""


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
    ids = np.random.default_rng(0).permutation([user.user for user in db.users(0) if user.count])
    rounds = [part.tolist()[:REQUESTS] for part in np.array_split(ids, ROUNDS + 1)]
    with (
        serving(*FCAREC, "serve", "--db", db.path, "--port") as own,
        serving(sys.executable, PEER, pairs) as peer,
    ):
        routes = [(own, "/recommend")] * 2 + [(peer, "/recommend"), (peer, "/inline")]
        rates = [[asyncio.run(_rate(*route, users)) for route in routes] for users in rounds]
    first, again, *theirs = map(statistics.median, zip(*rates[1:], strict=True))
    ours = (f"{r:,.0f} ({r / theirs[0]:.2f}x, {r / theirs[1]:.2f}x)" for r in (first, again))
    return [name, *(f"{rate:,.0f}" for rate in theirs), *ours]


if __name__ == "__main__":
    headings = ["Data", "Peer, `def`", "Peer, `async def`", "fcarec, new users", "Asked again"]
    print(f"{METHOD}\n\n{table(headings, map(race, sys.argv[1:] or SETS))}")
