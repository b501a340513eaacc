"""The one way from a form to the campaign. `fields.html` and `review.html` show what comes of it.

It puts a rehearsal's doubts to the reader, and shows the referee what a late entry changes. If a player's
entry is blocked, it is left for the referee.
"""

from collections.abc import Callable, Mapping, Sequence

from flask import url_for
from werkzeug import Response

from keelbook import (
    Blocked,
    Caution,
    EarlierPlace,
    KeelbookError,
    OddChange,
    Refused,
    Rehearsal,
    SameGame,
    Stale,
    WhereItBelongs,
    WhoIsWho,
)
from keelbook.web.context import is_referee, own_sheet
from keelbook.web.forms.commands import Command
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import PREVIEWS, text, ticked
from keelbook.web.forms.review import Review
from keelbook.web.forms.reviewing import preview, review, under_review
from keelbook.web.forms.sending import Then, complete, rehearsed, save, was_previewed
from keelbook.web.forms.submission import submission
from ledger.model.dice import Thrower
from ledger.text.language import _
from projections.record.log import Roll
from projections.replay.points import THE_END

Faces = Callable[[Sequence[Roll]], Mapping[str, str]]
"""Gives the inputs that say what the program rolled, in place of those that asked it to."""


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
    values or of another outcome; with `ask_first`, or a rehearsal's caution, nor without a preview.
    A form with dice gives a function that reads its commands, to be called again once `faces` are put in.
    """
    state = submission()
    read = commands if callable(commands) else lambda: commands
    try:
        placed, tried = _placed(read())
        looking = text("action") in PREVIEWS
        if check:  # Before a preview too, which would otherwise show what the page has its own question for.
            check()
        if is_referee() and (under_review() or _is_late(placed) or tried.doubts_of(OddChange)):
            seen = state.review = _reviewed(placed)
            if looking or not (seen.ready and was_previewed(seen.commands)):
                return None
            done = save(seen.commands, None, then, check)
        elif looking or ((ask_first or text("previewed") or _cautions(tried)) and not was_previewed(placed)):
            if preview(placed, instead=not looking, tried=tried):
                return None
            done = None
        else:
            done = save(placed, warbands, then, check)
            if not done and text("previewed") and isinstance(state.error, Stale):
                preview(placed, instead=True)
        if not done and isinstance(error := state.error, Blocked | WhoIsWho):
            _write_in_dice(error, faces)
            if is_referee():
                state.problem = None
                state.review = review(_placed(read())[0])
            elif isinstance(error, Blocked) and not looking:
                return _leave_for_the_referee(_placed(read())[0], check)
    except KeelbookError as error:
        refuse(error)
        return None
    return done


def chosen_place(place: EarlierPlace) -> str:
    """The `as_of` that the posted form chose. If it was not asked yet, it comes back with the question."""
    if not (chosen := place.chosen(text("place"))):
        raise Refused(_("It may have been played earlier. Choose where it belongs, and send it again."))
    return chosen.as_of


def _placed(commands: Sequence[Command]) -> tuple[Sequence[Command], Rehearsal]:
    tried = rehearsed(commands)
    for doubt in tried.doubts_of(WhereItBelongs)[:1]:
        submission().asks_place = doubt.place
        commands = doubt.answered(commands, chosen_place(doubt.place))
        tried = rehearsed(commands)
    return commands, tried


def _is_late(commands: Sequence[Command]) -> bool:
    return any(command.get("as_of", THE_END) != THE_END for command in commands if command["do"] != "move")


def _cautions(tried: Rehearsal) -> list[Caution]:
    """Less the one that the form has answered."""
    return [
        each for each in tried.doubts_of(Caution) if not (isinstance(each, SameGame) and ticked("rematch"))
    ]


def _reviewed(commands: Sequence[Command]) -> Review:
    """A preview rolls nothing, so it may refuse or block what would pass. Then only the save can tell."""
    seen = review(commands)
    if not any(command.get("roll") for command in commands):
        return seen
    stuck = isinstance(seen.error, Refused) and commands[(seen.error.line or 1) - 1].get("roll")
    if (stuck or (seen.preview and seen.preview.blocked)) and not seen.decided:
        submission().problem = None
        return Review(seen.commands, unrolled=True)
    seen.unrolled = True
    return seen


def _write_in_dice(error: Blocked | WhoIsWho, faces: Faces) -> None:
    """What the program rolled stands, so the form comes back with those faces as if they had been typed."""
    if isinstance(error, Blocked):
        state = submission()
        state.rolled = [die for die in error.preview.dice if die.source is Thrower.APP]
        for name, value in faces(state.rolled).items():
            state.amend().setlist(name, [value] if value else [])


def _leave_for_the_referee(commands: Sequence[Command], check: Callable[[], None] | None) -> Response | None:
    if not (own := own_sheet()) or any(command["do"] == "undo" for command in commands):
        return None
    # The request takes the form's own key.
    asked = [command | {"key": f"asked {command['key']}"} for command in complete(commands)]
    submission().problem = None
    left = {"do": "request", "warband": own.warband, "commands": asked}
    return save([left], (), url_for("front.campaign"), check)
