"""The fields that no rule reads: those that only the log shows, and those that change the past."""

import pytest

from commands.engine.registry import COMMANDS
from keelbook import Campaign, KeelbookError
from keelbook.typed import command_fields, fields_of
from projections.record.waiting import declined_entries
from tests.commands.scenes import fight, injury
from tests.support import do, figures, found, man

ONLY_RESTATE = ("correct", "move", "undo")


def founding(*names, gold=200):
    return found("Us", "english", *map(man, names), gold=gold)


SEASON = [
    founding("Cap", "Mate"),
    found("Them", "spanish", man("Foe")),
    do("loot", warband="Us", gold=30),
    do("adjust", warband="Us", gold=-100, reason="dues"),
    fight("Foe"),
    injury("Foe", 5, outcome="recovered", remember=True),
    do("xp", officer="Mate", gain=2),
]
LOOT = do("loot", warband="Us", gold=35)
CORRECT = do("correct", entry=3, with_=[LOOT], reason="misread")
POORER = CORRECT | {"entry": 1, "with": [founding("Cap", "Mate", gold=120)]}
RENAMED = CORRECT | {"entry": 1, "with": [founding("Ann", "Bo")]}
OTHER_FACE = CORRECT | {"entry": 6, "with": [injury("Foe", 6, outcome="recovered", remember=True)]}
MOVE = do("move", entry=7, as_of=2, reason="played earlier")
DECLINE = do("decline", letter=["a" * 64], sender="Us", reason="not played")
UNDO = do("undo", entry=4)
RULING = do("ruling", id="luck-floor", reading="debt", reason="agreed")


def also(**fields):
    return {"also": [{"entry": 4, **fields}]}


def who(*pairs):
    return {"who": [{"was": was, "now": now} for was, now in pairs]}


CASES = {
    "by": (LOOT, {"by": "Ann"}),
    "key": (LOOT | {"key": "first"}, {"key": "second"}),
    "note": (LOOT, {"note": "from the wreck"}),
    "adjust.makes_up_for": (do("adjust", warband="Us", gold=5, reason="a slip"), {"makes_up_for": 3}),
    "luck.makes_up_for": (do("luck", warband="Us", gain=1, reason="a slip"), {"makes_up_for": 3}),
    "decline.letter": (DECLINE, {"letter": ["b" * 64]}),
    "decline.sender": (DECLINE, {"sender": "Them"}),
    "as_of": (LOOT, {"as_of": 2}),
    "keep_all": (POORER, {"keep_all": True}),
    "also": (POORER, also(keep=True)),
    "also.entry": (POORER | also(keep=True), also(entry=7, keep=True)),
    "also.keep": (POORER | also(), also(keep=True)),
    "also.with": (POORER | also(keep=True), also(**{"with": []})),
    "who": (RENAMED, who(("Cap", "Ann"), ("Mate", "Bo"))),
    "who.was": (RENAMED | who(("Cap", "Ann"), ("Mate", "Bo")), who(("Mate", "Ann"), ("Cap", "Bo"))),
    "who.now": (RENAMED | who(("Cap", "Ann"), ("Mate", "Bo")), who(("Cap", "Bo"), ("Mate", "Ann"))),
    "ruling.since": (RULING, {"since": 3}),
    "correct.entry": (CORRECT, {"entry": 7}),
    "correct.with": (CORRECT, {"with": []}),
    "correct.reason": (CORRECT, {"reason": "misheard"}),
    "correct.insert": (CORRECT, {"insert": "after"}),
    "correct.looked_up": (OTHER_FACE, {"looked_up": True}),
    "move.entry": (MOVE, {"entry": 4}),
    "move.reason": (MOVE, {"reason": "typed late"}),
    "undo.entry": (UNDO, {"entry": 7}),
    "undo.reason": (UNDO, {"reason": "typed twice"}),
}
"""By field: a command, and a change to that field of it."""


def seen_after(command, path):
    """What a reader can tell afterwards, or None if the command is refused."""
    with Campaign.create(path, SEASON) as club:
        try:
            receipt = club.record(command)
        except KeelbookError:
            return None
        log = club.log()
        with club._connection.history() as history:
            declined = declined_entries(history.story, 0)
        return (
            declined,
            receipt.lines,
            receipt.preview and receipt.preview.warnings,
            [(entry.by, entry.day, entry.lines, entry.remarks) for entry in log],
            [figures(club.sheet(name, at)) for name in club.warbands() for at in (4, None)],
            [entry.entry for entry in club.compensations(3)],
            club.entry_with_key("first"),
            club.book().figures,
        )


def makes_a_difference(command, change, folder):
    before, after = (
        seen_after(command, folder / "a.keelbook"),
        seen_after(command | change, folder / "b.keelbook"),
    )
    return before != after


@pytest.mark.parametrize("name", CASES)
def test_the_field_changes_what_a_reader_sees(name, tmp_path):
    assert makes_a_difference(*CASES[name], tmp_path)


def test_every_field_of_a_command_that_only_restates_has_a_case():
    own = {f"{do}.{key}" for do in ONLY_RESTATE for key in fields_of(COMMANDS[do])}
    assert own - CASES.keys() == {"move.as_of"}, "A move takes its place as a late entry does."


COMMON = {
    "by": "Ann",
    "note": "agreed",
    "date": "2020-01-01",
    "battle": "Reef",
    "warband": "Them",
    "key": "first",
    "remember": True,
    "override": "as played",
}


@pytest.mark.parametrize("command", [CORRECT, MOVE, UNDO], ids=ONLY_RESTATE)
def test_a_change_to_the_past_drops_no_common_field(command, tmp_path_factory):
    common = [key for key, field in command_fields(command["do"]).items() if field.common]
    plain = seen_after(command, tmp_path_factory.mktemp("plain") / "club.keelbook")
    results = {
        key: seen_after(command | {key: COMMON[key]}, tmp_path_factory.mktemp(key) / "club.keelbook")
        for key in common
    }
    assert [key for key, seen in results.items() if seen == plain] == []
