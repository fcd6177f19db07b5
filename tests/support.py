"""What many tests need: the command as a process, the public data, and small arrays."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from typer.testing import CliRunner

from fcarec.arrays import Csr, Events
from fcarec.cli.app import app

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"
SAMPLES = ROOT / "sample_data"
COMMAND = [sys.executable, "-m", "fcarec"]


def run(*args, cwd=None, stdin="", env=None, code=0):
    """Run `fcarec ARGS`, and insist on its exit code and on no traceback."""
    environment = {name: value for name, value in os.environ.items() if name != "FCAREC_DB"}
    result = subprocess.run(
        [*COMMAND, *map(str, args)],
        cwd=cwd,
        input=stdin,
        env=environment | {"COLUMNS": "160"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == code, result.stderr
    return result


def printed(*args):
    """What `fcarec ARGS` prints, run in this process: quicker, where only the output matters."""
    result = CliRunner().invoke(app, list(map(str, args)), env={"FCAREC_DB": None})
    assert result.exit_code == 0, (args, result.stderr, result.exception)
    return result.stdout


def run_json(*args, **options):
    return json.loads(run(*args, "--format", "json", **options).stdout)


def events_from(histories, width):
    """Events from a list of {item: rating or None}, one for each user."""
    rows = Csr.from_rows([sorted(history) for history in histories], width)
    ratings = np.array([history[item] for history in histories for item in sorted(history)], float)
    return Events(rows, None if np.isnan(ratings).all() else ratings)
