"""What programs and bookmarks rely on still exists. A name leaves these lists only with an upgrade step."""

import inspect
import re
from pathlib import Path

import pytest

import keelbook
from commands.engine.registry import COMMANDS
from keelbook.demo import demo_commands
from keelbook.typed import command_fields
from tests.keelbook.running import document
from tests.web.phones import Room
from tools.reference import cli_commands

API_PAGE = (Path(__file__).parent.parent / "docs/reference/api.md").read_text("utf-8")
COMMON_FIELDS = "by note date battle warband key dice roll decline override as_of"
FIELDS = {
    "found": "warband nation gold luck officers",
    "hire": f"name rank primary secondary xp price options {COMMON_FIELDS}",
    "battle": "name warbands out surrender benched draw",
    "result": "draw",
    "capture": "officer captor",
    "injury": "officer misses outcome",
    "release": "officer gear luck",
    "escape": "officer",
    "hang": "officer",
    "succeed": "officer",
    "luck": "warband reason gain spend lose",
    "xp": "officer gain",
    "advance": "officer characteristic skill",
    "loot": "warband gold",
    "adjust": "warband gold reason",
    "turn": "",
    "answer": "question",
    "correct": "entry with insert reason also",
    "undo": "entry",
    "move": "entry as_of reason also",
    "ruling": "id reading reason since also",
    "dispute": "entry claim",
    "settle": "dispute verdict",
    "confirm": "battle warband",
    "pay": "warband to gold reason",
    "flag": "warband colour emblem",
}
FLAGS = {
    "init": "",
    "demo": "",
    "apply": "--dry-run --format",
    "sheet": "--at --as-known --format -o",
    "log": "--warband --officer --at",
    "diff": "",
    "owed": "",
    "why": "--at",
    "rules": "",
    "checkpoint": "",
    "verify": "--against",
    "export": "--format -o",
    "restore": "",
    "import": "--dry-run",
    "serve": "--port --lan",
    "host": "--url --port",
    "merge": "--dry-run",
    "letter": "--since --warband",
    "salvage": "-o",
    "battles": "--at",
    "standings": "--at",
    "pairings": "",
    "season": "-o",
}
JSON_KEYS = [
    ("sheet 'Storm Gulls'", [], "warband nation gold luck captain checkpoint officers flag"),
    ("sheet 'Storm Gulls'", ["flag"], "colour emblem"),
    ("sheet 'Storm Gulls'", ["officers", 0], "name status xp ability fight shooting reaction misses"),
    ("apply - --dry-run", [0], "entry"),
    ("log", [0], "entry"),
    ("owed", [0], "id warband"),
    ("why 'Storm Gulls' gold", [], "total lines"),
    ("why 'Storm Gulls' luck", ["lines", 0], "entry change"),
    ("rules", ["abilities", 0], "id"),
    ("rules", ["rulings", 0], "id reading"),
    ("verify", [], "relation"),
    ("battles", [0], "name turn warbands confirmed_by"),
    ("standings", [0], "warband played wins draws losses points rating"),
]
ADDRESSES = (
    "/ /w/{warband} /w/{warband}/why/gold /w/{warband}/why/luck /w/{warband}/shop /b/{battle} /entry/1 "
    "/aftermath /log /owed /standings /links /do/loot /verify?checkpoint={checkpoint}"
)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("promises") / "demo.keelbook"
    with keelbook.Campaign.create(path, demo_commands()) as campaign:
        yield campaign


def test_the_names_on_the_api_page_can_be_imported():
    names = set(re.findall(r"`(?:keelbook\.(?=[a-z])|(?=[A-Z]))(\w+)", API_PAGE)) - {"None"}
    assert {"Campaign", "Refused", "render"} <= names
    assert names - set(keelbook.__all__) == set()


def test_the_calls_on_the_api_page_take_the_parameters_that_it_shows():
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", API_PAGE, re.MULTILINE))
    calls = re.findall(r"`(keelbook\.)?(?:Campaign\.)?([a-z_]+)\((.*?)\)`", first_cells)
    assert len(calls) > 40
    for module, name, shown in calls:
        taken = inspect.signature(getattr(keelbook if module else keelbook.Campaign, name)).parameters
        assert set(re.findall(r"\w+", re.sub(r'=\w*(\(.*?\))?|".*?"', "", shown))) - set(taken) == set(), name


def test_the_commands_keep_their_fields_and_flags():
    verbs = cli_commands()
    for do, fields in FIELDS.items():
        assert do in COMMANDS
        assert do in verbs
        assert set(fields.split()) - set(command_fields(do)) == set(), do
    for verb, flags in FLAGS.items():
        taken = {flag for each in verbs[verb].params for flag in each.opts}
        assert set(flags.split()) - taken == set(), verb


@pytest.mark.parametrize(("line", "path", "keys"), JSON_KEYS)
def test_json_keeps_its_keys(demo, line, path, keys):
    found = document(line, demo.path, stdin='{"do": "turn"}')
    for step in path:
        found = found[step]
    assert set(keys.split()) - set(found) == set()


def test_the_addresses_that_people_keep_open(demo, tmp_path):
    room = Room(demo, tmp_path)
    ids = {"warband": room.id("Storm Gulls"), "battle": demo.battles()[0].id, "checkpoint": demo.checkpoint()}
    referee = room.referee()
    assert [each for each in ADDRESSES.split() if referee.open(each.format(**ids)).status != 200] == []
