"""A game is recorded whenever it reaches the laptop, and stands where it was played."""

import pytest

from keelbook import Blocked, Campaign, NotAllowed, Player
from tests.commands.scenes import fight, injury
from tests.support import do, figures, found, man, officer, refusal

FOUNDING = [
    found("Us", "english", man("Cap"), man("Mate"), date="2026-03-01"),
    found("Them", "spanish", man("Foe"), man("Thug")),
]
COVE = [
    fight("Thug", name="Cove", date="2026-03-13"),
    injury("Thug", 6, outcome="recovered"),
    do("loot", warband="Us", gold=30),
]
TURN = do("turn", date="2026-03-15")
REEF = [fight("Mate", date="2026-03-20"), injury("Mate", 3, outcome="wounded", misses=1)]
POINTS = [None, "turn:1", "turn:2", "before:Cove", "battle:Cove", "before:Reef", "2026-03-13", "2026-03-19"]


def late(commands, as_of):
    return [command | {"as_of": as_of} for command in commands]


def without_numbers(sheet):
    return {key: value for key, value in figures(sheet).items() if key not in ("entry", "when")}


def everywhere(campaign):
    return [without_numbers(campaign.sheet(warband, at)) for warband in ("Us", "Them") for at in POINTS]


def gold_lines(campaign):
    return [(line.entry, line.change) for line in campaign.why("Us", "gold").lines if line.entry > 2]


@pytest.fixture
def forgetful(campaign):
    """Cove is not recorded. Entry 3 ends the turn, 4 is Reef, and in 5 Mate is wounded."""
    campaign.apply([*FOUNDING, TURN, *REEF])
    return campaign


@pytest.fixture
def in_order(tmp_path):
    with Campaign.create(tmp_path / "in-order.keelbook", [*FOUNDING, *COVE, TURN, *REEF]) as typed:
        yield typed


@pytest.mark.parametrize("as_of", ["turn:1", 2, "2", "2026-03-13", "13.03.2026", "ход:1"])
def test_a_late_battle_gives_the_campaign_that_typing_it_on_the_day_would_have(forgetful, in_order, as_of):
    receipts = forgetful.apply(late(COVE, as_of))
    assert [receipt.entry for receipt in receipts] == [6, 7, 8]
    assert everywhere(forgetful) == everywhere(in_order)
    assert everywhere(Campaign(forgetful.path)) == everywhere(in_order)
    assert officer(forgetful, "Mate").status == "wounded"


def test_the_aftermath_follows_its_late_battle_without_being_told_where(forgetful, in_order):
    battle, roll, loot = COVE
    forgetful.apply([battle | {"as_of": "turn:1"}, roll])
    forgetful.record(loot | {"battle": "Cove"})
    assert everywhere(forgetful) == everywhere(in_order)


@pytest.mark.parametrize("by_id", [True, False])
def test_an_answer_joins_the_late_entry_that_asked_and_clears_the_waiver(forgetful, in_order, by_id):
    battle, roll, loot = COVE
    forgetful.apply([battle | {"as_of": "turn:1"}, loot | {"battle": "Cove", "keep_all": True}])
    assert [entry.entry for entry in forgetful.log() if entry.irregular] == [4]
    (question,) = forgetful.owed()
    forgetful.record(roll | {"do": "answer", "question": question.id} if by_id else roll)
    assert everywhere(forgetful) == everywhere(in_order)
    assert not any(entry.irregular for entry in forgetful.log())


def test_the_views_as_known_do_not_change(forgetful):
    points = [1, 2, 3, 4, 5, "turn:1", "before:Reef", "2026-03-14"]
    before = [forgetful.sheet("Us", at, as_known=True) for at in points]
    forgetful.apply(late(COVE, "turn:1"))
    assert [forgetful.sheet("Us", at, as_known=True) for at in points] == before


def test_as_a_point_its_number_cuts_where_it_was_recorded(forgetful):
    forgetful.apply(late(COVE, "turn:1"))
    assert officer(forgetful, "Mate", at=6).status == "wounded"
    assert forgetful.sheet("Us", 3).gold == forgetful.sheet("Us", 2).gold + 30
    assert [entry.entry for entry in forgetful.log(at="turn:1")] == [1, 2, 3, 6, 7, 8]


def test_it_is_judged_as_things_stood_then(campaign):
    campaign.apply([*FOUNDING, TURN, fight("Cap", date="2026-03-20"), injury("Cap", 1)])
    cove = fight("Cap", name="Cove", date="2026-03-13")
    assert "Cap died" in str(refusal(campaign, cove | {"as_of": "end"}))
    assert 'as_of "2026-03-13"' in str(refusal(campaign, do("xp", officer="Cap", gain=1, date="2026-03-13")))
    campaign.apply([cove, injury("Cap", 6, outcome="recovered")])
    assert officer(campaign, "Cap", at="battle:Cove").status == "fit"
    assert officer(campaign, "Cap").status == "dead"


def test_an_early_date_on_another_entry_is_accepted_with_the_place_to_use(forgetful):
    gold = forgetful.sheet("Us").gold
    receipt = forgetful.record(do("loot", warband="Us", gold=5, date="2026-03-13"))
    assert (receipt.belongs.as_of, receipt.belongs.turn) == ("2026-03-13", 1)
    assert "it can be moved there" in receipt.lines[-1]
    assert forgetful.sheet("Us", "turn:1").gold == gold
    forgetful.record(do("move", entry=receipt.entry, as_of=receipt.belongs.as_of, reason="played first"))
    assert forgetful.sheet("Us", "turn:1").gold == gold + 5


def test_the_advice_works_where_the_founding_was_typed_without_a_date(campaign):
    campaign.apply([found("Us", "english", man("Cap"), man("Mate")), FOUNDING[1], *REEF])
    cove = fight(name="Cove", date="2026-03-13")
    campaign.record(cove | {"as_of": campaign.record(cove, dry_run=True).belongs.as_of})
    assert officer(campaign, "Mate").status == "wounded"


def test_another_warbands_later_battle_brings_no_warning(forgetful):
    forgetful.record(found("Others", "dutch", man("Piet"), date="2026-03-02"))
    assert forgetful.record(do("loot", warband="Others", gold=1, date="2026-03-03")).belongs is None


def test_entries_given_one_place_keep_their_order_and_take_the_day_before_it(forgetful):
    for gold in (1, 2, 3):
        forgetful.record(do("adjust", warband="Us", gold=gold, reason="found", as_of="before:Reef"))
    assert gold_lines(forgetful) == [(6, 1), (7, 2), (8, 3)]
    assert {str(entry.day) for entry in forgetful.log()[5:]} == {"2026-03-15"}


@pytest.fixture
def one_game_known(campaign):
    """Entry 3 is Key, the only game of turn 1 that is recorded."""
    campaign.apply([*FOUNDING, fight(name="Key", date="2026-03-05"), do("turn"), *REEF])
    return campaign


def loot_by_battle(campaign):
    return [(line.battle, line.change) for line in campaign.why("Us", "gold").lines if line.entry > 2]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("first", "then"),
    [("battle:Key", "battle:Key"), ("battle:Key", "после key"), ("2026-03-12", "12.03.2026")],
)
def test_entries_given_one_place_keep_their_order_although_a_late_battle_closes_it(
    one_game_known, first, then, together
):
    commands = [
        *late(COVE[:1], first),
        *late(COVE[1:], then),
        do("loot", warband="Us", gold=1, battle="Cove"),
        *late([fight(name="Bay", date="2026-03-14"), do("loot", warband="Us", gold=8)], then),
    ]
    for script in [commands] if together else [commands[:2], *([each] for each in commands[2:])]:
        one_game_known.apply(script)
    assert loot_by_battle(one_game_known) == [("Cove", 30), ("Cove", 1), ("Bay", 8)]
    assert one_game_known.lineup(then).sheets[0].gold == one_game_known.sheet("Us", "before:Reef").gold


def test_what_names_the_earlier_battle_or_another_point_still_goes_before_a_late_battle(one_game_known):
    one_game_known.apply(late(COVE, "battle:Key"))
    one_game_known.record(do("loot", warband="Us", gold=2, as_of="battle:Key", battle="Key"))
    one_game_known.record(do("loot", warband="Us", gold=3, as_of="before:Cove"))
    assert loot_by_battle(one_game_known) == [("Key", 2), ("Key", 3), ("Cove", 30)]


def test_battles_moved_to_one_place_keep_the_order_of_the_moves(one_game_known):
    for name in ("Cove", "Bay"):
        battle, _loot = one_game_known.apply([fight(name=name), do("loot", warband="Us", gold=5)])
        one_game_known.record(do("move", entry=battle.entry, as_of="battle:Key", reason="played then"))
    assert loot_by_battle(one_game_known) == [("Cove", 5), ("Bay", 5)]


def test_there_is_always_room_before_and_between_late_entries(forgetful):
    forgetful.record(fight(name="Cove", as_of="turn:1"))
    for gold in (1, 2):
        forgetful.record(do("adjust", warband="Us", gold=gold, reason="found", as_of="before:Cove"))
    for number, side in [(7, "before"), (9, "before"), (7, "after"), (7, "after")]:
        adjust = do("adjust", warband="Us", gold=5, reason="more")
        forgetful.record(do("correct", entry=number, insert=side, with_=[adjust], reason="forgotten"))
    assert [number for number, _change in gold_lines(Campaign(forgetful.path))] == [10, 9, 7, 11, 12, 8]


def test_each_late_entry_has_its_author_and_is_corrected_or_undone_alone(forgetful):
    forgetful.apply([each | {"by": by} for each, by in zip(late(COVE, "turn:1"), "ABC", strict=True)])
    assert [entry.by for entry in forgetful.log()[5:]] == ["A", "B", "C"]
    forgetful.record(do("correct", entry=8, with_=[do("loot", warband="Us", gold=35)], reason="miscounted"))
    assert gold_lines(forgetful) == [(8, 35)]
    forgetful.record(do("undo", entry=8))
    assert [entry.entry for entry in forgetful.log() if entry.void] == [8]
    assert forgetful.sheet("Us").turn == 2


def test_a_late_death_that_blocks_a_later_battle_is_refused_whole_and_names_its_line(forgetful):
    commands = [fight("Mate", name="Cove", as_of="turn:1"), injury("Mate", 1), do("turn")]
    error = refusal(forgetful, *commands)
    assert error.line == 2
    assert [(each.entry, each.follows) for each in error.preview.blocked] == [(4, None), (5, 4)]


def test_undoing_late_entries_brings_back_what_was_set_aside_for_them(forgetful):
    before = without_numbers(forgetful.sheet("Us"))
    also = [{"entry": 4, "with": [fight()]}, {"entry": 5, "with": []}]
    forgetful.apply([fight("Mate", name="Cove", as_of="turn:1"), injury("Mate", 1, also=also)])
    assert officer(forgetful, "Mate").status == "dead"
    forgetful.apply([do("undo", keep_all=True), do("undo")])
    assert without_numbers(forgetful.sheet("Us")) == before


def test_a_late_command_may_be_placed_before_the_one_above_it(forgetful):
    lose = do("luck", warband="Us", lose=3, reason="fled")
    forgetful.apply([lose | {"as_of": "before:Reef"}, lose | {"lose": 1, "as_of": 2}])
    assert [(line.entry, line.change) for line in forgetful.why("Us", "luck").lines] == [
        (1, 3),
        (7, -1),
        (6, -2),
    ]


def test_a_blocked_roll_of_the_program_comes_up_the_same_when_it_is_sent_again(forgetful, monkeypatch):
    faces = iter([1, 6])
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: next(faces))
    commands = [fight("Mate", name="Cove", as_of="turn:1"), do("injury", officer="Mate", roll=True)]
    for _attempt in range(2):
        assert [die.face for die in refusal(forgetful, *commands).preview.dice] == [1]


@pytest.mark.parametrize(
    "command",
    [
        do("turn"),
        do("undo"),
        do("dispute", entry=1, claim="no"),
        do("ruling", id="heir", reading="x", reason="y"),
    ],
)
def test_some_commands_are_never_late(forgetful, command):
    assert "never late" in str(refusal(forgetful, command | {"as_of": 2}))


@pytest.mark.parametrize("as_of", [99, "turn:9", "before:Nowhere", "soon", "", True, -1])
def test_a_place_that_is_none_is_refused(forgetful, as_of):
    refusal(forgetful, COVE[2] | {"as_of": as_of})


@pytest.mark.parametrize(
    "fields", [{"warband": "Them", "as_of": 1}, {"warband": "Us", "battle": "Reef", "as_of": 2}]
)
def test_a_name_that_came_later_is_refused_with_the_point_at_which_it_was_sought(forgetful, fields):
    said = str(refusal(forgetful, do("loot", gold=1, **fields)))
    assert "There is no" in said and f'as they stood at as_of "{fields["as_of"]}"' in said


def test_a_player_records_his_own_late_game_only_if_it_blocks_nothing(forgetful):
    player = Player("Ann", "w:1.1")
    deadly = [fight("Mate", name="Cove", as_of="turn:1"), injury("Mate", 1)]
    with pytest.raises(Blocked):
        forgetful.apply(deadly, player=player)
    for beyond in (deadly[0] | {"keep_all": True}, found("Second", "dutch", man("Piet"), as_of=0)):
        with pytest.raises(NotAllowed):
            forgetful.apply([beyond], player=player)
    forgetful.apply([each | {"by": "Ann"} for each in late(COVE, "turn:1")], player=player)
    forgetful.apply([do("undo")], player=player)
    assert gold_lines(forgetful) == []


def test_a_moved_battle_takes_its_aftermath_along_and_keeps_its_days(forgetful, in_order):
    forgetful.apply(late(COVE, "end"))
    misplaced = everywhere(forgetful)
    forgetful.record(do("move", entry=6, as_of="turn:1", reason="played first"))
    assert everywhere(Campaign(forgetful.path)) == everywhere(in_order)
    assert [str(entry.day) for entry in forgetful.log()[5:8]] == ["2026-03-13"] * 3
    forgetful.record(do("undo"))
    assert everywhere(Campaign(forgetful.path)) == misplaced


def test_an_entry_can_be_moved_to_the_end_and_keeps_the_day_of_its_old_battle(in_order):
    in_order.record(do("move", entry=5, as_of="turn:2", reason="sold later"))
    assert in_order.sheet("Us", "battle:Cove").gold == in_order.sheet("Us").gold - 30
    assert str(in_order.log()[4].day) == "2026-03-13"


@pytest.mark.parametrize(
    ("entry", "as_of", "said"),
    [(3, 1, "cannot be moved"), (4, "before:Reef", "change nothing"), (4, 1, "no warband called")],
)
def test_a_move_that_cannot_be_is_refused(forgetful, entry, as_of, said):
    assert said in str(refusal(forgetful, do("move", entry=entry, as_of=as_of, reason="why not")))


def test_late_and_moved_entries_go_through_an_archive(forgetful, tmp_path):
    forgetful.apply([*late(COVE, "before:Reef"), do("move", entry=6, as_of="turn:1", reason="earlier still")])
    forgetful.export(tmp_path / "club.jsonl", "jsonl")
    with Campaign.restore(tmp_path / "club.jsonl", tmp_path / "back.keelbook") as back:
        assert (back.checkpoint(), everywhere(back)) == (forgetful.checkpoint(), everywhere(forgetful))
