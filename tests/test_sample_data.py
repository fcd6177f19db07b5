import csv
import runpy

import pytest

import fcarec
from fcarec.api import demo as demo_module
from fcarec.api.demo import demo
from fcarec.errors import UsageError
from tests.support import SAMPLES


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return demo(tmp_path_factory.mktemp("demo") / "demo.duckdb")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path


def test_the_script_reproduces_the_generated_files(tmp_path):
    runpy.run_path(str(SAMPLES / "generate.py"))["generate"](tmp_path)
    for name in ("ratings.csv", "users.csv"):
        assert (tmp_path / name).read_text() == (SAMPLES / name).read_text()


def test_the_demo_holds_every_film_under_a_title_of_its_own(built):
    with (SAMPLES / "films.csv").open(encoding="utf-8") as file:
        titles = [row["title"] for row in csv.DictReader(file)]
    assert len(set(titles)) == len(titles)
    db = fcarec.open(built)
    assert sorted(item.title for item in db.items(0)) == sorted(titles)
    assert set(db.users(1)[0].attributes) == {"age", "country", "gender"}


def test_series_and_genres_show_in_the_demo(built):
    db = fcarec.open(built)
    assert db.recommend(items=["Star Wars"], n=1)[0].title == "The Empire Strikes Back"
    horror = {item.title for item in db.items(0) if "Horror" in item.attributes["genre"]}
    assert {row.title for row in db.similar("Halloween", 5)} <= horror


def test_a_sound_demo_is_used_again(built, cache):
    (cache / "demo.duckdb").write_bytes(built.read_bytes())
    before = (cache / "demo.duckdb").stat()
    assert demo() == cache / "demo.duckdb"
    assert (cache / "demo.duckdb").stat().st_mtime_ns == before.st_mtime_ns


def test_other_files_in_the_cache_are_passed_over(built, cache, monkeypatch):
    sound = built.read_bytes()
    third = len(sound) // 3
    files = {
        "demo.duckdb": b"notes",
        "demo-2.duckdb": sound[:third] + bytes(third) + sound[-third:],
    }
    for name, content in files.items():
        (cache / name).write_bytes(content)
    monkeypatch.setattr(demo_module, "_import", lambda path, job: path.write_bytes(sound))
    assert demo() == demo() == cache / "demo-3.duckdb"
    assert {name: (cache / name).read_bytes() for name in files} == files


def test_a_database_of_ones_own_is_never_replaced(tmp_path):
    own = tmp_path / "own.duckdb"
    fcarec.open(own).import_(SAMPLES / "worked-example.csv")
    before = own.read_bytes()
    with pytest.raises(UsageError, match="not the demo"):
        demo(own)
    assert own.read_bytes() == before
