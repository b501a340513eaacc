"""The manual's commands and snippets are run, its links are followed, and its names are looked up."""

import inspect
import pkgutil
import re
import shlex
from functools import cache
from pathlib import Path, PurePosixPath

import click
import pytest
from click.testing import CliRunner

from commands.engine.registry import COMMANDS
from keelbook import Campaign, speaking
from keelbook.cli import cli
from keelbook.demo import demo_commands
from keelbook.typed import command_fields
from ledger.text.language import _
from tools import reference, translations

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(document, language):
    return re.findall(rf"^```{language}\n(.*?)^```", document.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    found = [document for document in PAGES if blocks(document, language)]
    return pytest.mark.parametrize(
        "document", found, ids=lambda document: document.relative_to(ROOT).as_posix()
    )


@pages_with("console")
def test_the_commands_of_a_page_succeed_in_order_and_print_what_it_shows(document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = "".join(blocks(document, "console"))
    commands = re.findall(r"^\$ keelbook (.*)\n((?:(?!\$).*\n)*)", session, re.MULTILINE)
    assert commands
    for line, shown in commands:
        result = CliRunner().invoke(cli, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        assert " ".join(shown.split()) in " ".join(result.output.split()), line


@pages_with("python")
def test_the_python_of_a_page_runs_with_its_own_assertions(document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    exec("\n".join(blocks(document, "python")), names)
    assert len(names) > 2


def anchors(document):
    headings = re.findall(r"^#+ (.*)", document.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(document):
    return re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]+))?[)"]', document.read_text("utf-8"))


@pytest.mark.parametrize(
    "document", [document for document in PAGES if links(document)], ids=lambda document: document.name
)
def test_links_lead_to_a_page_and_a_heading(document):
    for path, anchor in set(links(document)):
        target = document.parent / path if path else document
        assert target.is_file(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    listed = {ROOT / path for path, _anchor in links(ROOT / "README.md")}
    assert [document for document in PAGES[1:] if document not in listed] == []


PACKAGES = ("keelbook", "commands", "exports", "projections", "ledger", "tools", "benchmarks", "tests")
MADE_UP = {"commands/rules/toast.py", "check.py"}
"""The files that a page tells its reader to write."""


@cache
def project_paths():
    found = [path for folder in (*PACKAGES, "docs", ".ci") for path in (ROOT / folder).rglob("*")]
    return [PurePosixPath(path.relative_to(ROOT).as_posix()) for path in (*ROOT.iterdir(), *found)]


@cache
def sources():
    code = (path for path in project_paths() if path.suffix == ".py" and path.name != "test_docs.py")
    return {path: (ROOT / path).read_text("utf-8") for path in code}


def has_member(owner, member):
    """Whether some class of that name has the attribute, or sets it on its instances."""
    for path, source in sources().items():
        if re.search(rf"^class {owner}\b", source, re.MULTILINE):
            found = pkgutil.resolve_name(f"{'.'.join(path.with_suffix('').parts)}:{owner}")
            if hasattr(found, member) or re.search(rf"self\.{member}\b", inspect.getsource(found)):
                return True
    return False


def is_stale(mention):
    """Whether it looks like a path or name of ours, and is none. A path may lack its first folders."""
    if re.fullmatch(r"\w[\w./*-]*(/|\.(pyi?|md|html|css|js|po|typ|toml|cmd|sh))|tests/\S+", mention):
        return mention not in MADE_UP and not any(path.match(mention) for path in project_paths())
    name = mention.partition("(")[0]
    if re.fullmatch(rf"({'|'.join(PACKAGES)})(\.\w+)+", name):
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            return True
    elif member := re.fullmatch(r"(run|[A-Z][a-z]\w+)\.(\w+)", name):
        return not has_member("Run" if member[1] == "run" else member[1], member[2])
    elif re.fullmatch(r"[A-Z][a-z]\w+|[A-Z]+_\w+", name, re.ASCII):
        return not any(re.search(rf"\b{name}\b", source) for source in sources().values() if name in source)
    return False


@pytest.mark.parametrize("document", PAGES, ids=lambda document: document.relative_to(ROOT).as_posix())
def test_every_path_and_name_that_a_page_mentions_exists(document):
    text = document.read_text("utf-8")
    prose = re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)
    modules = re.findall(r"python -m (\w+\.[\w.]*\w)", text)
    assert sorted(filter(is_stale, {*re.findall(r"`([^`]+)`", prose), *modules})) == []
    for name, path in re.findall(r"`(\w+)` in `(\w+/[\w/.]+\w)`", prose):
        assert re.search(rf"\b{name}\b", (ROOT / path).read_text("utf-8")), f"{name} in {path}"


@pytest.mark.parametrize(
    ("real", "gone"),
    [
        ("ledger/model/dice.py", "ledger/dice.py"),
        ("model/", "models/"),
        ("ledger.events.effective(events)", "ledger.events.affective(events)"),
        ("Ledger.append", "Ledger.prepend"),
        ("run.world", "run.globe"),
        ("EntryWriter", "EntryScrawler"),
    ],
)
def test_a_stale_mention_is_told_from_a_real_one(real, gone):
    assert (is_stale(real), is_stale(gone)) == (False, True)


@pytest.fixture(scope="module")
def web_messages():
    files = [path for room in ("web", "serve") for path in (ROOT / "keelbook" / room).rglob("*")]
    files = [path for path in files if path.suffix in translations.EXTRACTORS]
    found = [message for path in files for _line, message in translations.EXTRACTORS[path.suffix](path)]
    return [message for message in found if isinstance(message, str) and "{" not in message]


@pytest.mark.parametrize("name", ["player", "referee", "ru/player", "ru/referee"])
def test_each_bold_label_of_a_guide_is_on_the_web_pages_in_its_language(name, web_messages):
    labels = set(re.findall(r"\*\*(.+?)\*\*", (ROOT / f"docs/guide/{name}.md").read_text("utf-8"), re.DOTALL))
    assert labels
    with speaking("ru" if name.startswith("ru/") else "en"):
        assert labels - set(map(_, web_messages)) == set()


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.reference(), "Run: python -m tools.reference"


def test_the_references_script_line_is_recorded(tmp_path):
    with Campaign.create(tmp_path / "demo.keelbook", demo_commands()) as demo:
        assert [receipt.do for receipt in demo.apply_script(*blocks(reference.PAGE, "json"))] == ["loot"]


def test_every_command_has_help_and_an_example_that_parses():
    for name, command in reference.cli_commands().items():
        assert command.help, name
        assert all(each.help for each in command.params if isinstance(each, click.Option)), name
        words = shlex.split(reference.example_in(command))
        assert words[0] == "keelbook", name
        command.make_context(name, words[words.index(name, 1) + 1 :])
    fields = [pair for do in COMMANDS for pair in reference.fields_within(command_fields(do), f"{do}.")]
    assert [path for path, field in fields if not field.about] == []
