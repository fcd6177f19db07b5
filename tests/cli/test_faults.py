"""Each fault leaves the last good file whole, and no litter after the next run."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import fcarec
from tests.fixtures import tastes, write_csv
from tests.support import COMMAND, run

PATIENCE = 120  # seconds; a limit on waiting, not a measure of speed


@pytest.fixture
def db(shelves, tmp_path):
    (tmp_path / "home").mkdir()
    return fcarec.open(shutil.copy(shelves.path, tmp_path / "home" / "shop.duckdb"))


def start(db, *args, **options):
    command = [*COMMAND, *map(str, args), "--db", db.path]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def read_until(stream, text):
    assert any(text in line for line in stream)


def beside(db):
    return sorted(path.name for path in db.path.parent.iterdir() if path != db.path)


def state(db):
    held = db.info()
    return held.ratings, held.concepts, held.hidden, held.stale


@pytest.mark.parametrize(
    "args",
    [
        ("import", "{more}"),
        ("update", "{more}"),
        ("build", "--min-support", "15"),
        ("forget", "--user", "u3"),
        ("hide", "i3"),
    ],
    ids=lambda args: args[0],
)
def test_kill_at_random_moments(db, shelves, tmp_path, args):
    more = write_csv(tmp_path / "more.csv", tastes(20, first=300))
    args, chance = [arg.format(more=more) for arg in args], random.Random(args[0])
    work, before = db.path.with_name(f".{db.path.name}.work"), state(db)
    states = []
    # Once at some moment of the work, and twice while the new file is being written.
    for trigger, span in [(work, 0.8), *[(work / "fresh.duckdb", 0.05)] * 2]:
        shutil.rmtree(work, ignore_errors=True)
        with start(db, *args) as writer:
            while not trigger.exists() and writer.poll() is None:
                time.sleep(0.001)
            time.sleep(chance.uniform(0, span))
            writer.kill()
        states.append(state(db))
        assert db.check().ok
        db.path.unlink()
        shutil.copy(shelves.path, db.path)
    work.mkdir(exist_ok=True)
    run(*args, "--db", db.path)
    assert state(db) != before
    assert set(states) <= {before, state(db)}
    assert beside(db) == []


def test_ctrl_c(db):
    before = db.path.read_bytes()
    with start(db, "build") as writer:
        read_until(writer.stderr, "Loading")
        writer.send_signal(signal.SIGINT)
        assert writer.wait(PATIENCE) == 130
        assert "Traceback" not in writer.stderr.read()
    assert (db.path.read_bytes(), beside(db)) == (before, [])


def test_a_full_disk(db):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    before = db.path.read_bytes()
    with start(db, "hide", "i3", preexec_fn=small_disk) as writer:
        assert writer.wait(PATIENCE) == 1
        assert writer.stderr.read().count("Error: Cannot write") == 1
    assert (db.path.read_bytes(), beside(db)) == (before, [])


def test_a_read_only_folder(db):
    # Root ignores modes, unless it gives up the capability to.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if prefix and not shutil.which("setpriv"):
        pytest.skip("running as root, without setpriv")
    db.path.parent.chmod(0o555)
    try:
        reading, writing = (
            subprocess.run(
                [*prefix, *COMMAND, *args, "--db", db.path], capture_output=True, text=True
            )
            for args in (["recommend", "u1"], ["hide", "i3"])
        )
    finally:
        db.path.parent.chmod(0o755)
    assert (reading.returncode, writing.returncode) == (0, 1)
    assert "Cannot write" in writing.stderr
    assert beside(db) == []


def test_writers_take_turns_while_readers_go_on(db, tmp_path):
    files = [write_csv(tmp_path / f"{n}.csv", tastes(5, first=300 + 5 * n)) for n in range(3)]
    with ThreadPoolExecutor(3) as pool:
        writers = [
            pool.submit(run, verb, file, "--db", db.path)
            for verb, file in zip(["import", "update", "import"], files, strict=True)
        ]
        while not all(writer.done() for writer in writers):
            assert len(db.recommend("u1")) == len(fcarec.open(db.path).recommend("u1")) == 10
        for writer in writers:
            writer.result()
    assert (db.info().users, beside(db)) == (315, [])


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_a_closed_pipe_ends_quietly(db, form):
    with start(db, "recommend", "--all", "--format", form) as command:
        command.stdout.readline()
        command.stdout.close()
        assert command.wait(PATIENCE) == 0
        assert "rror" not in command.stderr.read()


def test_the_timer_survives_a_failed_round(db, tmp_path):
    with start(db, "update", tmp_path / "late.csv", "--every", "0.2s") as timer:
        try:
            read_until(timer.stderr, "Error")
            write_csv(tmp_path / "draft.csv", tastes(5, first=300)).rename(tmp_path / "late.csv")
            read_until(timer.stdout, "Built in")
        finally:
            timer.kill()
    assert (db.info().users, db.info().stale) == (305, False)
