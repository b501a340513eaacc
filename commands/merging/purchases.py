"""A purchase, hire or payment that may have been typed in both copies.

Nothing tells one purchase typed twice from two that are alike, so both stand and the referee is told.
"""

from datetime import date

from attrs import frozen

from commands.merging.outcome import Outcome
from ledger.streams import WARBAND, kind_of
from ledger.text.language import _
from ledger.text.spelling import fold

_WARES = {
    "buy": "item",
    "sell": "item",
    "ship": "name",
    "fit": "modification",
    "sailors": "change",
    "hire": "name",
    "recruit": "name",
    "pay": "to",
}
"""Each command concerned, with the field that says what it is for."""


@frozen
class _Purchase:
    entry: int
    occasion: tuple[str, str, date]
    """The command, the warband and the day."""
    wares: str
    key: str | None


def note_repeated_purchases(outcome: Outcome) -> None:
    for one, other in _pairs(
        _purchases(outcome, outcome.ours.only), _purchases(outcome, outcome.theirs.only)
    ):
        said = _(
            "#{n} and #{other} may be the same thing, typed in both copies. "
            "Both count, so undo one after the merge if it is a double.",
            n=one,
            other=other,
        )
        ours, theirs = outcome.ours.lines(one)[0], outcome.theirs.lines(other)[0]
        outcome.notes.append(f"{said} #{one}: {ours} #{other}: {theirs}")


def _purchases(outcome: Outcome, numbers: list[int]) -> list[_Purchase]:
    found = []
    for number in filter(outcome.stands, numbers):
        version = outcome.version(number)
        command = version.steps[0].command
        own = next((each for each in version.events if kind_of(each.originator_id) == WARBAND), None)
        if own and (field := _WARES.get(command["do"])):
            occasion = command["do"], own.originator_id, own.stamp.day
            key = outcome.copies.holder(number).record(number).step.command.get("key")
            found.append(_Purchase(number, occasion, fold(str(command.get(field))), key))
    return found


def _pairs(ours: list[_Purchase], theirs: list[_Purchase]) -> list[tuple[int, int]]:
    """Those for the same wares are paired first. The rest may be the same under another spelling.

    Entries that share a key have been put to the referee already.
    """
    keys = {each.key for each in ours if each.key} & {each.key for each in theirs}
    unpaired: dict[tuple[str, str, date], list[_Purchase]] = {}
    for one in ours:
        if one.key not in keys:
            unpaired.setdefault(one.occasion, []).append(one)
    paired: dict[int, int] = {}
    for any_wares in (False, True):
        for other in theirs:
            if other.key in keys or other.entry in paired:
                continue
            alike = unpaired.get(other.occasion, [])
            if match := next((one for one in alike if any_wares or one.wares == other.wares), None):
                alike.remove(match)
                paired[other.entry] = match.entry
    return sorted((one, other) for other, one in paired.items())
