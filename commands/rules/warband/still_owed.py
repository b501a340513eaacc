"""Questions that were open when a season ended, asked again in the next with their dice and choices.

A question is written with the old season's ids, and a list says what each of those is called.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from attrs import Factory, frozen

from commands.engine.fields import Name, Names, ask, read_as
from commands.engine.house_names import among
from commands.engine.run import PROCEDURES, Run
from ledger.errors import InvalidInput
from ledger.model.dice import Die, Purpose
from ledger.model.questions import Question
from ledger.model.warband import QuestionRaised
from ledger.streams import ITEM, OFFICER, SHIP, WARBAND, is_id, kind_of
from ledger.text.language import N_, _
from projections.warband.owed import PROMPTS

OWED = N_("The questions that the last season left open, as season writes them.")
_MUST_BE = dict.fromkeys(
    ("officer", "holder", "earned_by", "treated_by", "surgeon"), OFFICER
) | dict.fromkeys(("warband", "captor", "owner"), WARBAND)


@frozen
class Called:
    name: Name | None = None
    """None for an item that is gone, and for a ship that is only ordered."""
    warband: Name | None = None
    holder: Name | None = None
    gone: bool = False


@frozen(kw_only=True)
class OldQuestion:
    warband: Name = ask(OWED)
    procedure: Name = ask(OWED)
    subject: Name = ask(OWED)
    need: Name = ask(OWED)
    state: dict[str, Any] = Factory(dict)
    die: Purpose | None = None
    options: Names = ()
    dice: tuple[Die, ...] = ()
    declined: tuple[Purpose, ...] = ()
    called: dict[str, Called] = Factory(dict)


def _with_ids(value: Any, ids: dict[str, str]) -> Any:
    """The same JSON, with each id changed."""
    if isinstance(value, dict):
        return {key: _with_ids(each, ids) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_ids(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) else value


def ids_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from ids_in(each)
    elif isinstance(value, str) and is_id(value):
        yield value


def ask_again(run: Run, written: dict[str, Any], warband_called: Callable[[Run, str], str]) -> None:
    """No rule runs, so the question stands exactly as it did."""
    unreadable = InvalidInput(_("This is not a question as season writes it."), path=("owed",))
    try:
        old = read_as(OldQuestion, written, "owed")
        with among(lambda: run.world.campaign.house_terms):
            read_as(PROCEDURES[old.procedure], old.state, "owed")
    except KeyError:  # No such procedure, or it lacks a field that no person is ever asked for.
        raise unreadable from None
    ids: dict[str, str] = {}
    for was, called in old.called.items():
        if kind_of(was) == WARBAND and called.name:
            ids[was] = warband_called(run, called.name)
        elif found := _find(run, was, called, ids.values()):
            ids[was] = found
        else:
            raise unreadable
    named = {old.state[key]: kind for key, kind in _MUST_BE.items() if old.state.get(key)}
    fits = all(was in ids and kind_of(was) == kind for was, kind in named.items())
    if not fits or old.subject not in ids or old.need not in PROMPTS or old.state.get("battle"):
        raise unreadable
    state, options = _with_ids((old.state, old.options), ids)
    warband, subject = run.names.warband(old.warband).id, ids[old.subject]
    key = run.question_id(old.need, subject, warband)
    question = Question(
        key, old.procedure, subject, old.need, state, old.die, tuple(options), old.dice, old.declined
    )
    run.emit(warband, QuestionRaised(question))


def _find(run: Run, was: str, called: Called, taken: Collection[str]) -> str | None:
    kind, world = kind_of(was), run.world
    if not called.warband:
        return run.names.mint(kind, called.name or "") if kind in (SHIP, ITEM) else None
    owner = run.names.warband(called.warband)
    if kind == OFFICER:
        alike = [
            man.id
            for man in world.roster(owner.id)
            if Called(man.name, owner.name, None, bool(man.gone)) == called
        ]
    elif kind == SHIP:
        alike = [ship.id for ship in owner.ships.values() if ship.name == called.name]
    else:
        alike = [
            item.id
            for item in owner.items.values()
            if (item.name, item.holder and world.name(item.holder)) == (called.name, called.holder)
        ]
    return next((each for each in alike if each not in taken), None)
