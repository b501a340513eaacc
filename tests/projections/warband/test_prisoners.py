"""The prisoners' view foretells what the rules then do."""

from collections import Counter
from contextlib import suppress
from copy import copy

import pytest

from keelbook.web.pages.prisoners import FATES
from ledger.errors import InvalidInput
from ledger.model.rulings import Ruling
from projections.warband.prisoners import prisoners_of
from tests.commands.scenes import capture, fight, hire, injury, muster
from tests.support import do, found, man, refusal
from tools.generator import Club, moves

ROUNDS = 60
TRAITS = ("award", "bonus", "over_cap", "to_captor", "to_owner", "may_dodge")
RULINGS = (Ruling.SPENDING_LUCK, Ruling.DOUBLING_AFTER_DEATH, Ruling.LUCK_FLOOR, Ruling.RANSOM_BONUS)
BOOKS = {
    "blank": {},
    "awards": {"luck.prisoner": 2},
    "cap": {"luck.cap": 4},
    "low cap": {"luck.prisoner": 2, "luck.cap": 2},
    "awards and cap": {"luck.prisoner": 2, "luck.cap": 5},
}


def club_with(seed, book, reading):
    club = Club(3, seed)
    start = [
        found(name, "french", man(f"{name} I", ability="aristocrat"), man(f"{name} II", ability="dodger"))
        for name in ("Lilies", "Cocks")
    ]
    start += [
        do("ruling", id=each.value, reading=each.readings[1], reason="agreed")
        for each in RULINGS[: 4 * reading]
    ]
    start += [do("remember", figures=book)] if book else []
    assert all(map(club.accepts, start))
    return club


def stir(club):
    """More captures, plunder and changes of Luck than a season has. The rules refuse some."""
    band, other = club.random.sample(club.world.warbands(), 2)
    if officer := club.pick(club.world.serving(band.id)):
        hands = {"officer": officer.id}
        tries = [
            do("find", warband=band.id, item="hook", **hands),
            do("capture", captor=other.id, **hands),
            do("take", **hands),
            do("lose", warband=other.id, item="hook", reason="overboard"),
            do("luck", warband=other.id, lose=2, reason="a storm"),
            do(club.pick(["escape", "hang"]), **hands) if club.chance(0.2) else None,
        ]
        for move in tries:
            if move and club.chance(0.5):
                with suppress(InvalidInput):  # Several have a hook.
                    club.accepts(move)


def holdings(band):
    return Counter(item.name.casefold() for item in band.items.values())


def counted(stacks):
    return Counter({stack.name.casefold(): stack.count for stack in stacks})


def recorded(club, officer, fate):
    """What the fate does on a copy of the campaign, or None if it is refused."""
    twin = copy(club)
    twin.world = club.world.fork()
    if not twin.accepts(FATES[fate][1] | {"officer": officer.id}):
        return None
    sides = [
        [each.world.warband(side) for each in (club, twin)] for side in (officer.captor, officer.warband)
    ]
    asked = [each for old, new in sides for key, each in new.owed.items() if key not in old.owed]
    return (
        [new.luck - old.luck for old, new in sides],
        [holdings(new) - holdings(old) for old, new in sides],
        {each.need for each in asked if each.subject == officer.id},
    )


def foretold(fate):
    asked = {need for need, due in (("luck", fate.award is None), ("dodger", fate.may_dodge)) if due}
    return [fate.luck, 0], [counted(fate.to_captor), counted(fate.to_owner)], asked


def test_each_fate_is_open_and_brings_what_recording_it_does():
    met = Counter()
    for seed, (book, reading) in enumerate((book, reading) for book in BOOKS.values() for reading in (0, 1)):
        club = club_with(seed, book, reading)
        for _round, _move in zip(range(ROUNDS), moves(club), strict=False):
            stir(club)
            for band in club.world.warbands():
                for captive in prisoners_of(club.world, band.id).lost:
                    officer, fates = club.world.officer(captive.id), {each.id: each for each in captive.fates}
                    for key in FATES:
                        promised = foretold(fates[key]) if key in fates else None
                        assert promised == recorded(club, officer, key), (seed, club.entries, captive, key)
                    met["closed"] += not fates
                    for fate in fates.values():
                        met.update(name for name in TRAITS if getattr(fate, name))
                        met["award asked"] += fate.award is None
    assert {name for name, count in met.items() if count} == {*TRAITS, "closed", "award asked"}


def open_fates(campaign):
    (captive,) = campaign.prisoners("Them").held
    return {fate.id: fate for fate in captive.fates}


def test_gear_that_the_captor_has_lost_forfeits_the_bonus(campaign):
    muster(campaign, nation="french", ability="aristocrat")
    campaign.apply([do("find", warband="Them", item="hook", officer="Thug"), capture("Thug", "Us")])
    campaign.record(do("take", officer="Thug"))
    assert campaign.prisoners("Us").held[0].fates[0].bonus == 1
    campaign.record(do("lose", warband="Us", item="hook", reason="overboard"))
    assert campaign.prisoners("Us").held[0].fates[0].bonus == 0


def test_gear_is_not_returned_while_the_aristocrats_injury_is_unread(campaign):
    muster(campaign, nation="french", ability="aristocrat")
    campaign.apply([fight("Cap", "Thug"), capture("Thug", "Us"), injury("Cap", 4)])
    assert [fate.id for fate in campaign.prisoners("Us").held[0].fates] == ["kept", "hang"]
    assert refusal(campaign, do("release", officer="Thug", gear="returned")).rule == "owed"


def test_a_newcomer_who_may_yet_be_a_dodger_is_not_hanged(campaign):
    muster(campaign)
    campaign.apply([hire(dice={"joining": 6}), capture("Finn")])
    assert list(open_fates(campaign)) == ["returned", "kept"]
    assert refusal(campaign, do("hang", officer="Finn")).rule == "owed"


@pytest.mark.parametrize(("cap", "gain", "lost"), [(9, 2, 0), (4, 1, 1), (2, 0, 2)])
def test_the_cap_cuts_the_award(campaign, cap, gain, lost):
    muster(campaign)
    campaign.apply([capture("Cap"), do("remember", figures={"luck.prisoner": 2, "luck.cap": cap})])
    fate = open_fates(campaign)["kept"]
    assert (fate.luck, fate.over_cap) == (gain, lost)
