"""A newer file takes the phone's place, and what the club has not taken goes on top of it."""

import pytest

from tests.commands.letters.post import evening, gold, loot
from tests.commands.merging.support import sheets
from tests.commands.scenes import answer, fight, hire, needs
from tests.keelbook.phone.phones import Phone, fates
from tests.support import do, found, man


def buy(item, price, warband="Us"):
    return do("buy", warband=warband, item=item, price=price, rarity="common")


def test_what_was_taken_leaves_the_phone_with_the_clubs_checkpoint(club, olga):
    olga.record(*evening())
    assert olga.copy.count() == (8, 0)
    outbox = olga.outbox
    olga.record(loot(1))
    olga.copy.mark_sent(outbox.mark)
    assert olga.copy.count() == (1, 8)
    club.take_letters(outbox.text)
    assert fates(olga.catch_up(club)) == {"taken": 8, "waiting": 1}
    assert olga.copy.count() == (1, 0)
    club.take_letters(olga.send())
    assert fates(olga.catch_up(club)) == {"taken": 1}
    assert olga.campaign.checkpoint() == club.checkpoint() == olga.copy.since
    assert (olga.copy.count(), olga.outbox.text) == ((0, 0), "")
    assert fates(olga.copy.last_arrival) == {"taken": 9}
    olga.copy.dismiss()
    assert (olga.copy.last_arrival, olga.catch_up(club).relation) == (None, "same")


@pytest.mark.parametrize("order", [(0, 1, 3), (3, 1, 0), (1, 3, 0), (3,)])
def test_letters_from_before_and_after_catching_up_count_once(club, olga, order):
    letters = [olga.send(fight("Cap", winner="Us"), loot(40))]
    olga.record(answer(olga.campaign, dice={"injury": 5}), hire())
    letters[0] = olga.send()
    for change in loot(3, "Them"), do("turn"), loot(4, "Them"):
        club.record(change)
        assert fates(olga.catch_up(club)) == {"waiting": 4}
        letters.append(olga.send())
    for index in order:
        assert club.take_letters(letters[index]).decided == ()
    assert sheets(club) == sheets(olga.campaign)
    assert fates(olga.catch_up(club)) == {"taken": 4}


def test_a_waiting_letter_does_not_grow(club, olga):
    olga.record(*evening())
    sizes = []
    for gain in range(1, 7):
        club.record(do("note", warband="Them", text=f"Night {gain}"))
        olga.catch_up(club)
        sizes.append(len(olga.send()))
    assert max(sizes) < 1.05 * sizes[0]
    dice = [die for each in olga.outbox.waiting for die in olga.campaign.card(each.entry).entry.dice]
    club.take_letters(olga.send())
    there = [die for each in club.log() for die in each.dice]
    assert sorted((d.face, d.source) for d in dice) == sorted((d.face, d.source) for d in there)
    assert {str(die.source) for die in dice} == {"table", "phone"}


def test_a_declined_entry_is_told_and_travels_no_more(club, olga):
    start = gold(club)[0]
    club.decline_letters(olga.send(loot(5000)), "nobody saw that")
    olga.record(buy("Galleon", 4000), buy("Rope", 2))
    arrival = olga.catch_up(club)
    assert fates(arrival) == {"declined": 1, "fallen": 1, "waiting": 1}
    assert (arrival.declined[0].why, "Galleon" in arrival.fallen[0].lines[0]) == ("nobody saw that", True)
    merge = club.take_letters(olga.send())
    assert ([each.do for each in merge.entries], gold(club)[0]) == (["buy"], start - 2)


def test_a_second_account_of_a_game_is_held_for_the_referee(club, olga, bob):
    start = gold(club)
    club.take_letters(bob.send(fight(winner="Us"), loot(30)))
    olga.record(fight(winner="Us"), loot(30), loot(4, "Them"), hire())
    for _again in range(2):
        club.record(do("note", warband="Them", text="Rain"))
        assert fates(olga.catch_up(club)) == {"held": 3, "waiting": 1}
    assert (olga.copy.count(), gold(olga.campaign)[1]) == ((4, 0), start[1])
    club.take_letters(olga.send(), prefer="ours")
    assert fates(olga.catch_up(club)) == {"taken": 4}
    assert (len(club.battles()), gold(club)[1], olga.outbox.text) == (1, start[1] + 4, "")


@pytest.mark.parametrize("old_letter_too", [False, True])
def test_he_goes_on_with_a_waiting_battle_that_has_a_namesake(club, old_letter_too):
    club.apply([found("Third", "dutch", man("Piet")), found("Fourth", "dutch", man("Jan"))])
    olga, start = Phone(club, "Olga", "Us"), gold(club)[0]
    club.record(do("battle", name="Reef", warbands=["Third", "Fourth"], winner="Third"))
    first = olga.send(fight("Cap", winner="Us"), loot(30, battle="Reef"), buy("Rope", 2))
    assert fates(olga.catch_up(club)) == {"waiting": 3}
    olga.record(answer(olga.campaign, dice={"injury": 5}), loot(6, "Them", battle="Reef (2)"))
    olga.record(do("undo", entry=olga.outbox.waiting[2].entry))
    club.record(do("note", warband="Them", text="Rain"))
    assert fates(olga.catch_up(club)) == {"waiting": 6}
    for letter in [first] * old_letter_too + [olga.send(), first]:
        club.take_letters(letter)
    assert (gold(club), needs(club), len(club.battles())) == (gold(olga.campaign), [("Cap", "outcome")], 2)
    assert gold(club)[0] == start + 30
    assert fates(olga.catch_up(club)) == {"taken": 6}
    olga.campaign.close()


def test_loot_stays_with_its_battle_when_the_club_has_a_late_namesake(club):
    club.apply([found("Third", "dutch", man("Piet")), found("Fourth", "dutch", man("Jan")), do("turn")])
    olga = Phone(club, "Olga", "Us")
    club.record(do("battle", name="Reef", warbands=["Third", "Fourth"], winner="Third", as_of="4"))
    olga.record(fight(winner="Us"), loot(6, "Them", battle="Reef"))
    assert fates(olga.catch_up(club)) == {"waiting": 2}
    club.take_letters(olga.send(do("confirm", battle="Reef (2)", warband="Us")))
    assert sheets(club) == sheets(olga.campaign)
    olga.campaign.close()


def test_a_late_games_loot_stays_with_it_beside_a_namesake(club):
    club.apply([found("Third", "dutch", man("Piet")), found("Fourth", "dutch", man("Jan")), do("turn")])
    olga = Phone(club, "Olga", "Us")
    club.record(do("battle", name="Reef", warbands=["Third", "Fourth"], winner="Third", as_of="4"))
    olga.record(fight(winner="Us", as_of="2"), loot(6, "Them", battle="Reef"))
    for gain in 1, 2:
        club.record(loot(gain, "Third"))
        assert fates(olga.catch_up(club)) == {"waiting": 2}
    club.take_letters(olga.send())
    assert gold(club) == gold(olga.campaign)
    olga.campaign.close()


def test_a_newcomer_follows_his_warband(club):
    piet = Phone(club, "Piet", None)
    piet.record(found("New", "dutch", man("Piet")))
    piet.warband = piet.campaign.sheet("New").id
    piet.record(loot(5, "New"))
    club.record(found("Other", "dutch", man("Jan")))
    assert piet.catch_up(club).warband_id == piet.campaign.sheet("New").id == "w:4.1"
    club.record(loot(1))
    club.take_letters(piet.send(loot(2, "New")))
    assert piet.catch_up(club).warband_id == club.sheet("New").id == "w:5.1"
    piet.campaign.close()


@pytest.mark.parametrize("taken", [True, False])
def test_a_newcomer_whose_name_is_in_use_waits_for_the_referee(club, taken):
    piet = Phone(club, "Piet", None)
    piet.record(found("New", "dutch", man("Piet")))
    piet.warband = piet.campaign.sheet("New").id
    piet.record(loot(5, "New"))
    club.apply([loot(1), found("New", "english", man("Jan"))])
    assert (fates(piet.catch_up(club)), piet.warband) == ({"held": 2}, None)
    if taken:
        club.take_letters(piet.send(), prefer="theirs")
    else:
        club.decline_letters(piet.send(), "choose another name")
    assert fates(piet.catch_up(club)) == {"taken" if taken else "declined": 2}
    assert (piet.warband, piet.outbox.text) == (club.sheet("New").id if taken else None, "")
    piet.campaign.close()


def test_an_answer_that_the_club_has_too_is_not_settled_on_the_phone(club):
    club.record(fight("Cap", winner="Us"))
    olga, same = Phone(club, "Olga", "Us"), answer(club, dice={"injury": 5})
    olga.record(same, buy("Rope", 2))
    club.record(same)
    assert fates(olga.catch_up(club)) == {"held": 1, "waiting": 1}
    assert "correct" not in [each.do for each in olga.campaign.log()]
    assert club.take_letters(olga.send()).decided == ()
    assert fates(olga.catch_up(club)) == {"taken": 2}
    olga.campaign.close()


def test_a_game_that_would_block_the_clubs_later_one_is_held(club, olga):
    olga.record(fight("Cap", winner="Us", date="2020-01-01"))
    club.apply([do("turn"), fight(name="Cove", winner="Them")])
    (held,) = olga.catch_up(club).held
    assert ("clashes" in held.why, olga.campaign.checkpoint()) == (True, club.checkpoint())


def test_a_request_waits_on_top_and_reaches_the_tray_once(club, olga):
    first = olga.send(do("request", warband="Us", commands=[fight(winner="Us", key="a"), loot(9, key="b")]))
    club.record(loot(1))
    assert fates(olga.catch_up(club)) == {"waiting": 1}
    club.take_letters(f"{olga.send()}\n{first}")
    (asked,) = club.waiting()
    club.apply(asked.commands)
    assert (fates(olga.catch_up(club)), len(club.battles())) == ({"taken": 1}, 1)


def test_he_is_told_when_the_referee_strikes_out_what_was_taken(club, olga):
    club.take_letters(olga.send(loot(5), loot(6)))
    olga.catch_up(club)
    club.record(do("undo", entry=3, reason="typed twice"))
    (fallen,) = olga.catch_up(club).fallen
    assert (fallen.entry, "typed twice" in fallen.why) == (3, True)
