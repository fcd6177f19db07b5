import json
import os
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from fcarec.errors import FcarecError, UsageError
from fcarec.model.listing import HiddenItem
from fcarec.writers.tables import write_rows
from tests.support import COMMAND, run


@pytest.mark.parametrize("suffix", ["csv", "json", "parquet"])
def test_a_failure_midway_leaves_the_old_file_and_no_litter(tmp_path, suffix):
    def rows():
        yield HiddenItem("a", "A")
        raise KeyboardInterrupt

    (path := tmp_path / f"out.{suffix}").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_rows(rows(), HiddenItem, path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_full_disk_is_blamed_on_the_export_and_not_the_database(whole, tmp_path):
    (path := tmp_path / "rules.csv").write_text("old")
    result = subprocess.run(
        [*COMMAND, "export", "rules", path, "--db", whole.path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and f"Cannot write {path}: File too large." in result.stderr
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_database_is_never_overwritten(whole, tmp_path):
    before = whole.path.read_bytes()
    (link := tmp_path / "link.csv").symlink_to(whole.path)
    for path in (whole.path, link):
        with pytest.raises(UsageError, match="is a database"):
            whole.export("ratings", path, format="csv")
    assert whole.path.read_bytes() == before


def test_a_missing_folder_is_an_error(whole, tmp_path):
    with pytest.raises(FcarecError, match="No such file"):
        whole.export("ratings", tmp_path / "missing" / "out.csv")
    assert not list(tmp_path.iterdir())


def test_a_pipe_is_written_to_and_not_replaced(whole, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.json")
    with ThreadPoolExecutor() as pool:
        text = pool.submit(pipe.read_text)
        whole.export("edges", pipe)
        assert len(json.loads(text.result())) == 40
    assert pipe.is_fifo()


def test_odd_characters_in_the_path_are_only_a_name(whole, tmp_path):
    (folder := tmp_path / "it's {a} [b] u=1").mkdir()
    assert whole.export("edges", folder / "out.csv") == 40
    assert whole.export("recommendations", folder / "out.parquet") > 0
    assert sorted(path.name for path in folder.iterdir()) == ["out.csv", "out.parquet"]


def test_the_command_writes_nothing_beside_the_database_or_where_it_runs(whole, tmp_path):
    folders = (whole.path.parent, tmp_path)
    before = [folder.stat().st_mtime_ns for folder in folders]
    result = run("export", "concepts", "--format", "json", "--db", whole.path, cwd=tmp_path)
    assert len(json.loads(result.stdout)) == 20
    assert [folder.stat().st_mtime_ns for folder in folders] == before


def test_the_command_draws_around_a_concept(whole, tmp_path):
    path = tmp_path / "around.dot"
    result = run("export", "diagram", path, "--item", "Ratatouille", "--db", whole.path)
    assert "+ Turkeys" in path.read_text(encoding="utf-8")
    assert result.stdout == "" and "Wrote 8 concepts" in result.stderr
