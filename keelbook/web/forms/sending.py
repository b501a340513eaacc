"""From commands to entries: once only, never on a stale view, and never other than previewed."""

from collections.abc import Callable, Sequence

from werkzeug import Response

from keelbook import KeelbookError, LogEntry, Receipt, Refused, Rehearsal, Stale
from keelbook.web.addresses import this_page
from keelbook.web.context import author, club, link, player, site
from keelbook.web.forms.commands import Command, bare, digest
from keelbook.web.forms.problems import added_inputs_sent, refuse
from keelbook.web.forms.reading import text
from keelbook.web.forms.repeats import key_for, sent_before, show_entries
from keelbook.web.forms.review import outcome_digest
from keelbook.web.forms.submission import form_inputs, submission
from keelbook.web.sizes import check_room_to_record
from ledger.text.language import _

Then = str | Callable[[], str] | None


def complete(commands: Sequence[Command]) -> list[Command]:
    """With the link's author, the form's keys, and whatever an earlier refusal asked for."""
    whole = [
        {"by": author(), "key": key_for(line)} | bare(command) for line, command in enumerate(commands, 1)
    ]
    added = submission().added_inputs = added_inputs_sent(commands)
    for asked in added:
        whole[asked.line - 1][asked.field.key] = asked.field.read([text(asked.name) or ""])
    return whole


def rehearsed(commands: Sequence[Command]) -> Rehearsal:
    """Of the posted form's commands, as the reader would record them."""
    return club().rehearse(complete(commands), player=player())


def preview_digest(commands: Sequence[Command]) -> str:
    """A reason may still be typed after a preview, since it moves no figure."""
    added = [(asked.name, text(asked.name)) for asked in added_inputs_sent(commands)]
    return digest([command | {"reason": None} for command in commands], added)


def was_previewed(commands: Sequence[Command]) -> bool:
    """Whether the form was sent under a preview of these very commands."""
    return text("previewed") == preview_digest(commands)


def save(
    commands: Sequence[Command],
    warbands: Sequence[str] | None,
    then: Then,
    check: Callable[[], None] | None = None,
) -> Response | None:
    """The last step of `submit`, and of a review. None means refused."""
    try:
        with site().writing:
            whole = complete(commands)
            check_room_to_record()
            receipts = _record(whole, warbands, check)
    except KeelbookError as error:
        refuse(error, commands)
        return None
    if (held := link()) and not held.referee and whole[0]["do"] in ("found", "opening"):
        site().keyring.bind(held, club().sheet(whole[0]["warband"]).id)
    return show_entries(
        then() if callable(then) else then or this_page(), receipts[0].entry, receipts[-1].entry
    )


def _news(seen: str, warbands: Sequence[str] | None) -> list[LogEntry]:
    return [entry for entry in club().news(seen, warbands) if not entry.only_confirms]


def _record(
    commands: list[Command], warbands: Sequence[str] | None, check: Callable[[], None] | None
) -> list[Receipt]:
    if not commands:
        raise Refused(_("There is nothing to record."))
    state, now = submission(), club().checkpoint()
    if not club().entry_with_key(commands[0]["key"]):  # A second tap may have waited at the lock.
        seen = form_inputs().get("seen", "")
        state.news = _news(seen, warbands)
        if earlier := state.recorded_before:
            state.news = earlier + [entry for entry in state.news if entry not in earlier]
            raise sent_before()
        if not state.news and seen != now and (promised := text("previewed.outcome")):
            receipts = club().rehearse(commands, player=player()).receipts
            state.news = _news(seen, None) if outcome_digest(receipts) != promised else []
        if check:
            check()
        if state.news:
            raise Stale(
                _(
                    "Other entries came in while your form lay open. "
                    "Check the form against them, then send it again."
                )
            )
    return club().apply(commands, expect=now, player=player(), by_link=True)
