import pytest
from hypothesis import HealthCheck, settings

import fcarec
from tests.fixtures import database, tastes, write_csv
from tests.support import SAMPLES, SHARED

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("the public data sets in ../shared are not here")


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The worked example at the paper's thresholds. Tests must not write to it."""
    db = fcarec.open(tmp_path_factory.mktemp("example") / "example.duckdb")
    db.import_(
        SAMPLES / "worked-example.csv", items=SAMPLES / "worked-example-items.csv", scale="0:10"
    )
    db.build(min_support="30%", min_confidence="79%")
    return db


@pytest.fixture(scope="session")
def shelves(tmp_path_factory):
    """Enough generated ratings to validate on, with attributes. Tests must not write to it."""
    folder = tmp_path_factory.mktemp("shelves")
    db = database(folder, tastes())
    genres = ["Comedy", "Horror", "Western", "Sci-Fi"]
    films = [
        (f"i{i}", f"Film {i}, The ({1950 + i})", genres[i // 15] + "|Drama" * (i % 2))
        for i in range(60)
    ]
    people = [(f"u{u}", 19 + 16 * (u % 4) + u % 3, "FM"[u // 4 % 2]) for u in range(300)]
    db.import_(
        items=write_csv(folder / "films.csv", films, ("item", "title", "genres")),
        users=write_csv(folder / "people.csv", people, ("user", "age", "gender")),
    )
    db.build(min_support=12)
    return db
