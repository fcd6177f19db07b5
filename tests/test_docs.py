"""The commands and the code that the README and the manual show are run as written."""

import contextlib
import re
import shlex
import shutil

import duckdb
import pytest

from fcarec.api.database import Database
from tests.support import DATA, ROOT, SAMPLES, printed

INTERACTIVE = {"demo", "tui", "serve"}


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert found
    return found


def follow(page, folder):
    """Run each `fcarec` line, and return what they print."""
    lines = [
        line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()
    ]
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("fcarec ")
    ]
    assert commands
    with contextlib.chdir(folder):
        return "".join(printed(*args) for args in commands if args[0] not in INTERACTIVE)


def test_the_readme(tmp_path):
    shutil.copy(SAMPLES / "ratings.csv", tmp_path)
    shutil.copy(SAMPLES / "films.csv", tmp_path / "movies.csv")
    assert "rated" in follow("README.md", tmp_path)


def test_ci_runs_the_readmes_test_command():
    (command,) = [
        line
        for block in blocks("README.md", "sh")
        for line in block.splitlines()
        if "pytest" in line
    ]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.shared
def test_the_movielens_tutorial(tmp_path):
    shutil.copytree(DATA / "ml-latest-small", tmp_path / "ml-latest-small")
    assert "Lord of the Rings: The Two Towers" in follow("docs/tutorial-movielens.md", tmp_path)


def test_the_python_page(tmp_path, monkeypatch):
    (tmp_path / "sample_data").symlink_to(SAMPLES)
    monkeypatch.chdir(tmp_path)
    for block in blocks("docs/python.md", "python"):
        exec(block, {})
    page = (ROOT / "docs/python.md").read_text()
    assert [verb for verb in vars(Database) if verb[0] != "_" and f"`{verb}(" not in page] == []


def test_the_sql_examples(example):
    with duckdb.connect(example.path, read_only=True) as client:
        for block in blocks("docs/file-format.md", "sql"):
            assert client.sql(block).fetchall()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {name}#{anchor}"


def test_the_architecture_page_names_real_files():
    named = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs/architecture.md").read_text())
    assert len(named) > 20
    assert [
        n for n in named if not (ROOT / n).exists() and not (ROOT / "fcarec" / n).exists()
    ] == []


def test_the_file_page_names_every_table_and_column(example):
    page = (ROOT / "docs/file-format.md").read_text()
    with duckdb.connect(example.path, read_only=True) as client:
        assert [
            name for (name,) in client.sql("SHOW TABLES").fetchall() if f"`{name}`" not in page
        ] == []
        offered = re.findall(r"^\| `(\w+)` \| (`.*?`) \|", page, re.M)
        assert len(offered) > 10
        for name, columns in offered:
            assert re.findall(r"\w+", columns) == client.table(name).columns
