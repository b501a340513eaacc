"""The form of a second half: what it showed of the record, and what the player made of that."""

from werkzeug.datastructures import MultiDict

from commands.slip.joining import Difference, changes
from keelbook.web.forms import form_inputs, number, submission, text
from keelbook.web.forms.commands import digest
from keelbook.web.slip.reading import NOBODY, input_of, slip_sent
from projections.battle.account import Account
from projections.battle.slip_line import Cell, Holds, Line, Slip
from projections.battle.slip_lines import DRAW, LINES
from projections.battle.slips import LINE, subjects

STANDS, DISPUTED = "stands", "disputed"
SHOWN_AT = "shown"
"""The input that holds the campaign's last entry when the form was drawn. A slip carried over has none."""


def shown_at() -> int | None:
    return entry if isinstance(entry := number(SHOWN_AT), int) and entry > 0 else None


def choice_input(difference: Difference) -> str:
    """A choice holds only for the very figures that were shown with it."""
    shown = difference.subject, difference.recorded, difference.typed, difference.entry
    return f"differs.{digest(*shown)[:12]}"


def choice_for(difference: Difference) -> str | None:
    return choice if (choice := text(choice_input(difference))) in (STANDS, DISPUTED) else None


def _starts_from_the_record(line: Line) -> bool:
    """Numbers and dice start blank, with the record written beside them."""
    return not (line.part_of or line.is_die or line.holds is Holds.NUMBER)


def _was_in_sight(cell: Cell) -> bool:
    """A box that is not ticked is not sent. Any other input is, unless it was hidden."""
    return (
        LINE[cell[-1]].holds in (Holds.TICK, Holds.RESULT, Holds.SURRENDER)
        or input_of(*cell) in form_inputs()
    )


def changed_on_the_form(account: Account) -> Slip:
    shown = {
        cell: values
        for cell, values in account.shown.items()
        if _starts_from_the_record(LINE[cell[-1]]) and _was_in_sight(cell)
    }
    return changes(shown, slip_sent(account.lineup.sheets))


def bring_up_to_date(account: Account, changed: Slip) -> None:
    """Before the form is shown again. Where it was left untouched, it takes what the record now says."""
    form = submission().amend()
    for line in filter(_starts_from_the_record, LINES):
        for subject in subjects(line.about, account.lineup.sheets):
            if (cell := (*subject, line.key)) not in changed:
                _fill(form, line, cell, account)
    form.poplist("place")


def _fill(form: "MultiDict[str, str]", line: Line, cell: Cell, account: Account) -> None:
    name, values = input_of(*cell), account.of(*cell)
    match line.holds:
        case Holds.RESULT:
            form.setlist(name, account.battle.named_winners)
            _tick(form, "draw", "on", DRAW in values)
        case Holds.TICK:
            _tick(form, name, "on", bool(values))
        case Holds.STAKE:
            form[name], form["held"] = values or ("", "prisoner")
        case Holds.SURRENDER:
            for by, to in (cell[:2], cell[1::-1]):
                given = [each for each in values if each.by == by]
                _tick(form, f"{by}.surrender", to, bool(given))
                _tick(form, f"{by}.compensated.{to}", "on", any(each.compensated for each in given))
        case _:
            form[name] = values[0] if values else NOBODY if line.holds is Holds.WARBAND else ""


def _tick(form: "MultiDict[str, str]", name: str, value: str, ticked: bool) -> None:
    if values := [*(each for each in form.poplist(name) if each != value), *[value] * ticked]:
        form.setlist(name, values)
