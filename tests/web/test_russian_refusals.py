"""A refusal that a page can show is wholly Russian: by every message in the source, and in practice."""

import ast
import re

import pytest

from commands.engine.registry import COMMANDS
from keelbook import Campaign, KeelbookError, speaking
from ledger import errors
from tests.support import do, found, man, refusal
from tests.web.russian_club import foreign_words, in_cyrillic
from tools import translations

ERRORS = {"forbid", *(name for name, kind in vars(errors).items() if isinstance(kind, type))}
HOLDS_AN_ID = re.compile(r"\{(id|do|field|fields|as_of|command|need)\}")
NOT_FROM_A_FORM = (
    # The terminal, and programs.
    *("keelbook/cli/", "keelbook/typed.py", "keelbook/tabletop.py", "keelbook/serve/network.py"),
    *("commands/engine/registry.py", "commands/inputs/script.py", "commands/merging/outcome.py"),
    # What is wrong with a file is told in the file's own terms, to whoever keeps the laptop.
    *("ledger/storage/", "keelbook/connection.py", "keelbook/other_copy.py", "exports/"),
    *("commands/inputs/book_file.py", "commands/inputs/book_figures.py"),
)


def messages_shown(source):
    """Those that an error's `plain` is made of, directly or through a variable of the same function."""
    for function in ast.walk(ast.parse(source)):
        if not isinstance(function, ast.FunctionDef):
            continue
        nodes = list(ast.walk(function))
        for call in (each for each in nodes if isinstance(each, ast.Call)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name not in ERRORS and name != "__init__":
                continue
            plain = [each.value for each in call.keywords if each.arg == "plain"]
            parts = plain or (call.args[2:] if name == "MissingField" else None) or call.args
            used = {each.id for part in parts for each in ast.walk(part) if isinstance(each, ast.Name)}
            assigned = (each for each in nodes if isinstance(each, ast.Assign))
            parts = [*parts, *(each.value for each in assigned if getattr(each.targets[0], "id", "") in used)]
            for inner in (each for part in parts for each in ast.walk(part) if isinstance(each, ast.Call)):
                if getattr(inner.func, "id", "") in translations.FORMS and inner.args:
                    yield from [each.value for each in inner.args[:1] if isinstance(each, ast.Constant)]


def test_the_search_for_messages_takes_the_plain_wording_where_there_is_one():
    source = "def f():\n m = _('a')\n run.forbid('R1', m)\n raise Refused(_('b'), plain=_('c'))"
    assert sorted(messages_shown(source)) == ["a", "c"]


def test_no_message_of_a_refusal_names_a_field_a_command_or_an_id():
    catalogue, leaks = translations.merged(), []
    for path in (path for each in translations.PACKAGES for path in (translations.ROOT / each).rglob("*.py")):
        name = path.relative_to(translations.ROOT).as_posix()
        for message in () if name.startswith(NOT_FROM_A_FORM) else messages_shown(path.read_bytes()):
            russian = catalogue[message].string
            russian = russian if isinstance(russian, str) else " ".join(russian)
            if HOLDS_AN_ID.search(russian) or foreign_words(re.sub(r"\{[^}]*\}|U\+", "", russian)):
                leaks.append(f"{name}: {russian}")
    assert not leaks, "\n".join(leaks)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    script = [
        found("Чайки", "english", man("Мария"), man("Фёдор")),
        found("Выдры", "dutch", man("Ян")),
        do("battle", name="Мыс", warbands=["Чайки", "Выдры"], out=["Фёдор"]),
    ]
    with Campaign.create(tmp_path_factory.mktemp("russian") / "club.keelbook", script) as campaign:
        yield campaign


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (do("xp", officer="Мария", gain=-1), ("gain",)),
        (do("xp", officer="Мария", gain="много"), ("gain",)),
        (do("xp", officer="Маша", gain=1), ()),
        (do("xp", officer="o:44.1", gain=1), ()),
        (do("loot", warband="w:2.1", gold=1, as_of=1), ()),
        (do("sell", warband="Чайки", item="i:44.1", price=1), ("count",)),
        (do("xp", officer="Мария", gain=1, date="вчера"), ("date",)),
        (do("xp", officer="Мария", gain=1, as_of="давно"), ()),
        (found("Сойки", "марсиане", man("Ия")), ("nation",)),
        (found("Сойки", "dutch", man("Ия"), {"name": "Лев"}), ("officers", 1, "rank")),
        (do("injury", officer="Фёдор", dice={"injury": 7}), ("dice", "injury")),
        (do("injury", officer="Фёдор", decline=["injury"]), ("decline",)),
        (do("battle", name="Риф", warbands=["Чайки", "Выдры"]), ()),
        (do("answer", question="9-injury-o1.1"), ()),
        (do("luck", warband="Чайки", reason="так"), ()),
        (do("buy", warband="Чайки", item="сабля", price=1, rarity="редко"), ("rarity",)),
        (do("ruling", id="heir", reading="никто", reason="так"), ("reading",)),
        (do("correct", entry=2, with_=[], reason="так"), ()),
        (
            do("correct", entry=3, with_=[do("loot", warband="Чайки", gold=-1)], reason="так"),
            ("with", 0, "gold"),
        ),
    ],
)
def test_a_refusal_is_plain_russian_and_points_at_its_field(club, command, path):
    with speaking("ru"):
        error = refusal(club, command)
    assert (foreign_words(error.plain), error.path) == ([], path)


def test_each_commands_example_is_refused_in_russian_whichever_field_it_lacks(club):
    told = set()
    with speaking("ru"):
        for kind in COMMANDS.values():
            example = in_cyrillic(kind.example)
            example |= {
                key: name for key, name in (("warband", "Чайки"), ("officer", "Мария")) if key in example
            }
            for lacking in example:
                command = {key: value for key, value in example.items() if key != lacking or key == "do"}
                try:
                    club.apply([command], dry_run=True)
                except KeelbookError as error:
                    told.add(error.plain)
    assert len(told) > 20
    assert [each for each in told if foreign_words(each)] == []
