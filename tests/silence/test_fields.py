"""No field is dropped in silence: another value changes what is stored, or is refused, or is remarked on.

The fields come from the registry, so a new one is tried at once, and fails until some move shows its use.
"""

from collections import Counter, defaultdict
from copy import deepcopy
from datetime import date
from functools import cache
from typing import Any, get_origin

import pytest
from attrs import has

from commands.engine.orders import PAST_KEYS
from commands.engine.registry import COMMANDS
from commands.past.restating import outcome
from commands.rules.recruiting.skills import STARTING_DICE
from commands.tabletop.helper import Helper
from keelbook.typed import command_fields, fields_of
from ledger.model.gear import RarityMet
from ledger.model.inputs import InputUnused
from tests.silence.test_outside_the_rules import CASES, ONLY_RESTATE
from tests.silence.trials import situations

CONDITIONS = {
    "roll": "The program rolls what is missing, which may be nothing.",
    "later": "It keeps the program from a roll, which it may not have come to.",
    "xp.if_alive": "It matters only for a dead man.",
    "xp.gain": "With if_alive a dead man gets nothing, and the entry says so.",
    "found.officers.captain": "A lone founder is the captain anyway.",
    "ship.starting": "It waives a rarity roll, which a common ship does not have.",
    "release.gear": "A prisoner who has no gear has none to get back or to lose.",
    "deal.keep_gear": "A prisoner who has no gear has none to get back or to lose.",
    "rapier.new_melee": "It says what happens at the table, and the entry cites the ruling that weighs it.",
}
"""Fields that are obeyed even where they change nothing. Each must still change something somewhere."""
ABSENT = object()


def paths(fields, prefix=()):
    for key, field in fields.items():
        yield (*prefix, key), field
        if has(field.kind):
            yield from paths(fields_of(field.kind), (*prefix, key))


def name_of(do, path, field):
    """A common field is one field, whichever command has it."""
    return path[0] if field.common or path[0] in PAST_KEYS else ".".join((do, *path))


@cache
def played_fields(do):
    if do in ONLY_RESTATE:
        return []
    found = ((name_of(do, path, field), path, field) for path, field in paths(command_fields(do)))
    return [each for each in found if each[0] not in CASES]


def values(situation, field):
    """Each means something else."""
    if field.is_flag:
        return [False, True]
    if field.key == "dice":
        return [{purpose: face} for purpose in situation.purposes for face in (1, 3)]
    if field.key in ("decline", "later"):
        return [[], *([purpose] for purpose in situation.purposes if purpose not in STARTING_DICE)]
    if field.is_object or get_origin(field.kind) or field.kind is Any:
        return []
    if field.common and field.key == "warband":  # The right one rightly changes nothing.
        return ["Zed", "Yan"]
    if field.choices:
        single = [each.value for each in field.choices[:9]]
    elif field.kind in (int, float):
        single = [1, 2, 4, 50]
    elif field.kind is date:
        single = ["2009-01-01", "2009-01-02"]
    else:
        single = {"rarity": ["common", "2+", "6+"], "distance": ["0.1", "9"]}.get(field.key)
        single = single or ["Zed", "Yan", *([] if is_free_text(situation, field) else situation.names())]
    return [*([each] for each in single), single[:2], single[1:3]] if field.many else single


def is_free_text(situation, field):
    return not field.many and situation.events(situation.move | {field.key: "Zed"}) is not None


def variants(move, path, others):
    """The move as it is, without the field, and with each other value. In a list, the last object changes."""

    def holder(command):
        for key in path[:-1]:
            command = command.get(key) or [None]
            if not isinstance(command := command[-1] if isinstance(command, list) else command, dict):
                return None
        return command

    if (part := holder(move)) is None:
        return
    own = part.get(path[-1], ABSENT)
    if isinstance(own, list) and own:  # Lists of objects get no other values, and numbered ones no shorter.
        others = [own[1:], *([own[::-1]] if path[-1] in ("options", "lists") else []), *others]
    for value in [own, *(each for each in (ABSENT, *others) if each not in (own, [own]))]:
        part = holder(changed := deepcopy(move))
        part.pop(path[-1], None)
        part |= {} if value is ABSENT else {path[-1]: value}
        yield value, changed


def is_remarked_on(key, events):
    """A purchase that finds too little on offer says so, which accounts for all its terms."""
    return any(
        (type(fact) is InputUnused and fact.input == key)
        or (type(fact) is RarityMet and (not fact.offered or key == "count"))
        for fact in (event.fact for event in events)
    )


def attempts(situation, field):
    """The moves to vary. With the dice rolled, a procedure gets to its end, where it drops what it held."""
    rolled = situation.move | {"roll": True}
    if field.key in ("decline", "later"):
        return [{key: value for key, value in rolled.items() if key != "dice"}]
    if field.key == "remember":  # With a figure that no book has yet.
        numbers = [key for key, each in fields_of(COMMANDS[rolled["do"]]).items() if each.is_number]
        return [situation.move | {key: 47} for key in numbers if key in situation.move]
    return [situation.move, *([rolled] if situation.purposes and not field.common else [])]


@cache
def findings():
    """The names of the fields that made a difference, and by name the moves in which one made none."""
    used, dropped = set(), defaultdict(list)
    tried = Counter()
    for situation in situations():
        for name, path, field in played_fields(do := situation.move["do"]):
            tried[do, name] += 1
            if field.common and name != "decline" and tried[do, name] > 2:
                continue
            for move in attempts(situation, field):
                given, without, refused = [], None, False
                for value, changed in variants(move, path, values(situation, field)):
                    if (events := situation.events(changed)) is None:
                        refused |= value is not ABSENT or not field.required
                    elif value is ABSENT:
                        without = outcome(events)
                    elif not is_remarked_on(field.key, events):
                        given.append(outcome(events))
                alike = all(each == given[0] for each in given)
                if len(given) > 1 and alike and not (refused and path[-1] in move and field.required):
                    dropped[name].append(move)
                elif given and (not alike or refused or without not in (None, given[0])):
                    used.add(name)
    return used, dropped


def describes_the_table(name):
    """A helper weighs all that it is told of a fight, although much of it does not change the answer."""
    return issubclass(COMMANDS.get(name.partition(".")[0], object), Helper)


def test_a_field_that_makes_no_difference_is_refused_or_remarked_on():
    _used, dropped = findings()
    silent = {
        name: moves[0]
        for name, moves in dropped.items()
        if name not in CONDITIONS and not describes_the_table(name)
    }
    assert silent == {}, "Use the field, refuse it, or report it with leave_unused."


def test_every_field_makes_a_difference_somewhere():
    used, _dropped = findings()
    every = {name for do in COMMANDS for name, _path, _field in played_fields(do)}
    assert sorted(every - used) == [], "Add a move that uses it to tests/silence/scenes.py."


@pytest.mark.parametrize("name", CONDITIONS)
def test_no_field_is_excused_without_need(name):
    assert name in findings()[1]
