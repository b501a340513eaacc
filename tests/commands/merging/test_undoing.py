"""A merge is undone whole, and strikes out nothing in the other copy unasked."""

import pytest

from keelbook import Refused
from tests.commands.merging.support import asked, correct, game, gold, merge_both_ways, sheets
from tests.support import do, refusal

LOOT = do("loot", warband="Us", gold=30)


def state(campaign):
    return sheets(campaign), [each.name for each in campaign.battles()]


@pytest.fixture
def apart(club, copy_of):
    """Twins, namesakes, a correction and a move."""
    club.apply([gold(10, date="2026-03-02"), do("turn"), gold(20)])
    home = copy_of(club, "home")
    club.apply([game("Cove", 13, "Us", "Them"), LOOT, game("Reef", 20, "Us", "Dutch"), do("turn")])
    home.apply([game("Reef", 6, "Them", "Dutch"), game("The cove", 13, "Us", "Them", out=["Thug"])])
    home.apply([LOOT | {"gold": 35}, do("turn"), correct(4, gold(11))])
    home.record(do("move", entry=6, as_of="turn:1", reason="earlier"))
    return club, home


@pytest.mark.parametrize("choice", ["ours", "theirs", "both"])
def test_a_plain_undo_takes_back_the_merge_in_one_entry_and_the_next_goes_on_before_it(apart, choice):
    club, home = apart
    before, first_turn = state(club), sheets(club, "turn:1")
    closing = club.merge(home.path, prefer=[choice, "keep"]).entry
    assert state(club) != before
    receipt = club.record(do("undo"))
    assert receipt.entry == closing + 1 and f"Undoes the merge #{closing}" in receipt.lines[0]
    assert (state(club), sheets(club, "turn:1")) == (before, first_turn)
    assert all(entry.lines and club.card(entry.entry) for entry in club.log())
    assert club.audit().authors and club.verify(home.checkpoint()).ok
    assert "was undone" in refusal(club, do("undo", entry=closing)).message
    assert club.record(do("undo")).lines[0] == "Undoes #10."


def test_the_same_file_can_be_merged_again_and_answered_otherwise(apart, copy_of):
    club, home = apart
    at_once = copy_of(club, "at-once")
    at_once.merge(home.path, prefer="theirs")
    for choice in "ours", "ours":
        assert asked(club, home) == ["game-7"]
        club.merge(home.path, prefer=choice)
        club.record(do("undo"))
    merge_both_ways(club, home, prefer="theirs")
    assert (state(club), sheets(club, "turn:1")) == (state(at_once), sheets(at_once, "turn:1"))


def test_undoing_the_undo_puts_the_merge_back(apart):
    club, home = apart
    club.merge(home.path, prefer="theirs")
    merged = state(club)
    club.record(do("undo", entry=club.record(do("undo")).entry))
    merge_both_ways(club, home)
    assert state(club) == merged


@pytest.mark.parametrize("seen", [True, False])
@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_the_other_copy_is_asked_before_its_own_entries_are_struck_out(apart, seen, choice):
    club, home = apart
    before = state(club)
    closing = club.merge(home.path, prefer="ours").entry
    merged = state(club)
    if seen:
        home.merge(club.path)
    club.record(do("undo", entry=closing))
    question, *_more = home.merge(club.path, dry_run=True).questions
    assert question.id.startswith("undone-") and any("Reef" in line for line in question.ours)
    merge_both_ways(home, club, decide={question.id: choice}, prefer="theirs")
    assert state(home) == (merged if choice == "ours" else before)


def test_a_copy_that_only_had_the_entries_through_that_merge_follows_the_undo(club, home, copy_of):
    before = state(club)
    home.record(gold(5))
    club.merge(home.path)
    shed = copy_of(club, "shed")
    club.record(do("undo"))
    shed.record(gold(1, "Them"))
    club.merge(shed.path)
    merge_both_ways(shed, club)
    assert sheets(shed)["Us"] == before[0]["Us"]


@pytest.mark.parametrize("first", ["ours", "theirs"])
@pytest.mark.parametrize("second", ["ours", "theirs"])
@pytest.mark.parametrize("own", [True, False])
def test_a_thing_with_an_origin_outside_the_undone_merge_counts_once(club, home, copy_of, first, second, own):
    shed, start = copy_of(club, "shed"), club.sheet("Us").gold
    for copy in [home, shed, *[club] * own]:
        copy.record(gold(5, by=copy.path.stem))
    closing = club.merge(home.path, prefer=first).entry
    club.merge(shed.path, prefer=second)
    club.record(do("undo", entry=closing))
    assert club.sheet("Us").gold == start + 5
    merge_both_ways(club, home, prefer="ours")
    assert club.sheet("Us").gold == start + 5


def test_what_was_typed_since_for_a_merged_game_blocks_the_undo(club, home):
    home.record(game("Cove", 13, "Us", "Them"))
    closing = club.merge(home.path).entry
    club.record(LOOT | {"battle": "Cove"})
    error = refusal(club, do("undo", entry=closing))
    assert isinstance(error, Refused) and [each.entry for each in error.preview.blocked] == [closing + 1]


@pytest.mark.parametrize("change, won", [(correct(4, gold(9)), 9), (do("undo", entry=4), 0)])
def test_what_a_person_said_of_an_entry_holds_when_it_is_merged_again(club, home, change, won):
    start = club.sheet("Us").gold
    home.apply([gold(5), gold(1, "Them")])
    closing = club.merge(home.path).entry
    club.record(change)
    club.record(do("undo", entry=closing))
    assert club.sheet("Us").gold == start
    merge_both_ways(club, home)
    assert club.sheet("Us").gold == start + won


def test_a_letter_that_was_taken_and_undone_can_be_taken_again(club, home):
    start, purse = club.checkpoint(), club.sheet("Us").gold
    home.record(gold(5))
    letter = home.letter(start, "Us")
    club.take_letters(letter)
    club.record(do("undo"))
    assert club.sheet("Us").gold == purse
    club.take_letters(letter)
    assert club.sheet("Us").gold == purse + 5 and not club.take_letters(letter).entries


def test_a_merge_that_brought_an_undo_is_undone_and_asks_again(club, home):
    home.record(gold(5))
    before = state(home)
    club.merge(home.path)
    club.record(do("undo"))
    home.merge(club.path, prefer="theirs")
    assert state(home) != before
    home.record(do("undo"))
    assert state(home) == before
    assert [each.partition("-")[0] for each in asked(home, club)] == ["undone"]
    merge_both_ways(home, club, prefer="ours")
    assert state(club) == before


def test_an_entry_that_was_void_before_the_merge_is_so_after_its_undo(club, home):
    for copy in club, home:
        copy.record(gold(5, by=copy.path.stem))
    home.merge(club.path, prefer="ours")
    club.record(do("undo"))
    before = state(club)
    club.merge(home.path)
    assert state(club) != before
    club.record(do("undo"))
    assert state(club) == before


def test_an_undo_that_was_itself_undone_and_merged_again_still_asks_the_typist(club, home, copy_of):
    shed = copy_of(club, "shed")
    home.record(gold(5))
    shed.merge(home.path)
    shed.record(do("undo"))
    club.merge(shed.path)
    club.record(do("undo"))
    club.merge(home.path)
    assert [each.partition("-")[0] for each in asked(club, shed)] == ["undone"]
    club.merge(shed.path, prefer="theirs")
    before = state(home)
    home.merge(club.path, prefer="ours")
    assert state(home) == before
