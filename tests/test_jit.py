"""Kernels give the same answer interpreted, compiled and cached, whatever befalls the cache."""

import importlib
import sys

import numpy as np
import pytest

HELPERS = """
from typing import NamedTuple
from fcarec.jit import tiered, tiered_inline
STEP = {step}
Pair = NamedTuple("Pair", [(name, int) for name in {fields!r}])
@tiered_inline
def stepped(value):
    return value + STEP
@tiered
def scaled(value):
    return stepped(value) * {factor}
"""
KERNEL = """
from fcarec.jit import tiered
from made_helpers import scaled, stepped
@tiered
def total(pair):
    return scaled(pair.a) + stepped(0)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports the two modules afresh, and returns the compiled result and whether it was cached."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "made_kernel.py").write_text(KERNEL)

    def run(step=1, factor=10, fields="ab"):
        text = HELPERS.format(step=step, factor=factor, fields=fields)
        (tmp_path / "made_helpers.py").write_text(text)
        importlib.invalidate_caches()
        total = importlib.import_module("made_kernel").total
        pair = sys.modules["made_helpers"].Pair(*np.array([2, 5]))
        try:
            interpreted = total.interpreted(pair)
            assert "compiled" not in vars(sys.modules["made_helpers"].scaled)
            assert total.compiled(pair) == interpreted
            return interpreted, bool(total.compiled.stats.cache_hits)
        finally:
            del sys.modules["made_kernel"], sys.modules["made_helpers"]

    return run


def test_a_change_in_another_file_compiles_again(run, tmp_path):
    assert run() == (31, False)
    files = len(list(tmp_path.rglob("*.nb?")))
    assert run() == (31, True)
    assert run(step=2) == (42, False)
    assert run(step=2, factor=100) == (402, False)
    assert len(list(tmp_path.rglob("*.nb?"))) == files
    assert run(step=2, factor=100, fields="ba") == (702, False)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_empty_cache_file_is_replaced(run, tmp_path, suffix):
    run()
    for file in tmp_path.rglob(f"*.{suffix}"):
        file.write_bytes(b"")
    assert [run(), run()] == [(31, False), (31, True)]


def test_a_cache_file_that_cannot_be_written_is_done_without(run, tmp_path):
    run()
    for file in list(tmp_path.rglob("*.nb?")):
        file.unlink()
        file.mkdir()
    assert run() == (31, False)
