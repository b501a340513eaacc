"""The steps of docs/developers/extending.md that would otherwise be left out without a word."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from keelbook import Campaign
from ledger.events import Fact, fact
from ledger.storage.topics import TOPICS, fact_class
from projections.narration.narrator import TELLERS
from tools.generator import MOVERS, generate

ROOT = Path(__file__).parent.parent
BOOKKEEPING = {
    "slot.retracted/1",
    "campaign.opened/1",
    "warband.listed/1",
    "entry.recorded/1",
    "question.closed/1",
}
TOLD_WITH_ANOTHER = {
    "die.rolled/1",
    "officer.enlisted/1",
    "battle.joined/1",
    "prisoner.taken/1",
    "prisoner.gone/1",
    "prisoner.stripped/1",
}


def in_a_new_process(source, *arguments):
    """There nothing is registered that this process happens to have imported."""
    command = [sys.executable, "-c", source, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout.split()


def test_a_reader_knows_every_fact_that_a_command_can_record():
    listing = "import ledger.storage.topics as topics; print(*topics.TOPICS)"
    sources = (path.read_text("utf-8") for path in (ROOT / "ledger").rglob("*.py"))
    declared = {topic for source in sources for topic in re.findall(r'^@fact\("(.*?)"', source, re.MULTILINE)}
    assert set(in_a_new_process(listing)) == declared == TOPICS.keys()


@pytest.mark.parametrize(
    ("topic", "module", "said"),
    [
        ("crew.toasted/1", "commands.rules.toast", "in a module of ledger/model"),
        ("gold.moved/1", "ledger.model.toast", "already belongs to GoldMoved"),
    ],
)
def test_a_fact_that_could_not_be_read_back_cannot_be_declared(topic, module, said):
    before = dict(TOPICS)
    with pytest.raises(TypeError, match=said):
        fact(topic)(type("Toasted", (Fact,), {"__module__": module}))
    assert before == TOPICS


def test_every_fact_is_told_in_the_log():
    assert {topic for topic in TOPICS if fact_class(topic) not in TELLERS} == BOOKKEEPING | TOLD_WITH_ANOTHER


def test_every_command_gives_a_reason_for_the_gold_and_luck_that_it_moves(tmp_path):
    script = generate(600)
    assert {move["do"] for move in script} == MOVERS.keys()
    with Campaign.create(tmp_path / "club.keelbook", script) as club:
        statements = [club.why(warband, of) for warband in club.warbands() for of in ("gold", "luck")]
    lines = [line for statement in statements for line in statement.lines]
    assert lines
    assert {script[line.entry - 1]["do"] for line in lines if not line.reason} == set()


def test_the_recipes_command_is_recorded(tortuga):
    module, _slip_line = re.findall(
        r"^```py\n(.*?)^```",
        (ROOT / "docs/developers/extending.md").read_text("utf-8"),
        re.DOTALL | re.MULTILINE,
    )
    before = tortuga.sheet("Sea Hounds").gold
    in_a_new_process(
        f"{module}\nimport sys, keelbook\nkeelbook.Campaign(sys.argv[1]).record(Toast.example)", tortuga.path
    )
    assert tortuga.sheet("Sea Hounds").gold == before - 2
