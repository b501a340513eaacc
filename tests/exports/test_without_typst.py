"""Without typst the terminal refuses PDF and PNG in plain words, and pages leave them to the browser."""

import os
import sys
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement

from keelbook import KeelbookError, render
from keelbook.web.pages.downloads import FILES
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
    "path",
    [
        *("/w/w:1.1/sheet.pdf", "/w/w:1.1/sheet.png", "/entry/1/card.png"),
        *(f"/download/{name}" for name in FILES if name.endswith((".pdf", ".png"))),
    ],
)
def test_a_page_takes_the_place_of_the_file(tortuga, tmp_path, path):
    page = Room(tortuga, tmp_path).visitor().open(path)
    assert page.status == 200
    assert tortuga.checkpoint() in page.html.main.text
    assert bool(page.html.select("#picture")) == path.endswith(".png")
    assert page.html.select_one("#print").has_attr("hidden") == path.endswith(".png")


def test_a_past_sheet_is_the_one_that_its_file_holds(tortuga, tmp_path):
    page = Room(tortuga, tmp_path).visitor().open("/w/w:1.1/sheet.pdf?at=1")
    then, now = (
        BeautifulSoup(render(tortuga.sheet("w:1.1", at), "html"), "html.parser").main.text
        for at in ("1", None)
    )
    assert page.html.main.text == then != now


@pytest.mark.parametrize("path", ["/downloads", "/w/w:1.1", "/finale"])
def test_no_link_promises_a_pdf(tortuga, tmp_path, path):
    links = Room(tortuga, tmp_path).visitor().open(path).html.select("a[href*='.pdf']")
    assert links
    assert not [link.text for link in links if "PDF" in link.text]


def test_a_fresh_process_makes_the_demo_and_its_other_files(tmp_path):
    (tmp_path / "typst.py").write_text("raise ImportError('DLL load failed')")
    paths = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])

    def keelbook(*words):
        return process("-f", "demo.keelbook", *words, folder=tmp_path, PYTHONPATH=paths)

    sheet = ("sheet", "Storm Gulls", "-o")
    others = (["chronicle", "-o", "c.html"], ["pack", "-o", "p.html"], ["export", "-o", "a.jsonl"])
    for words in (["demo"], [*sheet, "s.html"], *others):
        done = keelbook(*words)
        assert done.returncode == 0, done.stderr
    assert "Edward Marsh" in (tmp_path / "s.html").read_text("utf-8")
    pack = (tmp_path / "p.html").read_text("utf-8")
    assert all(words in pack for words in ("Edward Marsh", "Post-battle slip", "Rules at the table"))
    refused = keelbook(*sheet, "s.pdf")
    assert UNAVAILABLE in refused.stderr.decode()
    assert b"Traceback" not in refused.stderr
