"""The interface that scripts rely on: output, exit codes and errors."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest
from typer.main import get_command

from fcarec.cli.app import COMMANDS, app
from fcarec.cli.output import decimal
from tests.fixtures import database
from tests.support import ROOT, SAMPLES, printed, run, run_json

INFO = "users items ratings concepts edges rules min_support method stale"


def test_from_a_file_to_a_recommendation(tmp_path):
    assert run_json("import", SAMPLES / "worked-example.csv", cwd=tmp_path)["added"] == 31
    assert "fcarec build" in run("recommend", "2", cwd=tmp_path, code=1).stderr
    built = run_json("build", "--min-support", "0.3", "--min-confidence", "79%", cwd=tmp_path)
    assert [built[name] for name in INFO.split() if name != "edges"] == [
        9, 5, 31, 15, 9, 3, "cascade", False,
    ]  # fmt: skip
    assert built["seconds"]["lattice"] > 0
    assert run_json("update", cwd=tmp_path)["changed"] is False
    rows = run_json("recommend", "9", env={"FCAREC_DB": str(tmp_path / "fcarec.duckdb")})
    assert [(row["user"], row["rank"], row["item"]) for row in rows] == [
        ("9", 1, "c"),
        ("9", 2, "d"),
    ]


@pytest.mark.parametrize(
    ("command", "fields", "shown"),
    [
        ("recommend 2", "user rank item title score method reason", "Kung Fu Panda"),
        ("recommend", "user rank item because_item count premise_count", "of all 9"),
        ("recommend --all -n 1", "user rank item", "The Croods"),
        ("explain 2 b", "score method parts", "8 of 9"),
        ("explain --item c d", "score method parts", "4 of 5"),
        ("explain b", "score method parts", "(everyone)"),
        ("predict 9 d", "rating neighbours", "7.75"),
        ("similar c", "item title score", "Kung Fu Panda"),
        ("concepts --sort lift", "items count", "Ratatouille"),
        ("concept --user 9", "items count users broader narrower", "Turkeys"),
        ("lattices", "items concepts", "Turkeys"),
        ("rules --item e", "premise item count support confidence lift", "0.800"),
        ("users", "user count", "9"),
        ("items --search rat", "item title count", "Ratatouille"),
        ("history 2", "item rating", "8.5"),
        ("info", INFO, "up to date"),
        ("check", "ok problems", "Sound"),
    ],
)
def test_each_format(example, command, fields, shown):
    args = [*command.split(), "--db", example.path]
    found = json.loads(printed(*args, "--format", "json"))
    assert set(fields.split()) <= (found[0] if isinstance(found, list) else found).keys()
    assert shown in printed(*args)
    rows = list(csv.DictReader(io.StringIO(printed(*args, "--format", "csv"))))
    assert len(rows) == (len(found) if isinstance(found, list) else 1)


@pytest.mark.parametrize("method", ["weighted", "cascade", "neighbours", "patterns", "popular"])
def test_interpreted_and_compiled_kernels_agree(shelves, method):
    shelves.warm()
    found = run_json("recommend", "u9", "--method", method, "--db", shelves.path)
    assert found == [vars(row) for row in shelves.recommend("u9", method=method)]


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0.0, "0.000"), (0.005123, "0.00512"), (-0.05, "-0.0500"), (1234.5, "1,234.500")],
)
def test_small_scores_keep_three_digits(value, shown):
    assert decimal(value) == shown
    assert decimal(value, largest=0.5) == f"{value:,.3f}"


def test_a_boost_is_explained_without_counts(shelves):
    shown = printed("explain", "u9", "i40", "--boost", "genre=Western", "--db", shelves.path)
    assert re.search(r"^ *[\d.]+ +genre=Western +boost ×1.5", shown, re.M)


def test_filters_and_themes(shelves, tmp_path):
    (deny := tmp_path / "deny.txt").write_bytes(b"\xef\xbb\xbfi30\r\n\r\ni31\r\n")
    options = ["--genre", "Western", "--deny-file", deny, "--deny", "i32", "--db", shelves.path]
    rows = run_json("recommend", "--item", "i0", "-n", "0", *options)
    assert {row["item"] for row in rows} == {f"i{number}" for number in range(33, 45)}
    assert "genre Western" in run("themes", "--db", shelves.path).stdout
    assert "age 45-54" in run("themes", "--pairs", "--db", shelves.path).stdout


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("recommend 2 --all", 2, "--all"),
        ("recommend 2 --method magic", 2, "magic"),
        ("explain 2 The Croods", 2, "quotes"),
        ("build --min-support lots", 2, "30%"),
        ("update --every often", 2, "24h"),
        ("forget", 2, "a user or an item"),
        ("recommend 99", 1, "fcarec users"),
        ("similar Ratatuille", 1, "Ratatouille"),
        ("tui", 1, "terminal"),
    ],
)
def test_errors_name_the_way_out(example, command, code, message):
    result = run(*command.split(), "--db", example.path, code=code)
    assert (result.stdout, message in result.stderr) == ("", True)


def test_only_import_creates_a_database(tmp_path):
    for command in ("info", "build", "update", "recommend 1", "hide a", "forget --user a"):
        assert "no database" in run(*command.split(), cwd=tmp_path, code=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_users_text_stays_text(tmp_path):
    names = ["[REC]", "[/b] bold", ":smile:", "千と千尋", 'O\'Hara "x" <i>', "=1+1", "a\x1b[2Jb"]
    db = database(tmp_path, [("u", name) for name in names])
    shown = run("items", "--db", db.path).stdout
    assert all(name in shown for name in names[:-1])
    assert "\x1b" not in shown
    assert "\n'=1+1," in run("items", "--db", db.path, "--format", "csv").stdout
    assert {row["item"] for row in run_json("items", "--db", db.path)} == set(names)


def loaded_by(*args):
    command = [sys.executable, "-X", "importtime", "-m", "fcarec", *map(str, args)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_heavy_libraries_load_only_where_needed(shelves):
    assert not loaded_by("--help") & {"duckdb", "numba", "textual"}
    loaded = loaded_by("recommend", "u1", "--db", shelves.path)
    assert "duckdb" in loaded
    assert not loaded & {"numba", "scipy", "textual", "pandas"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_and_is_in_the_manual(name):
    command = get_command(app).get_command(None, name)
    assert f"fcarec {name}" in command.help.partition("Example")[2]
    assert f"`{name}" in (ROOT / "docs/commands.md").read_text()
    pages = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    documented = set(re.findall(r"--[a-z-]+", pages))
    spellings = ({*each.opts, *each.secondary_opts} for each in command.params)
    options = [names for names in spellings if min(names).startswith("--")]
    assert [names for names in options if names.isdisjoint(documented)] == []


def test_shell_completion():
    words = {"_FCAREC_COMPLETE": "complete_bash", "COMP_WORDS": "fcarec reco", "COMP_CWORD": "1"}
    assert run(env=words).stdout.split() == ["recommend"]
