import os
import re
import signal
import subprocess
from contextlib import contextmanager

import httpx
import pytest

import fcarec
from tests.support import COMMAND, SAMPLES

ODD_USER, ODD_ITEM = "a/b ?&#%2F 千", "../x/y+z"


@contextmanager
def serving(db, *options, token=""):
    """The real command on a free port of the loopback, and a client for it."""
    command = [*COMMAND, "serve", "--port", "0", "--db", db.path, *options]
    env = os.environ | {"FCAREC_TOKEN": token}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as server:
        try:
            url = next(m[0] for line in server.stderr if (m := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
            assert server.returncode == 0
        finally:
            server.kill()


def example_in(folder):
    (folder / "odd.csv").write_text(
        f"user,item,rating\n{ODD_USER},{ODD_ITEM},9\n{ODD_USER},b,9\n", encoding="utf-8"
    )
    (folder / "genres.csv").write_text("item,genres\nc,Comedy\nd,Comedy|School\ne,Food\n")
    db = fcarec.open(folder / "example.duckdb")
    db.import_(SAMPLES / "worked-example.csv", items=SAMPLES / "worked-example-items.csv")
    db.import_(folder / "odd.csv", items=folder / "genres.csv")
    db.build(min_support=1)
    return db


@pytest.fixture(scope="package")
def db(tmp_path_factory):
    return example_in(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="package")
def client(db):
    with serving(db, "--allow-host", "Shop.example", "--show-users") as client:
        yield client
