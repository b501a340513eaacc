"""What a slip would change, for the summary that stays in sight and for the line under each man's dice."""

from collections.abc import Sequence

from attrs import Factory, define

from keelbook import Blocked, KeelbookError, Refused, Rehearsal
from keelbook.web.context import club, once_a_request, own_warband, player
from keelbook.web.forms import Command, complete, refuse, submission, text
from keelbook.web.forms.commands import INPUTS
from ledger.text.language import _
from projections.record.gist import Gist


@define
class SlipOutcome:
    gist: Gist | None = None
    fates: dict[str, Gist] = Factory(dict)
    """What each injury comes to, by the officer's id."""
    advancing: Sequence[str | None] = ()
    obstacle: str | None = None
    """Why it could not be recorded as it is."""


def only_looking() -> bool:
    return text("action") == "preview"


def slip_outcome() -> SlipOutcome:
    """It is empty unless the slip was sent for a preview."""
    if only_looking() and (problem := submission().problem):
        # One that concerns no input is a question, which only sending the form can put.
        asks = _("There is a question to answer first. Send the form to see it.")
        return SlipOutcome(obstacle=problem.words if problem.inputs else asks)
    return once_a_request("slip outcome", SlipOutcome)


def try_slip(commands: Sequence[Command]) -> None:
    """Fills in `slip_outcome`, or has the form refused."""
    if not commands:
        return
    try:
        tried, kept = _rehearsed_without_rolls(commands)
    except KeelbookError as error:
        refuse(error, commands)
        return
    outcome = slip_outcome()
    if tried.refusal:
        outcome.obstacle = _("It clashes with later entries, so the referee decides.")
        return
    outcome.gist = tried.gist(own_warband())
    owed = [each for receipt in tried.receipts for each in receipt.owed]
    outcome.advancing = [each.subject_id for each in owed if each.procedure == "advance"]
    receipts = dict(zip(kept, tried.receipts, strict=False))
    for line, command in enumerate(commands):
        if command["do"] != "injury":
            continue
        receipt = receipts.get(line)
        asked = [each.prompt for each in receipt.owed if each.procedure == "injury"] if receipt else []
        if not receipt or (asked and "roll" in command):
            fate = Gist(_("The program rolls when you record."), "")
        else:
            fate = Gist(" ".join(asked), "") if asked else tried.gist(only=receipt)
        outcome.fates[command[INPUTS].prefix.removesuffix(".")] = fate


def _rehearsed_without_rolls(commands: Sequence[Command]) -> tuple[Rehearsal, list[int]]:
    """A rehearsal rolls nothing, and refuses an injury that only a roll would move on. That is left out."""
    kept = dict(enumerate(complete(commands)))
    while True:
        tried = club().rehearse(kept.values(), player=player())
        if not (error := tried.refusal) or isinstance(error, Blocked):
            return tried, list(kept)
        at = list(kept)[(error.line or 1) - 1]
        if not (isinstance(error, Refused) and kept[at]["do"] == "injury" and "roll" in kept[at]):
            error.line = at + 1
            raise error
        del kept[at]
