"""The rules grow, and old campaigns do not notice. Each test edits a copy of the source, and runs that."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from commands.rules.aftermath.advancing import Option
from keelbook import Campaign, StorageError
from ledger.model.candidate import Pattern
from ledger.model.holdings import HeavyWork, Rapier
from ledger.model.supplies import RapierRoll
from ledger.model.vocabulary import FIRST_ABILITIES, Characteristic, GearFate, Outcome, Post, Rank, SkillList
from tests.support import do, found, man
from tests.test_frozen import FILES

ROOT = Path(__file__).parent.parent
PACKAGES = ("keelbook", "commands", "exports", "projections", "ledger")
VOCABULARY = "ledger/model/vocabulary.py"
PRELUDE = """
import json, sys
from keelbook import Campaign, KeelbookError
from tests.support import do, found, man
"""


class Release:
    def __init__(self, folder):
        self.folder = folder
        for package in PACKAGES:
            shutil.copytree(ROOT / package, folder / package)

    def edit(self, name, old, new):
        source = (self.folder / name).read_text("utf-8")
        assert source.count(old) == 1
        (self.folder / name).write_text(source.replace(old, new), "utf-8")

    def add(self, name, before, line):
        self.edit(name, before, f"{line}\n{before}")

    def add_mend(self):
        with (self.folder / "ledger/model/mends.py").open("a", encoding="utf-8") as source:
            source.write("    LATER = 1000\n")

    def add_ability(self):
        self.add(VOCABULARY, "\n\nFIRST_ABILITIES =", '    LOOKOUT = "lookout", "Lookout"')
        terms = '    Ability.LOOKOUT: Terms("0", "Sees far."),'
        self.add("projections/rulebook/abilities.py", "    Ability.NAVAL_OFFICER: Terms(", terms)

    def run(self, source, *arguments):
        """What the source prints, as JSON. Only the tests and tools come from this checkout."""
        program = f"import sys; sys.path.append({str(ROOT)!r})\n{PRELUDE}{dedent(source)}"
        command = [sys.executable, "-c", program, *map(str, arguments)]
        return json.loads(subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, check=True).stdout)

    def frozen_entries_decided_otherwise(self):
        source = """
            from tests.test_frozen import decided_otherwise
            print(json.dumps([each for file in sys.argv[1:] for each in decided_otherwise(Campaign(file))]))
        """
        return self.run(source, *(shutil.copy(file, self.folder) for file in FILES))


@pytest.fixture
def later(tmp_path):
    return Release(tmp_path / "later")


@pytest.fixture
def larks(campaign):
    campaign.record(found("Larks", "dutch", man("Piet"), gold=160))
    return campaign


def test_a_new_ability_blocks_no_correction_of_a_frozen_campaign(later):
    """One of them has a house ability of the very name."""
    later.add_ability()
    assert later.frozen_entries_decided_otherwise() == []


OFFERED = """
    campaign = Campaign(sys.argv[1])
    hire = do("hire", warband="Larks", **man("Jan", "novice"), dice={"joining": 6})
    print(json.dumps(campaign.record(hire).owed[0].options))
"""


def test_an_old_campaign_neither_offers_a_new_ability_nor_takes_it_without_an_override(later, larks):
    later.add_ability()
    offered = later.run(OFFERED, larks.path)
    assert ("surgeon" in offered, "lookout" in offered) == (True, False)
    source = """
        campaign, founding = Campaign(sys.argv[1]), found("Owls", "dutch", man("Wim", ability="lookout"))
        try:
            campaign.record(founding)
        except KeelbookError as error:
            campaign.record(founding | {"override": "agreed"})
            print(json.dumps([str(error), campaign.sheet("Owls").officers[0].ability]))
    """
    assert later.run(source, larks.path) == ["This campaign is played without Lookout.", "lookout"]


def test_a_campaign_opened_after_an_ability_was_added_offers_it(later, tmp_path):
    later.add_ability()
    opening = '    Campaign.create(sys.argv[1], [found("Larks", "dutch", man("Piet"))]).close()'
    assert "lookout" in later.run(opening + OFFERED, tmp_path / "new.keelbook")


def test_new_terms_and_a_new_ruling_block_no_correction_and_new_entries_are_offered_them(later, larks):
    later.add_mend()
    later.add(VOCABULARY, "    FRENCH =", '    PORTUGUESE = "portuguese", "Portuguese"')
    later.add(VOCABULARY, "    SPEED =", '    SCOUTING = "scouting", "Scouting", Mend.LATER')
    for end_of_outcomes in ("\n\nclass Fate(", '    DEATH = "death"'):
        later.add(VOCABULARY, end_of_outcomes, '    SHAKEN = "shaken", "shaken", Mend.LATER')
    later.add(VOCABULARY, "    KEPT =", '    SHARED = "shared", "shared", Mend.LATER')
    later.add("ledger/model/rulings.py", "    HEIR =", '    TITHE = "tithe", "A tithe", "none", "tenth"')
    asked = "        run.reading(__import__('ledger.model.rulings', fromlist=['']).Ruling.TITHE)"
    later.add("commands/rules/warband/gold.py", "        run.emit(warband, GoldMoved(self.gold,", asked)
    assert later.frozen_entries_decided_otherwise() == []
    source = """
        founding = found("Owls", "portuguese", man("Rui", ability="talented"))
        print(json.dumps(Campaign(sys.argv[1]).record(founding).owed[0].options))
    """
    assert "scouting" in later.run(source, larks.path)


def test_a_new_fact_is_read_back_and_only_waits_to_be_frozen(later, larks):
    module = """
        from ledger.events import Fact, fact

        @fact("crew.toasted/1")
        class Toasted(Fact):
            to: str
    """
    (later.folder / "ledger/model/toast.py").write_text(dedent(module), "utf-8")
    toast = "        run.emit(warband, __import__('ledger.model.toast', fromlist=['']).Toasted('us'))"
    later.add("commands/rules/warband/gold.py", "        run.emit(warband, GoldMoved(self.gold,", toast)
    later.run("print(Campaign(sys.argv[1]).record(do('loot', warband='Larks', gold=5)).entry)", larks.path)
    source = """
        from tools.freeze import unfrozen
        print(json.dumps([Campaign(sys.argv[1]).sheet("Larks").gold, sorted(unfrozen())]))
    """
    gold, lacking = later.run(source, larks.path)
    assert gold == 105
    assert {"crew.toasted/1", "crew.toasted/1 to"} <= set(lacking)


@pytest.fixture
def mended(later):
    """A release in which loot counts double."""
    later.add_mend()
    rule = "commands/rules/warband/gold.py"
    later.add(rule, "from ledger.model.vocabulary", "from ledger.model.mends import Mend")
    later.edit(rule, "GoldMoved(self.gold,", "GoldMoved(self.gold * (2 if run.mended(Mend.LATER) else 1),")
    return later


def gold_after_each(release, campaign, *commands):
    source = """
        campaign, purses = Campaign(sys.argv[1]), []
        for command in json.loads(sys.argv[2]):
            campaign.record(command)
            purses.append(campaign.sheet("Larks").gold)
        print(json.dumps(purses))
    """
    return release.run(source, campaign.path, json.dumps(commands))


def loot(gold):
    return do("loot", warband="Larks", gold=gold)


def test_a_mended_rule_blocks_no_correction_of_a_frozen_campaign(mended):
    assert mended.frozen_entries_decided_otherwise() == []


def test_a_rule_that_is_changed_without_a_mend_is_noticed(later):
    later.edit("commands/rules/warband/gold.py", "GoldMoved(self.gold,", "GoldMoved(self.gold * 2,")
    source = """
        from tests.test_frozen import decided_otherwise
        try:
            decided_otherwise(Campaign(sys.argv[1]))
        except KeelbookError as error:
            print(json.dumps(str(error)))
    """
    assert "would not have decided it" in later.run(
        source, shutil.copy(ROOT / "tests/frozen/format-1.keelbook", later.folder)
    )


def test_each_command_is_decided_by_the_revision_under_which_it_was_typed(mended, larks):
    larks.record(loot(10))
    richer = found("Larks", "dutch", man("Piet"), gold=1060)
    steps = [
        (loot(3), 100 + 10 + 6),
        (do("correct", entry=1, with_=[richer], reason="misread"), 1000 + 10 + 6),
        (do("ruling", id="luck-floor", reading="debt", since=1, reason="agreed"), 1000 + 10 + 6),
        (do("correct", entry=2, insert="before", with_=[loot(50)], reason="forgotten"), 1000 + 100 + 10 + 6),
        (do("undo"), 1000 + 10 + 6),
        (do("correct", entry=2, with_=[loot(10)], reason="by the mended rule"), 1000 + 20 + 6),
        (do("undo"), 1000 + 10 + 6),
        (do("correct", entry=1, with_=[richer], also=[{"entry": 2, "with": [loot(10)]}], reason="so"), 1026),
        (do("undo"), 1000 + 10 + 6),
    ]
    commands, purses = zip(*steps, strict=True)
    assert gold_after_each(mended, larks, *commands) == list(purses)


def test_a_program_without_the_mend_asks_to_be_upgraded(mended, larks):
    gold_after_each(mended, larks, loot(3))
    for command in (loot(3), do("undo")):
        with pytest.raises(StorageError, match="Upgrade Keelbook"), Campaign(larks.path) as campaign:
            campaign.record(command)


FIRST_TERMS = {
    Rank: "novice skilled veteran",
    Characteristic: "fight shooting reaction",
    SkillList: "melee strength boatswain muskets pistols gunner agility speed navigator",
    Outcome: "recovered wounded serious",
    GearFate: "returned kept",
    Pattern: "combat-combat combat-ship ship-combat",
    Option: "characteristic primary secondary other",
    Post: "boatswain",
    Rapier: "rapier superior-rapier",
    RapierRoll: "melee penetration",
    HeavyWork: "reinforced-armament reinforced-hull roomy-hold",
}


@pytest.mark.parametrize("kind", FIRST_TERMS, ids=lambda kind: kind.__name__)
def test_a_term_that_rules_offer_or_recognise_is_the_first_releases_or_names_its_mend(kind):
    assert [term for term in kind if not term.mend] == FIRST_TERMS[kind].split()


def test_an_absent_pool_means_the_abilities_of_the_first_release():
    assert " ".join(FIRST_ABILITIES) == (
        "naval-officer musketeer-commander merchant treasurer marine-commander zealot aristocrat recruiter "
        "seasoned talented diligent surgeon carpenter dodger treasure-hunter inspiration desperate-fighter "
        "pyrotechnician"
    )
