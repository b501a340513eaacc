"""From commands to entries: once only, never on a stale view, and never other than previewed."""

from collections.abc import Callable, Sequence

from attrs import frozen
from flask import g, request
from werkzeug import Response

from keelbook import KeelbookError, Receipt, Refused, Stale
from keelbook.web.addresses import this_page
from keelbook.web.context import author, club, link, player, site
from keelbook.web.forms.extras import extras_sent
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import Command, bare, digest, text
from keelbook.web.forms.repeats import key_for, sent_before, show_entries
from ledger.text.language import _


@frozen
class Trial:
    """A dry run, and the digest of the commands that it was made from."""

    receipts: list[Receipt]
    digest: str
    instead: bool
    """The reader asked to record, and is shown this first."""


def complete(commands: Sequence[Command]) -> list[Command]:
    """With the link's author, the form's keys, and whatever an earlier refusal asked for."""
    whole = [
        bare(command) | {"by": author(), "key": key_for(line)} for line, command in enumerate(commands, 1)
    ]
    g.extras = extras_sent(commands)
    for extra in g.extras:
        whole[extra.line - 1][extra.field.key] = extra.field.read([text(extra.name) or ""])
    return whole


def preview_digest(commands: Sequence[Command]) -> str:
    """A reason may still be typed after a preview, since it moves no figure."""
    extras = [(extra.name, text(extra.name)) for extra in extras_sent(commands)]
    return digest([command | {"reason": None} for command in commands], extras)


def submit(
    commands: Sequence[Command],
    *,
    warbands: Sequence[str] | None = (),
    then: str | Callable[[], str] | None = None,
    check: Callable[[], None] | None = None,
    ask_first: bool = False,
    shown: Sequence[Command] = (),
) -> Response | None:
    """Records the commands, all or none, and redirects to `then` or this page. None shows the form again.

    The form is stale if one of `warbands` has changed since it was shown; with None, if anything has.
    `check` may refuse it too, and no other phone writes between that and the save.
    Under a preview of other values nothing is recorded; with `ask_first`, nor without a preview.
    `shown` are the commands of the preview, if these were only worked out from them.
    """
    if (ask_first or text("previewed")) and text("previewed") != preview_digest(shown or commands):
        preview(commands, instead=True)
        return None
    try:
        with site().writing:
            whole = complete(commands)
            receipts = _record(whole, warbands, check)
    except KeelbookError as error:
        refuse(error, commands)
        return None
    if (held := link()) and not held.referee and whole[0]["do"] in ("found", "opening"):
        site().keyring.bind(held, club().sheet(whole[0]["warband"]).id)
    return show_entries(
        then() if callable(then) else then or this_page(), receipts[0].entry, receipts[-1].entry
    )


def preview(commands: Sequence[Command], *, instead: bool = False) -> list[Receipt] | None:
    """A dry run, which the form then shows. None means refused."""
    try:
        receipts = club().apply(complete(commands), dry_run=True, player=player())
    except KeelbookError as error:
        refuse(error, commands)
        return None
    g.trial = Trial(receipts, preview_digest(commands), instead)
    return receipts


def _record(
    commands: list[Command], warbands: Sequence[str] | None, check: Callable[[], None] | None
) -> list[Receipt]:
    if not commands:
        raise Refused(_("There is nothing to record."))
    now = club().checkpoint()
    if not club().entry_with_key(commands[0]["key"]):  # A second tap may have waited at the lock.
        g.news = club().news(request.form.get("seen", ""), warbands)
        if earlier := g.get("recorded_before"):
            g.news = earlier + [entry for entry in g.news if entry not in earlier]
            raise sent_before()
        if check:
            check()
        if g.news:
            raise Stale(
                _(
                    "Other entries came in while your form lay open. "
                    "Check the form against them, then send it again."
                )
            )
    return club().apply(commands, expect=now, player=player())
