"""A rival's letter goes on top of a phone, unless something in it is the referee's to decide."""

from itertools import permutations

import pytest

from keelbook import Campaign, Stale
from tests.commands.letters.post import gold, loot
from tests.commands.merging.support import sheets
from tests.commands.scenes import fight, hire
from tests.keelbook.phone.phones import Phone, fates, file_of
from tests.support import do

GAME = [
    fight("Thug", winner="Them"),
    do("injury", officer="Thug", dice={"injury": 6}),
    loot(30),
    loot(50, "Them"),
]
HIS = [do("buy", warband="Them", item="Rope", price=2, rarity="common"), hire("Ivan") | {"warband": "Them"}]
HERS = [do("buy", warband="Us", item="Sabre", price=7, rarity="common")]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_letters_in_any_order_give_the_laptops_sheets_with_no_question(club, olga, bob, order):
    with Campaign(file_of(club)) as laptop:
        letters = [bob.send(*GAME, *HIS)]
        assert olga.take(letters[0]) == ["ready"]
        letters.append(olga.send(*HERS))
        assert olga.copy.count() == (0, 1)
        club.record(do("title", name="Winter"))
        assert (fates(olga.catch_up(club)), gold(olga.campaign)[1]) == ({"waiting": 1}, gold(bob.campaign)[1])
        letters.append(olga.send())
        for index in order:
            club.take_letters(letters[index])
        laptop.apply([*GAME, *HIS, *HERS])
        assert sheets(club) == sheets(laptop)
    assert (fates(olga.catch_up(club)), fates(bob.catch_up(club))) == ({"taken": 1}, {"taken": 6})
    assert olga.campaign.checkpoint() == bob.campaign.checkpoint() == club.checkpoint()


def test_each_letter_in_a_chat_gets_its_verdict(club, olga, bob):
    own, theirs, before = olga.send(loot(5)), bob.send(loot(9, "Them")), olga.campaign.checkpoint()
    club.record(loot(1))
    ahead = Phone(club, "Bob", "Them")
    with ahead.campaign:
        chat = "\n".join([own, theirs, theirs, ahead.send(loot(2, "Them")), theirs[:-40]])
    seen = olga.copy.rivals_letters(chat)
    assert [each.verdict for each in seen] == ["own", "ready", "taken", "waits", "unreadable"]
    assert (seen[1].warband, "9" in seen[1].lines[0], olga.campaign.checkpoint()) == ("Them", True, before)
    assert olga.copy.take_rivals_letters(chat, "Olga", before) == seen
    assert (gold(olga.campaign)[1], olga.copy.count()) == (gold(bob.campaign)[1], (0, 1))
    with pytest.raises(Stale):
        olga.copy.take_rivals_letters(chat, "Olga", before)


def test_a_letter_with_a_question_in_it_waits_whole(olga, bob):
    olga.record(fight(winner="Us"))
    before, theirs = olga.campaign.checkpoint(), bob.send(*HIS, fight(winner="Them"))
    assert (olga.take(theirs), olga.campaign.checkpoint()) == (["waits"], before)


def test_a_rivals_declined_game_leaves_the_phone_that_took_it(club, olga, bob):
    start, theirs = gold(club), bob.send(*GAME)
    olga.take(theirs)
    olga.record(*HERS)
    club.decline_letters(theirs, "not played")
    assert fates(olga.catch_up(club)) == {"waiting": 1}
    assert olga.copy.rivals_letters(theirs)[0].why == "The referee declined it: not played"
    club.take_letters(olga.send())
    assert gold(club) == gold(olga.campaign) == [start[0] - 7, start[1]]


def test_what_he_undid_stays_undone_when_its_twin_is_taken_back(club, olga, bob):
    start = gold(club)
    first = club.take_letters(bob.send(fight(winner="Us"), loot(30))).entry
    club.take_letters(olga.send(fight(winner="Us"), loot(30)), prefer="ours")
    club.take_letters(olga.send(do("undo")))
    assert gold(club)[0] == start[0] + 30  # By Bob's account.
    club.record(do("undo", entry=first))
    assert (gold(club), len(club.battles())) == (start, 1)
