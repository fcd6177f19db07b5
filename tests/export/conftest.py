import pytest

import fcarec
from tests.support import SAMPLES

AWKWARD = """user,item,rating,time
u1,[REC],5,2024-01-01
u1,[REC],1,2023-01-01
u1,-2,-2,2024-01-02
@u2,[REC],4,2024-01-03
@u2,=1+1,3,2024-01-04
@u2,"O'Hara ""x"", <i>",5,2024-01-05
007,-1+1,2,2024-01-06
007,千と千尋,5,2024-01-07
007,two\u2028lines,5,2024-01-08
"""


@pytest.fixture(scope="package")
def whole(tmp_path_factory):
    db = fcarec.open(tmp_path_factory.mktemp("example") / "example.duckdb")
    db.import_(SAMPLES / "worked-example.csv", items=SAMPLES / "worked-example-items.csv")
    db.build(min_support=0, min_confidence=0.5)
    return db


@pytest.fixture(scope="package")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "ratings.csv").write_text(AWKWARD, encoding="utf-8")
    db = fcarec.open(folder / "awkward.duckdb")
    db.import_(folder / "ratings.csv")
    db.build(min_support=0)
    return db
