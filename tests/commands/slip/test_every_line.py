"""Each line of the slip is on the form, joins by halves, lapses a confirmation, and merges once.

The lines come from the table, so a new one fails here until it has a sample.
"""

import shutil

import pytest

from keelbook import Campaign
from ledger.model.battle import Surrender
from projections.battle.slip_lines import LINES
from projections.battle.slips import LINE
from tests.commands.slip.support import MUSTER, Table
from tests.support import accounts_of, do
from tests.web.phones import Room

OUT, WOUND = {"Thug/part": "out"}, {"Thug/injury": 3, "Thug/outcome": "wounded", "Thug/misses": 1}
SCAR = WOUND | {"Thug/lasting": "Limp", "Thug/lowers": "fight"}
SAMPLES = {
    # By its key: what the battle needs first, a slip that has the line, and another value for it.
    "scenario": ({}, {"scenario": "Ambush"}, "Raid"),
    "terrain": ({}, {"terrain": "sea"}, "land"),
    "winner": ({}, {"winner": "Us"}, "draw"),
    "stake": ({}, {"stake": ("Lost", "prisoner")}, ("Lost", "condemned")),
    "part": ({}, OUT, "benched"),
    "rescued": ({"stake": ("Lost", "prisoner")}, {"rescued": True}, None),
    "gain": ({}, {"Us/gain": 1}, 2),
    "spend": ({}, {"Us/spend": 1}, 2),
    "lose": ({}, {"Us/lose": 1}, 2),
    "surrender": ({}, {"Us/Them/surrender": Surrender("Us", "Them")}, Surrender("Them", "Us")),
    "captor": (OUT, {"Thug/captor": "Us"}, "Them"),
    "injury": (OUT, {"Thug/injury": 5}, 6),
    "surgeon": ({"Mate/part": "out"}, {"Mate/injury": 3, "Mate/surgeon": 5}, 6),
    "dodger": ({"Eel/part": "out", "Doc/part": "benched"}, {"Eel/injury": 1, "Eel/dodger": 5}, 6),
    "further": (OUT, {"Thug/injury": 2, "Thug/further": 1}, 2),
    "outcome": (OUT, WOUND, "recovered"),
    "misses": (OUT, WOUND, 2),
    "lasting": (OUT, SCAR, "Stoop"),
    "lowers": (OUT, SCAR, "shoot"),
    "loot": ({}, {"Us/loot": 20}, 25),
    "treasurer": ({}, {"Them/loot": 20, "Them/treasurer": (3, 4)}, (3, 6)),
    "xp": ({}, {"Cap/xp": 1}, 2),
    "paid": ({"Us/Them/surrender": Surrender("Us", "Them", True)}, {"Us/Them/paid": 5}, 6),
    "sailors": ({}, {"Them/sailors": 1}, 9),
    "prize": ({}, {"Us/St. Anne/prize": "Them"}, "Us"),
}
FURTHER_TABLE = {"injury.2.outcome": "table", "injury.2.table.1.outcome": "recovered"}
THE_SETTING = ("scenario", "terrain", "stake")
"""It moves no figure, so a confirmation does not cover it."""


@pytest.fixture(scope="module")
def mustered(tmp_path_factory):
    path = tmp_path_factory.mktemp("slip") / "club.keelbook"
    Campaign.create(path, [*MUSTER, do("remember", figures=FURTHER_TABLE)]).close()
    return path


@pytest.fixture
def copy(mustered, tmp_path):
    opened = []

    def table(of=None):
        path = shutil.copy(of.campaign.path if of else mustered, tmp_path / f"{len(opened)}.keelbook")
        opened.append(Campaign(path))
        return Table(opened[-1])

    yield table
    for each in opened:
        each.close()


@pytest.mark.parametrize("key", [line.key for line in LINES])
def test_halves_confirmations_and_merging_know_the_line(copy, key):
    before, slip, other = SAMPLES[key]
    (name,) = (each for each in slip if each.split("/")[-1] == key)
    whole, halved = copy(), copy()
    whole.whole(before | slip)
    assert whole.slip(slip).items() <= whole.account().given.items(), "It is read back as it was typed."

    halved.whole(before)
    halved.campaign.record(do("confirm", battle="Reef", warband="Us"))
    told, home = accounts_of(halved.campaign), copy(halved)
    assert (halved.half(slip), halved.state()) == ([], whole.state()), "A blank is filled in."
    assert bool(halved.campaign.battles()[0].confirmed_by) == (key in THE_SETTING)
    assert accounts_of(halved.campaign) != told, "The story tells it."

    home.campaign.record(do("note", warband="Others", text="At home"))
    home.half(slip)
    halved.campaign.merge(home.campaign.path, prefer="ours")
    assert halved.account().given == whole.account().given, "Typed in both copies, it counts once."

    state = whole.state()
    assert whole.half(slip) == []
    assert other is None or len(whole.half(slip | {name: other})) == 1
    assert whole.state() == state, "Neither a repeat nor a difference is added."


def test_the_form_has_an_input_for_every_line(copy, tmp_path):
    table = copy()
    table.whole({})
    page = Room(table.campaign, tmp_path).referee().open(f"/b/{table.account().battle.id}/add")
    parts = {part for each in page.html.select("input, select") for part in each["name"].split(".")}
    assert parts >= LINE.keys()
