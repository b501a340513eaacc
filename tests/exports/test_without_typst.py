"""Windows on ARM has no typst: PDF and PNG are refused in plain words, and everything else works."""

import os
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from keelbook import KeelbookError, render
from tests.keelbook.running import complaint, process
from tests.web.phones import Room

UNAVAILABLE = "PDF and PNG are unavailable"


@pytest.fixture(autouse=True)
def skip_what_needs_typst(monkeypatch):
    """Replaces the fixture that skips, since these tests need typst to be absent."""
    monkeypatch.setitem(sys.modules, "typst", None)


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [
        ("win32", "ARM64", False),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("linux", "aarch64", True),
    ],
)
def test_only_windows_on_arm_goes_without_typst(system, machine, wanted):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    (typst,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "typst")
    assert typst.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted
    assert Requirement(*project["optional-dependencies"]["pdf"]).specifier == typst.specifier


def test_the_api_raises_an_ordinary_error(tortuga):
    sheet = tortuga.sheet("Sea Hounds")
    for view, form in ((sheet, "pdf"), (sheet, "png"), (tortuga.pack(), "pdf"), (tortuga.chronicle(), "pdf")):
        with pytest.raises(KeelbookError, match=f"{UNAVAILABLE}.*HTML"):
            render(view, form)


@pytest.mark.parametrize(("language", "words"), [("en", UNAVAILABLE), ("ru", "PDF и PNG недоступны")])
@pytest.mark.parametrize(
    "line",
    [
        "sheet 'Sea Hounds' -o old.pdf",
        "sheet 'Sea Hounds' -o new.png",
        "pack -o old.pdf",
        "chronicle -o new.pdf",
    ],
)
def test_the_terminal_says_so_and_touches_no_file(tortuga, monkeypatch, line, language, words):
    monkeypatch.chdir(tortuga.path.parent)
    Path("old.pdf").write_bytes(b"last week's")
    message = complaint(f"--lang {language} {line}", tortuga.path)
    assert words in message
    assert "HTML" in message


@pytest.mark.parametrize(
    "path", ["/w/w:1.1/sheet.pdf", "/w/w:1.1/sheet.png", "/download/pack.pdf", "/download/chronicle.pdf"]
)
def test_a_page_says_so(tortuga, tmp_path, path):
    page = Room(tortuga, tmp_path).visitor().open(path)
    assert page.status == 503
    assert UNAVAILABLE in page.html.select_one("[role=alert]").text


def test_a_fresh_process_makes_the_demo_and_its_other_files(tmp_path):
    (tmp_path / "typst.py").write_text("raise ImportError('DLL load failed')")
    paths = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])

    def keelbook(*words):
        return process("-f", "demo.keelbook", *words, folder=tmp_path, PYTHONPATH=paths)

    sheet = ("sheet", "Storm Gulls", "-o")
    for words in (["demo"], [*sheet, "s.html"], ["chronicle", "-o", "c.html"], ["export", "-o", "a.jsonl"]):
        done = keelbook(*words)
        assert done.returncode == 0, done.stderr
    assert "Edward Marsh" in (tmp_path / "s.html").read_text("utf-8")
    refused = keelbook(*sheet, "s.pdf")
    assert UNAVAILABLE in refused.stderr.decode()
    assert b"Traceback" not in refused.stderr
