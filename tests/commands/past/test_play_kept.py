"""A change to the past keeps what the table did afterwards."""

from shutil import copy

import pytest

from commands.engine.receipts import Blocked
from keelbook import Campaign
from keelbook.demo import demo_commands
from tests.support import do, found, man, officer, refusal
from tests.test_frozen import decided_otherwise

SIDES = ["Gulls", "Larks"]
XP = do("xp", officer="Reed", gain=1)
FENCER = {"dice": {"advance": 4}, "skill": "Fencer"}
EITHER_WAY = pytest.mark.parametrize("verb", ["answer", "advance"])


@pytest.fixture
def club(campaign):
    """Entries 1 to 3. Reed has 20 XP."""
    crew = {"Hale": {}, "Reed": {}, "Penn": {"ability": "treasurer"}, "Moss": {"ability": "surgeon"}}
    gulls = (man(name, xp=20, **more) for name, more in crew.items())
    campaign.apply(
        [
            found("Gulls", "english", *gulls, date="2026-01-01", override="a large crew"),
            found("Larks", "dutch", man("Joost")),
            do("remember", figures={"xp.thresholds": [22, 24]}),
        ]
    )
    yield campaign
    assert decided_otherwise(campaign) == []


def battle(name, day, **more):
    return do("battle", name=name, warbands=SIDES, date=f"2026-01-{day:02}", **more)


def correct(campaign, entry, *commands, **more):
    return campaign.record(do("correct", entry=entry, with_=list(commands), reason="misread", **more))


def answer(campaign, verb="answer", **fields):
    question = campaign.owed()[0]
    whom = {"question": question.id} if verb == "answer" else {"officer": question.subject}
    return campaign.record(do(verb, **whom, **fields)).entry


def skills(campaign):
    return [str(each) for each in officer(campaign, "Reed").skills]


def stamps(campaign, *entries):
    """The day and the battle of each."""
    with campaign._connection.history() as history:
        story = history.story
    found = (story.versions(entry)[-1].events[0].stamp for entry in entries)
    return [(each.day.day, each.battle and story.world.name(each.battle)) for each in found]


def other_copy(campaign, tmp_path, *commands):
    path = copy(campaign.path, tmp_path / "other.keelbook")
    with Campaign(path) as other:
        other.apply(commands)
    return path


# A roll follows its question


@EITHER_WAY
def test_an_advance_that_is_earned_sooner_keeps_its_die_and_choice(club, verb):
    club.apply([XP, XP])
    answer(club, verb, **FENCER)
    correct(club, 4, XP | {"gain": 2})
    assert (skills(club), club.owed()) == (["Fencer"], [])


@EITHER_WAY
def test_an_advance_that_is_earned_later_takes_its_answers_along_and_an_undo_brings_them_back(club, verb):
    club.record(XP | {"gain": 2})
    answer(club, verb, dice={"advance": [6, 4]})
    answer(club, verb, skill="Fencer")
    club.apply([do("turn"), XP])
    correct(club, 4, XP)
    assert (skills(club), club.owed(), club.sheet("Gulls").luck) == (["Fencer"], [], 4)
    assert not officer(club, "Reed", "turn:1").skills
    club.record(do("undo"))
    assert officer(club, "Reed", "turn:1").skills


@EITHER_WAY
def test_an_advance_that_is_never_earned_is_put_to_the_referee(club, verb):
    club.record(XP | {"gain": 2})
    entry = answer(club, verb, **FENCER)
    assert [each.entry for each in refusal(club, do("undo", entry=4)).preview.blocked] == [entry]


def test_an_answer_that_has_followed_can_still_be_corrected(club):
    club.apply([XP, XP])
    asked = club.owed()[0].id
    entry = answer(club, **FENCER)
    club.record(XP | {"as_of": 3})
    correct(club, entry, do("answer", question=asked, **FENCER | {"skill": "Brawler"}))
    assert (skills(club), club.owed()) == (["Brawler"], [])


def test_a_second_roll_for_one_advance_does_not_become_the_next_advance(club):
    club.record(XP | {"gain": 2})
    entry = answer(club, **FENCER)
    club.record(XP | {"gain": 2})
    again = do("advance", officer="Reed", dice={"advance": 5}, skill="Brawler", as_of=4)
    assert [each.entry for each in refusal(club, again).preview.blocked] == [entry]


def test_an_advance_follows_its_question_through_a_merge(club, tmp_path):
    first = XP | {"gain": 2, "date": "2026-01-05"}
    other = other_copy(club, tmp_path, first | {"date": "2026-01-09", "gain": 3})
    with Campaign(other) as theirs:
        answer(theirs, date="2026-01-09", **FENCER)
    club.record(first | {"gain": 0})
    correct(club, 4, first)
    club.merge(other)
    assert (skills(club), [each.need for each in club.owed()]) == (["Fencer"], ["advance"])


def test_an_advance_that_the_other_copy_puts_off_waits_for_the_xp_of_this_one(club, tmp_path):
    club.apply([XP, XP])
    other = other_copy(club, tmp_path, do("undo", entry=4))
    answer(club, **FENCER)
    club.record(XP)
    club.merge(other)
    assert (skills(club), club.owed(), club.verify().ok) == (["Fencer"], [], True)


@pytest.mark.parametrize("answered", [True, False], ids=["answered", "thrown with the loot"])
def test_the_treasurers_dice_stay_with_a_share_that_earlier_loot_takes_over(club, answered):
    dice, loot = {"dice": {"treasurer": [3, 4]}}, do("loot", warband="Gulls", gold=10)
    club.apply([battle("Reef", 10), loot if answered else loot | dice])
    if answered:
        answer(club, **dice)
    gold = club.sheet("Gulls").gold
    club.record(loot | {"gold": 5, "as_of": 4})
    assert (club.sheet("Gulls").gold, club.owed()) == (gold + 5, [])


@pytest.mark.parametrize("verb", ["answer", "injury"])
@pytest.mark.parametrize("later", [True, False], ids=["later", "sooner"])
def test_an_injury_roll_follows_a_man_from_one_half_of_the_battle_to_the_other(club, verb, later):
    out, half = {"out": ["Joost"]}, do("side", battle="Reef", benched=["Hale"])
    club.apply([battle("Reef", 10, **out)] if later else [battle("Reef", 10), half | out])
    answer(club, verb, dice={"injury": 2}, misses=2)
    if later:
        second = club.record(half | {"as_of": 5}).entry
        correct(club, 4, battle("Reef", 10), also=[{"entry": second, "with": [half | out]}])
    else:
        correct(club, 4, battle("Reef", 10, **out))
    assert (officer(club, "Joost").misses, club.owed()) == (2, [])


@pytest.mark.parametrize("verb", ["answer", "injury"])
def test_an_injury_roll_does_not_go_to_another_battle(club, verb):
    club.record(battle("Reef", 10, out=["Joost"]))
    answer(club, verb, dice={"injury": 2}, misses=2)
    club.record(battle("Cove", 5, out=["Joost"], as_of="before:Reef", keep_all=True))
    assert [each.battle for each in club.owed()] == ["Cove"]


def test_a_die_for_one_purchase_does_not_go_to_another(club):
    buy = do("buy", warband="Gulls", item="Spyglass", price=5, rarity="4+")
    club.apply([buy, buy | {"item": "Compass"}])
    entry = answer(club, dice={"rarity": 6})
    assert [each.entry for each in refusal(club, do("undo", entry=4)).preview.blocked] == [entry]


@pytest.mark.parametrize("verb", ["answer", "succeed"])
def test_a_chosen_captain_stays_when_the_tie_is_asked_anew(club, verb):
    club.apply(
        [battle("Reef", 10, out=["Hale"]), do("injury", officer="Hale", dice={"injury": 1, "surgeon": 1})]
    )
    named = {"question": club.owed()[0].id} if verb == "answer" else {}
    club.record(do(verb, officer="Reed", **named))
    club.record(do("dismiss", officer="Penn", as_of=5))
    assert (club.sheet("Gulls").captain, club.owed()) == ("Reed", [])


# Where the past contradicts play

WOUND = do("injury", officer="Reed", dice={"injury": 2, "surgeon": 1}, misses=1, battle="Cove")
MISHAPS = {
    "wounded": [battle("Cove", 22, out=["Reed"], as_of=3), WOUND],
    "captive": [battle("Cove", 22, as_of=3), do("capture", officer="Reed", captor="Larks", battle="Cove")],
    "absent": [do("absent", officer="Reed", games=1, reason="ashore", as_of=3)],
}


@pytest.mark.parametrize("status", MISHAPS)
def test_a_man_who_earned_xp_is_not_taken_out_of_the_game_unasked(club, status):
    club.apply([battle("Reef", 28), XP])
    *first, last = MISHAPS[status]
    (blocked,) = refusal(club, *first, last).preview.causes
    assert (blocked.entry, blocked.keepable, "See entry 5" in blocked.reason) == (4, True, True)
    club.apply([*first, last | {"also": [{"entry": 4, "keep": True}]}])
    assert (officer(club, "Reed").status, officer(club, "Reed").xp) == (status, 21)


def test_he_still_has_the_game_to_miss_and_serves_it_in_the_next(club):
    club.apply([battle("Reef", 28), XP])
    club.apply([MISHAPS["wounded"][0], WOUND | {"keep_all": True}])
    club.record(do("undo", entry=5))
    assert officer(club, "Reed").misses == 1
    club.record(battle("Bay", 30))
    assert officer(club, "Reed").misses == 0


@pytest.mark.parametrize(
    "also", [{"entry": 5, "with": []}, {"entry": 4, "with": [battle("Reef", 28, benched=["Reed"])]}]
)
def test_if_the_referee_says_that_he_did_not_play_he_has_served_it(club, also):
    club.apply([battle("Reef", 28), XP])
    club.apply([MISHAPS["wounded"][0], WOUND | {"also": [also]}])
    assert officer(club, "Reed").misses == 0


def test_a_surgeon_who_treated_a_man_was_there(club):
    club.apply(
        [battle("Reef", 28, out=["Reed"]), WOUND | {"battle": "Reef", "dice": {"injury": 1, "surgeon": 6}}]
    )
    away = do("absent", officer="Moss", games=1, reason="ashore", as_of=3)
    assert "Moss would now miss this game" in str(refusal(club, away))


def test_a_surgeons_late_death_does_not_kill_his_patient_unasked(club):
    saved = WOUND | {"battle": "Reef", "dice": {"injury": 1, "surgeon": 6}}
    club.apply([battle("Reef", 28, out=["Reed"]), saved])
    cove, death = battle("Cove", 22, out=["Moss"], as_of=3), do("injury", officer="Moss", dice={"injury": 1})
    assert "Moss treated Reed" in str(refusal(club, cove, death))
    club.apply([cove, death | {"keep_all": True}])
    assert officer(club, "Reed").status == "dead"


def test_a_late_death_does_not_wipe_out_xp_that_was_given_if_alive(club):
    club.apply([battle("Reef", 28), XP | {"if_alive": True}])
    death = do("injury", officer="Reed", dice={"injury": 1, "surgeon": 1}, battle="Cove")
    assert [each.entry for each in refusal(club, MISHAPS["wounded"][0], death).preview.blocked] == [5]


def test_a_wound_from_another_copy_is_asked_about(club, tmp_path):
    other = other_copy(club, tmp_path, battle("Cove", 22, out=["Reed"]), WOUND)
    club.apply([battle("Reef", 28), XP])
    assert "Reed would now miss this game" in str(
        club.merge(other, dry_run=True, decide={"game-4": "both"}).questions
    )


# A figure stays with its result

RECOVERED = do("injury", officer="Joost", dice={"injury": 6}, outcome="recovered")


def test_what_was_read_for_one_result_gives_way_to_the_book_for_another(club):
    club.record(do("remember", figures={"injury.3.outcome": "wounded", "injury.3.misses": 2}))
    club.apply([battle("Reef", 10, out=["Joost"]), RECOVERED])
    told = correct(club, 6, RECOVERED | {"dice": {"injury": 3}})
    assert (officer(club, "Joost").misses, "another result" in told.preview.warnings[0]) == (2, True)


def test_it_is_asked_if_the_book_is_silent_unless_it_was_looked_up(club):
    club.apply([battle("Reef", 10, out=["Joost"]), RECOVERED])
    correct(club, 5, RECOVERED | {"dice": {"injury": 3}})
    assert [each.need for each in club.owed()] == ["outcome"]
    club.record(do("undo"))
    correct(club, 5, RECOVERED | {"dice": {"injury": 3}}, looked_up=True)
    assert club.owed() == []


def test_a_lasting_injury_stays_with_its_result(club):
    wounds = {
        f"injury.{n}.{key}": value for n in (3, 4) for key, value in (("outcome", "wounded"), ("misses", 1))
    }
    limp = do("injury", officer="Joost", dice={"injury": 3}, lasting="limp", lowers="fight")
    club.apply([do("remember", figures=wounds), battle("Reef", 10, out=["Joost"]), limp])
    correct(club, 6, limp | {"dice": {"injury": 4}})
    assert not officer(club, "Joost").injuries


def test_a_skills_name_stays_with_its_face(club):
    rolled = do("advance", officer="Reed", option="secondary", skill="Quick draw")
    club.apply([XP | {"gain": 2}, rolled | {"dice": {"advance": 4, "skill": 2}}])
    correct(club, 5, rolled | {"dice": {"advance": 4, "skill": 3}})
    assert "Quick draw" not in skills(club)[0]


def test_an_answer_read_for_a_die_that_is_then_corrected_is_put_to_the_referee(club):
    candidate = do("candidate", warband="Gulls", primary="melee", secondary="pistols")
    club.record(candidate | {"dice": {"rank": 2, "pattern": 1}})
    answer(club, rank="novice")
    with pytest.raises(Blocked, match="another result"):
        correct(club, 4, candidate | {"dice": {"rank": 5, "pattern": 1}})


# An entry keeps its day and its battle


@pytest.fixture
def fought(club):
    """Entry 5 belongs to Reef on the 10th, and entry 7 to no battle on the 18th."""
    luck = do("luck", warband="Gulls", gain=1, reason="a toast")
    club.apply([battle("Reef", 10), luck, do("turn", date="2026-01-18"), luck])
    return club


@pytest.mark.parametrize("after", [4, 6])
@pytest.mark.parametrize("way", ["late", "inserted", "moved"])
def test_no_entry_changes_its_day_or_battle_because_a_battle_is_put_before_it(fought, way, after):
    cove = battle("Cove", 15)
    if way == "late":
        fought.record(cove | {"as_of": after})
    elif way == "inserted":
        correct(fought, after, cove, insert="after")
    else:
        fought.apply([cove | {"date": "2026-01-19"}, do("move", entry=8, as_of=after, reason="sooner")])
    assert stamps(fought, 5, 7) == [(10, "Reef"), (18, None)]
    correct(fought, 7, do("luck", warband="Gulls", gain=2, reason="a toast"))
    assert stamps(fought, 7) == [(18, None)]


def test_nor_does_an_entry_that_a_merge_brings(club, tmp_path):
    club.record(battle("Reef", 10))
    other = other_copy(club, tmp_path, XP | {"date": "2026-01-18"})
    club.record(battle("Cove", 15))
    club.merge(other)
    assert stamps(club, 6) == [(18, "Reef")]


def test_nor_because_a_merge_brings_a_battle(club, tmp_path):
    club.record(battle("Reef", 10))
    other = other_copy(club, tmp_path, battle("Cove", 15))
    club.record(XP | {"date": "2026-01-18"})
    club.merge(other)
    assert stamps(club, 5) == [(18, "Reef")]


def test_an_entry_follows_its_own_battle_to_a_corrected_day_and_back_from_the_void(fought):
    correct(fought, 4, battle("Reef", 12))
    assert stamps(fought, 5) == [(12, "Reef")]
    fought.record(do("undo", entry=4))
    assert stamps(fought, 5) == [(12, None)]
    fought.record(do("undo", entry=9))
    assert stamps(fought, 5) == [(12, "Reef")]


def test_in_the_demo_a_game_on_the_fifteenth_leaves_the_eighteenth_alone(campaign):
    campaign.apply(demo_commands())
    before = stamps(campaign, 36, 37, 38)
    game = do("battle", name="Cove", warbands=["Crimson Lark"], solo=True, date="2026-09-15")
    campaign.record(game | {"as_of": 35, "keep_all": True})
    assert stamps(campaign, 36, 37, 38) == before


# A battle's replay


def test_a_replay_shows_an_injury_that_was_rolled_after_the_turn_ended(club):
    club.apply([battle("Reef", 10, out=["Joost"]), do("turn")])
    answer(club, dice={"injury": 1})
    larks = club.stage("Reef").warbands[1]
    assert ("status", "dead") in [(each.field, each.after) for each in larks.changes]
    assert club.sheet("Larks", larks.until).officers[0].status == "dead"
    club.record(battle("Bay", 20))
    assert club.stage("Bay").warbands[1].meanwhile == ()


def test_a_replay_shows_an_advance_that_was_rolled_after_the_next_battle(club):
    club.apply([battle("Reef", 10), XP | {"gain": 2}, battle("Bay", 20)])
    answer(club, **FENCER)
    assert [each.field for each in club.stage("Reef").warbands[0].afterwards] == ["skills"]
