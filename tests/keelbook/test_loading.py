"""What a command does not need, it does not load. docs/developers/performance.md says what each seam buys."""

import subprocess
import sys
from pathlib import Path

import pytest

import keelbook

PROBE = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
runpy.run_module("keelbook", run_name="__main__")
"""
LIBRARIES = {"flask", "jinja2", "networkx", "openpyxl", "pygal", "segno", "sqlite_utils", "typst"}


def loaded_by(*words):
    root = Path(keelbook.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", PROBE, *words], cwd=root, capture_output=True, check=True)
    return set(done.stderr.decode().split())


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_a_sheet_loads_no_rule_no_narration_and_no_large_library(tortuga, form):
    loaded = loaded_by("-f", tortuga.path, "sheet", "Zeeleeuwen", "--format", form)
    assert "projections.warband.sheet" in loaded
    assert loaded & {"commands", "projections.narration", *LIBRARIES} == set()


def test_the_help_loads_neither_the_server_nor_the_workbooks():
    loaded = loaded_by("--help")
    assert "keelbook.cli.serving" in loaded
    assert loaded & {"flask", "networkx", "openpyxl"} == set()


def test_a_name_that_is_not_public_is_no_attribute():
    assert hasattr(keelbook, "Campaign")
    assert not hasattr(keelbook, "Ledger")
