import pytest

import fcarec
from tests.fixtures import database
from tests.support import SAMPLES

AWKWARD = [
    ("u1", "[REC]", 5),
    ("u1", "[/b] bold", 4),
    ("u2", "[REC]", 4),
    ("u2", "=1+1", 3),
    ("u2", 'O\'Hara "x" <i>', 5),
    ("#3", "[REC]", 2),
    ("#3", "千と千尋", 5),
    ("[/]", "千と千尋", 4),
    ("[/]", "bell\a and \x1b[2J escape", 4),
    ("[/]", "The Assassination of Jesse James by the Coward Robert Ford, Director's Cut", 3),
]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Exports land in the working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TEXTUAL_THEME", raising=False)


@pytest.fixture(autouse=True)
def without_waiting_for_frames(monkeypatch):
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.002)


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """The worked example with all its 20 concepts."""
    db = fcarec.open(tmp_path_factory.mktemp("whole") / "example.duckdb")
    db.import_(
        SAMPLES / "worked-example.csv", items=SAMPLES / "worked-example-items.csv", scale="0:10"
    )
    db.build(min_support=0, min_confidence="79%")
    return db


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Names that look like markup, are wide, are long, or hold control characters."""
    return database(tmp_path_factory.mktemp("awkward"), AWKWARD, "[b]awkward", min_support=0)
