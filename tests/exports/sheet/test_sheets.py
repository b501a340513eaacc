"""A sheet in each format, on the screen and in a file."""

import shlex
from html import escape

import pytest
from markdown_it import MarkdownIt

from exports.markdown import sheet_as_markdown
from tests.keelbook.running import complaint, printed
from tests.support import found, man


def to_file(out):
    return f'sheet "Sea Hounds" -o {shlex.quote(str(out))}'


@pytest.mark.parametrize("form", ["text", "json", "md"])
def test_a_captives_captor_is_named(tortuga, form):
    assert "Чёрная лилия" not in printed(f'sheet "Sea Hounds" --at 4 --format {form}', tortuga.path)
    assert "Чёрная лилия" in printed(f'sheet "Sea Hounds" --at 8 --format {form}', tortuga.path)


@pytest.mark.parametrize(("name", "form"), [("a.txt", "text"), ("a.JSON", "json"), ("a.md", "md")])
def test_the_extension_decides_the_format(tortuga, tmp_path, name, form):
    assert printed(to_file(tmp_path / name), tortuga.path) == ""
    assert (tmp_path / name).read_text("utf-8") == printed(
        f'sheet "Sea Hounds" --format {form}', tortuga.path
    )


def test_an_unknown_extension_asks_for_the_format(tortuga, tmp_path):
    assert "--format" in complaint(to_file(tmp_path / "a.rum"), tortuga.path, code=2)


def test_a_dash_is_standard_output(tortuga, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert printed(to_file("-")) == printed('sheet "Sea Hounds"')


def test_a_sheet_never_replaces_a_campaign_whatever_its_name(tortuga, tmp_path):
    (copy := tmp_path / "copy.md").write_bytes(tortuga.path.read_bytes())
    for out in (tortuga.path, copy):
        assert "campaign" in complaint(f"{to_file(out)} --format md", tortuga.path)


def test_a_sheet_never_replaces_a_link(tortuga, tmp_path):
    (target := tmp_path / "target").write_text("kept")
    (link := tmp_path / "link.md").symlink_to(target)
    assert "not a plain file" in complaint(to_file(link), tortuga.path)
    assert link.is_symlink()


@pytest.mark.parametrize(
    "name",
    [
        "<script>alert(1)</script>",
        "**a** _b_ `c` ~~d~~",
        "![a](b) [c](d)",
        "a | b \\| c \\",
        "&amp; #",
        "# a",
        "> a",
        "- a",
        "---",
        "1. a",
        "12) a",
    ],
)
def test_hostile_text_stays_text_in_markdown(campaign, name):
    campaign.record(found(name, "dutch", man(name), note=name))
    page = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(sheet_as_markdown(campaign.sheet(name)))
    )
    for tag in ("h1", "td", "li"):
        assert f"<{tag}>{escape(name)}</{tag}>" in page
