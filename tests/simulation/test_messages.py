"""Through corrections, undos, late games and merges, messages and chronicles say what the sheets say."""

import os
import re
from collections import Counter
from random import Random

import pytest

from tests.simulation.many_copies import ManyCopies
from tests.simulation.simulation import Simulation
from tests.simulation.test_simulation import Clock

SEEDS = int(os.environ.get("KEELBOOK_MESSAGE_SEEDS", "2"))
PURSE = re.compile(r"^(.+): gold (-?\d+)(?: \(([+−]\d+)\))?, Luck (-?\d+)(?: \(([+−]\d+)\))?$", re.MULTILINE)


def number(text):
    return int(text.replace("−", "-") or 0)


def purses(campaign, at=None):
    return {row.id: (row.gold, row.luck) for row in campaign.standings(at)}


def ended(campaign):
    return {battle.name for battle in campaign.battles() if battle.ended}


def check_latest(campaign, said_before):
    """`said_before` has the purses as they were when the last turn's end was typed."""
    sheets = {sheet.warband: sheet for sheet in campaign.sheets()}
    at = f"turn:{campaign.overview().turn}"
    evening = campaign.evening(at)
    moved = {
        name: (sheet.gold, sheet.gold - was[0], sheet.luck, sheet.luck - was[1])
        for name, sheet in sheets.items()
        if (was := said_before.get(sheet.id)) and was != (sheet.gold, sheet.luck)
    }
    assert {p.warband: (p.gold, p.gold_change, p.luck, p.luck_change) for p in evening.purses} == moved
    for name, *figures in PURSE.findall(campaign.digest(at)):
        assert tuple(map(number, figures)) == moved[name]
    table = {row.warband: (row.place, row.points, row.wins) for row in campaign.standings()}
    assert all(table[row.warband] == (row.place, row.points, row.wins) for row in evening.top)
    told = [each.text for each in (*evening.news, *(s for game in evening.games for s in game.sentences))]
    assert dead_in(told, sheets.values()) <= dead_on(sheets.values())


def dead_on(sheets):
    return {(man.name, sheet.warband) for sheet in sheets for man in sheet.officers if man.status == "dead"}


def dead_in(sentences, sheets):
    men = [(man.name, sheet.warband) for sheet in sheets for man in sheet.officers]
    fatal = [each for each in sentences if re.search(r" (died|was hanged)\b", each)]
    return {(name, band) for name, band in men if any(each.startswith(f"{name} ({band}) ") for each in fatal)}


def check_every_turn(campaign):
    told = Counter()
    for turn in range(1, campaign.overview().turn + 1):
        evening = campaign.evening(f"turn:{turn}")
        told.update(game.name for game in evening.games if game.is_new)
        for purse in evening.purses:
            sheet = campaign.sheet(purse.warband, f"turn:{turn}")
            assert (purse.gold, purse.luck) == (sheet.gold, sheet.luck)
    assert told == Counter(ended(campaign))


def check_chronicle(campaign):
    chronicle, sheets = campaign.chronicle(), campaign.sheets()
    assert [(r.id, r.place, r.gold, r.luck) for r in chronicle.standings] == [
        (r.id, r.place, r.gold, r.luck) for r in campaign.standings()
    ]
    told = [line for turn in chronicle.turns for line in (*turn.before, *turn.after)]
    told += [line for battle in chronicle.battles for line in battle.lines]
    before_joining = {(each.name, each.warband) for each in chronicle.dead if each.cause == "earlier"}
    assert dead_in(told, sheets) == dead_on(sheets) - before_joining
    accounts = {each.battle: each.lines for turn in chronicle.turns for each in turn.accounts if each.battle}
    for sheet, company in zip(sheets, chronicle.companies, strict=True):
        assert tuple(career.officer for career in company.careers) == sheet.officers
        gold, luck = (campaign.why(sheet.id, figure).lines for figure in ("gold", "luck"))
        for battle, lines in accounts.items():
            own = next((line for line in lines if line.startswith(f"{sheet.warband}. ")), "")
            loot, change = (
                sum(map(number, re.findall(rf"\. {word} ([+−]?\d+)\.", own))) for word in ("Loot", "Luck")
            )
            assert loot == sum(each.change for each in gold if (each.battle, each.reason) == (battle, "loot"))
            assert change == sum(each.change for each in luck if each.battle == battle)


class Posting(Simulation):
    """It keeps its own note of the purses at each entry, as a reader of the chat would."""

    def __init__(self, *given):
        super().__init__(*given)
        self.said, self.compared = {None: {}}, 0

    def propose(self, index=None, *, late=False, do=None, battle=None):
        """Turns end oftener than the generator would end them."""
        move = super().propose(index, late=late, do=do, battle=battle)
        hurried = index is None and not (late or do) and self.club.is_full and self.club.chance(0.15)
        return {"do": "turn"} | ({"date": move["date"]} if self.dated else {}) if hurried else move

    def attempt(self, kind):
        super().attempt(kind)
        self.said[self.campaign.checkpoint()] = purses(self.campaign)
        ends = [
            each.entry for each in self.campaign.log() if each.commands and each.commands[0]["do"] == "turn"
        ]
        with self.campaign._connection.history() as history:
            then = str(history.checkpoint(ends[-1])) if ends else None
        if (said := self.said.get(then)) is not None:
            check_latest(self.campaign, said)
            self.compared += bool(said)

    def close(self):
        check_every_turn(self.campaign)
        check_chronicle(self.campaign)
        super().close()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_club_that_corrects_undoes_and_types_late(tmp_path, monkeypatch, seed):
    dice, throws = Random(seed), []

    def roll_die(sides):
        throws.append((sides, dice.randint(1, sides)))
        return throws[-1][1]

    monkeypatch.setattr("keelbook.writing.roll_die", roll_die)
    monkeypatch.setattr("ledger.clock.datetime", Clock())
    club = Posting(tmp_path, 3_000_000 + seed, set(), throws)
    club.run(90, copies=seed % 2 == 0)
    assert club.compared > 20


class PostingCopies(ManyCopies):
    def _check(self):
        for copy in self.copies:
            check_every_turn(copy)

    def _merge(self, index, other, by_letter=False):
        merged = super()._merge(index, other, by_letter)
        if merged.entry:
            check_every_turn(self.copies[index])
            check_chronicle(self.copies[index])
        return merged


@pytest.mark.parametrize("seed", range(2 * SEEDS))
def test_copies_that_merge_doubles_letters_and_undos(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("ledger.clock.datetime", Clock())
    assert PostingCopies(seed, tmp_path).run(days=6)
