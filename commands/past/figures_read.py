"""A figure of the book stays with what it was read for: its die, its item, its rank.

When a change to the past gives an entry another row of the book, the figures that came with it are not
written there, and the row that somebody did look up is kept by a `remember` command in the same entry.
Nor does what was read for one face of a die hold for another, whether or not it was remembered.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from commands.engine.play import Played
from commands.engine.run import Lookup
from ledger.entries import COMMAND_VERSION, Step
from ledger.model.campaign import FigureRecorded
from ledger.text.language import _
from projections.book.view import key_in_words, value_in_words
from projections.replay.story import Version

READ_OFF_A_DIE = {
    "injury": ("outcome", "misses", "lasting", "lowers"),
    "generator": ("rank", "primary", "secondary"),
    "skills": ("skill", "name"),
}
"""The fields that give each such table's figures. Without them, the rule asks what the new face means."""
WITH_COLUMNS = ("injury", "items", "modifications", "ships")
"""The tables in which one look-up gives several figures."""


@frozen
class Refiled:
    steps: tuple[Step, ...]
    unread: tuple[Lookup, ...]
    """The figures that would have been used for a row that nobody looked up."""


def may_move_figures(stood: Version, played: Played) -> bool:
    """A quick test, before the entry is run again as it stood."""
    return bool(_written(stood)) or bool(stood.steps and (_written(played) or _off_a_die(played)))


def refiled(stood: Version, was: Played, now: Played, *, looked_up: bool, ask: bool) -> Refiled | None:
    """The steps of `now` as they must be stored, or None if they are right as they are.

    With `ask`, what a new face of a die means is owed. Otherwise the entry keeps the figures for itself.
    """
    unread = () if looked_up else tuple(_unread(was, now, retyped=ask))
    steps = [
        _without(step, [each for each in unread if each.step == i], ask) for i, step in enumerate(now.steps)
    ]
    silenced, wrong = {each.step for each in unread}, {each.key for each in unread}
    kept = _left_behind(stood, was, now) | {
        key: value for (step, key), value in _written(now).items() if step in silenced and key not in wrong
    }
    if kept:
        command = {"do": "remember", "figures": [{key: value} for key, value in kept.items()]}
        steps.append(
            Step(command, COMMAND_VERSION, now.events[-1].stamp.day if now.events else steps[-1].day)
        )
    return Refiled(tuple(steps), unread) if unread or kept else None


def in_words(unread: Sequence[Lookup]) -> str:
    figures = "; ".join(
        f"{key_in_words(each.key)} = {value_in_words(each.key, each.given)}" for each in unread
    )
    if any(each.remembered for each in unread):
        return _("Read for something else, so not written in the book: {figures}.", figures=figures)
    return _("Read for another result of the die: {figures}.", figures=figures)


def _unread(was: Played, now: Played, *, retyped: bool) -> Iterator[Lookup]:
    """A row counts as looked up if it was before, or if any figure given for it is new."""
    old, new = _rows(was), _rows(now)
    carried = _off_a_die(now) if retyped or _dice_held(was) != _dice_held(now) else []
    for row, figures in new.items():
        if row in old:
            continue
        table = _table(row)
        left = [each.given for key in old.keys() - new.keys() if _table(key) == table for each in old[key]]
        typed = [step.command.get(field) for step in was.steps for field in READ_OFF_A_DIE.get(table, ())]
        # Figures beside a fatal roll are for no row, or given in the hope of the serious wound above it.
        moved = any(each.given in left for each in figures) or (table == "injury" and row != "injury.2")
        if moved and all(each.given in (*left, *typed) for each in figures):
            yield from (each for each in figures if (each.step, each.key) in _written(now) or each in carried)


def _off_a_die(played: Played) -> list[Lookup]:
    """The figures that the commands give for a face of a die, where the book does not say the same."""
    given = (each for each in played.lookups if each.given not in (None, each.known))
    return [each for each in given if _table(each.key) in READ_OFF_A_DIE]


def _dice_held(played: Played) -> list[object]:
    return [(die.purpose, die.face) for question in played.answered for die in question.dice]


def _left_behind(stood: Version, was: Played, now: Played) -> dict[str, Any]:
    """What the entry wrote in rows that it is no longer about. A command that is dropped takes its own."""
    kinds, rows = {step.command["do"] for step in now.steps} - {"remember"}, _rows(now)
    if rows.keys() <= _rows(was).keys():  # It may still be about a row, and only no longer give it.
        rows |= {_row(each.key): [] for each in now.lookups}
    written = {key for _step, key in _written(now)}
    return {
        key: value
        for (step, key), value in _written(stood).items()
        if stood.steps[step].command["do"] in kinds and _row(key) not in rows and key not in written
    }


def _without(step: Step, unread: Sequence[Lookup], ask: bool) -> Step:
    if not unread:
        return step
    dropped = {"remember"} | {
        field
        for each in unread
        for field in READ_OFF_A_DIE.get(_table(each.key), ())
        if ask and (_table(each.key) in WITH_COLUMNS or step.command.get(field) == each.given)
    }
    return evolve(step, command={key: value for key, value in step.command.items() if key not in dropped})


def _written(version: Version | Played) -> dict[tuple[int, str], Any]:
    """By step and key."""
    return {
        (e.stamp.place[1], e.fact.key): e.fact.value for e in version.events if type(e.fact) is FigureRecorded
    }


def _rows(played: Played) -> dict[str, list[Lookup]]:
    """The figures that the commands give."""
    rows: dict[str, list[Lookup]] = {}
    for each in played.lookups:
        if each.given is not None and each not in rows.setdefault(_row(each.key), []):
            rows[_row(each.key)].append(each)
    return rows


def _table(key: str) -> str:
    return key.partition(".")[0]


def _row(key: str) -> str:
    return key.rpartition(".")[0] if _table(key) in WITH_COLUMNS else key
