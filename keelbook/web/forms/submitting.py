"""The one way from a form to the campaign. `fields.html` and `late.html` show what comes of it, in that form.

It asks where an entry of an earlier day belongs, and shows the referee what it changes. If a player's entry
is blocked, he gets a link that opens the form filled in.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date

from attrs import frozen
from flask import g, request
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict

from commands.engine.orders import Restating
from commands.engine.registry import COMMANDS
from keelbook import Blocked, EarlierPlace, KeelbookError, Preview, Refused, Roll, Stale, WhoIsWho
from keelbook.web.context import club, is_referee, player, sheets
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import PREVIEWS, Command, text
from keelbook.web.forms.reviewing import Review, review, under_review
from keelbook.web.forms.sending import Then, complete, preview, save, was_previewed
from keelbook.web.forms.showing import draft_address
from ledger.model.dice import Thrower
from ledger.text.language import _
from ledger.text.spelling import fold, read_day

AT_THE_END = "end"
Faces = Callable[[Sequence[Roll]], Mapping[str, str]]
"""Gives the inputs that say what the program rolled, in place of those that asked it to."""


@frozen
class Handover:
    """Why a player's entry is blocked, and where the referee can take it over."""

    preview: Preview
    address: str


def submit(
    commands: Sequence[Command] | Callable[[], Sequence[Command]],
    *,
    warbands: Sequence[str] | None = (),
    then: Then = None,
    check: Callable[[], None] | None = None,
    ask_first: bool = False,
    faces: Faces = lambda rolled: {},
) -> Response | None:
    """Records the commands, all or none, and redirects to `then` or this page. None shows the form again.

    The form is stale if one of `warbands` has changed since it was shown; with None, if anything has.
    `check` may refuse it too, and no other phone writes between that and the save.
    A button whose action is "preview" records nothing. Nor is anything recorded under a preview of other
    values or of another outcome; with `ask_first`, nor without a preview.
    A form with dice gives a function that reads its commands, to be called again once `faces` are put in.
    """
    read = commands if callable(commands) else lambda: commands
    try:
        placed = _placed(read())
        if is_referee() and (under_review() or _worth_a_look(placed)):
            seen = g.review = _reviewed(placed)
            if check:
                check()
            if text("action") in PREVIEWS or not (seen.ready and was_previewed(seen.commands)):
                return None
            done = save(seen.commands, None, then, check)
        elif text("action") in PREVIEWS or ((ask_first or text("previewed")) and not was_previewed(placed)):
            if preview(placed, instead=text("action") not in PREVIEWS) is not None:
                return None
            done = None
        else:
            done = save(placed, warbands, then, check)
            if not done and text("previewed") and isinstance(g.problem.error, Stale):
                preview(placed, instead=True)
        if not done and isinstance(error := g.problem.error, Blocked | WhoIsWho):
            _write_in_dice(error, faces)
            if is_referee():
                del g.problem
                g.review = review(_placed(read()))
            elif isinstance(error, Blocked):
                refuse(Refused(_("It would undo what was played later, so the referee has to record it.")))
                g.handover = Handover(error.preview, request.host_url.rstrip("/") + draft_address())
    except KeelbookError as error:
        refuse(error)
        return None
    return done


def _placed(commands: Sequence[Command]) -> Sequence[Command]:
    """With the place that was chosen. If one is to be chosen, the form comes back with the question."""
    if "earlier" not in g:  # A page that shows an earlier day has found the place already.
        g.earlier = g.asks_place = _earlier_place(commands)
    if not g.earlier or text("place") == AT_THE_END:
        return commands
    if text("place") != g.earlier.as_of:
        raise Refused(_("More has been recorded since that day. Choose where it belongs, and send it again."))
    return [command | {"as_of": g.earlier.as_of} for command in commands]


def _earlier_place(commands: Sequence[Command]) -> EarlierPlace | None:
    """Only a day or a battle can date an entry before today."""
    if not commands or any("as_of" in each or not COMMANDS[each["do"]].may_be_late for each in commands):
        return None
    if not any(each.keys() & {"date", "battle", "question"} for each in commands):
        return None
    try:
        receipts = club().apply(complete(commands), dry_run=True, player=player())
    except KeelbookError:  # It may be refused only for what has happened since.
        day = read_day(str(commands[0].get("date", ""))) or date.today()
        named = [
            sheet.id for sheet in sheets() if fold(sheet.warband) == fold(commands[0].get("warband", ""))
        ]
        return club().played_earlier(day, named or None)
    return next((receipt.belongs for receipt in receipts if receipt.belongs), None)


def _worth_a_look(commands: Sequence[Command]) -> bool:
    """A late entry is previewed, and so is a correction that looks like a slip."""
    if any("as_of" in command for command in commands):
        return True
    if any(issubclass(COMMANDS[command["do"]], Restating) for command in commands):
        with suppress(KeelbookError):
            receipts = club().apply(complete(commands), dry_run=True)
            return any(receipt.preview and receipt.preview.warnings for receipt in receipts)
    return False


def _reviewed(commands: Sequence[Command]) -> Review:
    """A preview rolls nothing, so it may refuse or block what would pass. Then only the save can tell."""
    seen = review(commands)
    if not any(command.get("roll") for command in commands):
        return seen
    stuck = isinstance(seen.error, Refused) and commands[(seen.error.line or 1) - 1].get("roll")
    if (stuck or (seen.preview and seen.preview.blocked)) and not seen.decided:
        g.pop("problem", None)
        return Review(seen.commands, unrolled=True)
    seen.unrolled = True
    return seen


def _write_in_dice(error: Blocked | WhoIsWho, faces: Faces) -> None:
    """What the program rolled stands, so the form comes back with those faces as if they had been typed."""
    if isinstance(error, Blocked):
        g.rolled = [die for die in error.preview.dice if die.source is Thrower.APP]
        form = request.form.copy()
        for name, value in faces(g.rolled).items():
            form.setlist(name, [value] if value else [])
        request.form = ImmutableMultiDict(form)
