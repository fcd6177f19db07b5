import gzip
from pathlib import Path

import pytest

import fcarec


@pytest.fixture
def old(tmp_path):
    """A built database of generated ratings, as fcarec 0.1.0 wrote it: format 1."""
    packed = Path(__file__).with_name("format-1.duckdb.gz").read_bytes()
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress(packed))
    return fcarec.open(path)


@pytest.fixture
def new(tmp_path):
    """A database that is not there yet."""
    return fcarec.open(tmp_path / "new.duckdb")
