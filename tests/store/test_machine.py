"""Faults of real machines: limits, forks, permissions, odd paths and Ctrl-C."""

import os
import resource
import shutil
import struct
import subprocess
import sys
import threading

import duckdb
import pytest

import fcarec
from fcarec import machine
from fcarec.errors import DatabaseError, FcarecError
from fcarec.store.connection import Connection
from fcarec.writers.files import delivered, from_database
from tests.support import COMMAND, DATA

ACL = "system.posix_acl_access"
# The owner may write, user 1234 may read, and the group and all others may do nothing.
ENTRIES = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
ONE_READER = struct.pack("<i", 2) + b"".join(struct.pack("<hhi", *entry) for entry in ENTRIES)


def python(script, *args):
    result = subprocess.run(
        [sys.executable, "-c", script, *args], capture_output=True, text=True, timeout=200
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/pod/app", {"pod/memory.max": 2 * 10**9, "pod/app/memory.max": "max"}),
        ("0::/", {"memory.max": 2 * 10**9, "cpu.max": "max 100000"}),
        ("4:memory:/docker/1", {"memory/memory.limit_in_bytes": 2 * 10**9}),
    ],
)
def test_a_containers_memory_limits_the_threads_too(container, groups, files):
    container(groups, files)
    assert (machine.memory_limit(), machine.thread_count()) == (1.6e9, 3)


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/app", {"app/cpu.max": "150000 100000"}),
        ("2:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": 200_000, "cpu/cpu.cfs_period_us": 100_000}),
    ],
)
def test_threads_follow_a_containers_quota(container, groups, files):
    container(groups, files)
    assert machine.thread_count() == 2


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Makes this a machine of 64 cores, with control groups that have the given files."""
    monkeypatch.delenv("FCAREC_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    for name in ("memory_limit", "_cpu_quotas"):
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)

    def make(groups, files):
        for name, value in {"own": groups, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{value}\n")

    return make


def run_in_a_gigabyte(*args):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces the limit")
    result = subprocess.run(
        [*COMMAND, *args],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr


def test_an_update_runs_in_a_gigabyte_of_address_space(old, tmp_path):
    (more := tmp_path / "more.csv").write_text("user,item,rating\nnew,i1,4\n")
    run_in_a_gigabyte("update", more, "--db", old.path)
    assert old.info().users == 41


@pytest.mark.shared
def test_a_machines_first_build_of_movielens_fits_in_a_gigabyte(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    db, folder = fcarec.open(tmp_path / "movies.duckdb"), DATA / "ml-latest-small"
    db.import_(folder / "ratings.csv", items=folder / "movies.csv")
    run_in_a_gigabyte("build", "--db", db.path)
    assert db.info().method == "weighted"


FORKING = """
import os, signal, sys, fcarec
db = fcarec.open(sys.argv[1])
db.warm()
first, warmed = db.recommend("u1", 1)[0].item, db.snapshot()
for step in ("close", "ask", "follow"):
    if step == "follow":
        fcarec.open(db.path).hide(first)
    if not os.fork():
        signal.alarm(100)
        if step != "close":
            assert (db.recommend("u1", 1)[0].item == first) == (step == "ask")
            assert (db.snapshot() is warmed) == (step == "ask")
            assert db.rules(1)
        db.close()
        sys.exit()
    assert os.wait()[1] == 0, step
"""


def test_a_forked_child_answers_follows_a_writer_and_closes(old):
    python(FORKING, old.path)


def test_ctrl_c_while_a_query_starts_leaves_nothing_running(monkeypatch):
    start, connection = threading.Thread.start, Connection()

    def interrupted(thread):
        start(thread)
        thread.join(0.05)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        connection.execute("SELECT sum(hash(range)) FROM range(10_000_000_000_000)")
    connection.close()


@pytest.mark.parametrize("name", ["a\\b", "what?", "caf\udce9", "100% [x]*"])
def test_any_path_can_be_read_and_written(old, tmp_path, name):
    (folder := tmp_path / name).mkdir()
    db = fcarec.open(shutil.copy(old.path, folder / f"{name}.duckdb"))
    assert len(db.hide("i1")) == 2
    assert db.export("ratings", folder / f"{name}.parquet") == 201
    assert len(list(folder.iterdir())) == 2


def test_a_connection_in_the_same_program_is_no_damage(old):
    with duckdb.connect(old.path), pytest.raises(DatabaseError, match="read_only=True"):
        old.info()
    with duckdb.connect(old.path, read_only=True):
        assert len(old.hide("i1")) == 2


def test_a_read_only_file_is_not_replaced(old, tmp_path):
    (out := tmp_path / "out.csv").touch(0o444)
    old.path.chmod(0o444)
    for verb in (lambda: old.hide("i1"), lambda: old.export("ratings", out)):
        with pytest.raises(FcarecError, match="read-only") as refused:
            verb()
        assert "room" not in str(refused.value)
    assert (old.info().hidden, out.read_text()) == (("i3",), "")


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_what_comes_from_a_private_file_is_private(old, tmp_path, mode):
    old.path.chmod(mode)
    old.derive(derived := tmp_path / "derived.duckdb")
    with delivered(from_database(out := tmp_path / "out.csv", old.path)) as fresh:
        fresh.touch()
    assert {path.stat().st_mode & 0o777 & ~mode for path in (derived, out)} == {0}


def test_an_acl_is_kept_and_none_is_gained(old, tmp_path):
    try:
        os.setxattr(tmp_path, "system.posix_acl_default", ONE_READER)
    except (AttributeError, OSError):
        pytest.skip("this file system has no ACLs")
    old.hide("i1")
    assert ACL not in os.listxattr(old.path)
    os.removexattr(tmp_path, "system.posix_acl_default")
    os.setxattr(old.path, ACL, ONE_READER)
    old.hide("i2")
    assert os.getxattr(old.path, ACL) == ONE_READER


def test_a_lock_that_cannot_be_opened_is_named(old, monkeypatch):
    (lock := old.path.with_name(".old.duckdb.lock")).touch()

    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    with pytest.raises(DatabaseError, match=f"{lock.name} is another account's") as refused:
        old.hide("i1")
    assert "room" not in str(refused.value)
