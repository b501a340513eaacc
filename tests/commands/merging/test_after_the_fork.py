"""Copies that are corrected as well as played, merged more than once, and damaged afterwards."""

from itertools import combinations_with_replacement

import pytest

from keelbook import Campaign, salvage
from tests.commands.merging.support import asked, correct, game, gold, merge_both_ways, sheets
from tests.commands.scenes import injury
from tests.ledger.storage.test_file import SEAL, sql
from tests.support import do, officer

SHARED = [
    game("Cove", 6, "Us", "Them", out=["Thug"]),
    do("loot", warband="Us", gold=30),
    do("turn", date="2026-03-08"),
    gold(7),
    do("confirm", battle="Cove", warband="Them"),
]
"""Entries 4 to 8."""
CHANGES = {
    "move": do("move", entry=7, as_of="before:Cove", reason="earlier"),
    "insert": correct(5, do("xp", officer="Foe", gain=1), insert="after"),
    "undo": do("undo", entry=5),
    "amend": correct(7, gold(8)),
    "half": do("side", battle="Cove", winner="Us"),
    "answer": injury("Thug", 6, outcome="recovered"),
}


@pytest.fixture
def home(club, copy_of):
    club.apply(SHARED)
    return copy_of(club, "home")


def state(campaign):
    return sheets(campaign), [(each.name, each.confirmed_by) for each in campaign.battles()]


@pytest.mark.parametrize("here, there", list(combinations_with_replacement(CHANGES, 2)))
def test_a_change_in_each_copy_equals_both_made_in_one_and_play_goes_on(club, home, copy_of, here, there):
    single = copy_of(club, "single")
    club.record(CHANGES[here])
    home.record(CHANGES[there])
    for change in dict.fromkeys([here, there]):
        single.record(CHANGES[change])
    before = club.path.read_bytes(), home.path.read_bytes()
    foretold = club.merge(home.path, prefer="ours", dry_run=True)
    assert (club.path.read_bytes(), home.path.read_bytes()) == before
    merged = club.merge(home.path, prefer="ours")
    assert (merged.entries, merged.notes, merged.preview) == (
        foretold.entries,
        foretold.notes,
        foretold.preview,
    )
    assert state(club) == state(single)
    for copy, command in (club, game("Key", 20, "Us", "Dutch")), (home, gold(3, "Them", date="2026-03-21")):
        copy.record(command)
        single.record(command)
    home.merge(club.path)
    club.merge(home.path)
    assert state(club) == state(home) == state(single)


def test_an_entry_that_a_merge_settled_can_be_corrected_in_both_and_settled_again(club, home):
    start = club.sheet("Us").gold - 7
    for ours, theirs, choice in (8, 9, "theirs"), (10, 11, "ours"):
        club.record(correct(7, gold(ours)))
        home.record(correct(7, gold(theirs)))
        assert asked(club, home) == ["entry-7"]
        merge_both_ways(club, home, prefer=choice)
        assert home.sheet("Us").gold - start == {"ours": ours, "theirs": theirs}[choice]


def test_the_answer_that_a_merge_chose_can_be_corrected_in_the_other_copy(club, home):
    club.record(CHANGES["answer"])
    home.record(injury("Thug", 3, outcome="wounded", misses=1))
    merge_both_ways(club, home, prefer="theirs")
    home.record(correct(9, injury("Thug", 1)))
    merge_both_ways(club, home)
    assert officer(club, "Thug").status == "dead"


@pytest.mark.parametrize("bad, kept", [(10, 9), (11, 9), (12, 9), (13, 12), (14, 13)])
def test_salvage_keeps_a_merge_whole_or_not_at_all_and_it_can_be_merged_again(
    club, home, tmp_path, bad, kept
):
    club.record(gold(1))
    home.apply([CHANGES["half"], CHANGES["amend"]])
    states = {9: state(club)}
    assert club.merge(home.path).entry == 12
    states[12] = state(club)
    for entry in 13, 14:
        club.record(gold(entry))
        states[entry] = state(club)
    sql(club.path, f"DELETE FROM stored_events WHERE rowid = {SEAL.format(bad)} - 1")
    saved = salvage(club.path, tmp_path / "new.keelbook")
    assert (saved.entries, [each.entry for each in saved.left_out]) == (kept, list(range(kept + 1, 15)))
    with Campaign(tmp_path / "new.keelbook") as new:
        assert state(new) == states[kept]
        new.merge(home.path)
        assert state(new) == states[max(kept, 12)]
        assert new.verify(home.checkpoint()).ok
