"""From commands to entries: once only, never on a stale view, and never other than previewed."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from attrs import frozen
from flask import g, redirect, request, url_for
from werkzeug import Response

from keelbook import KeelbookError, LogEntry, Receipt, Refused, Stale
from keelbook.web.addresses import this_page
from keelbook.web.context import author, club, link, player, site
from keelbook.web.forms.extras import extras_sent
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import Command, bare, digest, text
from ledger.text.language import _

ONCE = re.compile(r"[\w-]{16,40}", re.ASCII)


@frozen
class Trial:
    """A dry run, and the digest of the commands that it was made from."""

    receipts: list[Receipt]
    digest: str
    instead: bool
    """The reader asked to record, and is shown this first."""


def complete(commands: Sequence[Command]) -> list[Command]:
    """With the link's author, the form's keys, and whatever an earlier refusal asked for."""
    once = request.form.get("once", "")
    if not ONCE.fullmatch(once):
        raise Stale(_("This form is incomplete. Check it and send it again."))
    whole = [
        bare(command) | {"by": author(), "key": f"{once}/{line}"} for line, command in enumerate(commands, 1)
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
    return _show_entries(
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
        if check:
            check()
        if g.news:
            raise Stale(_("This was recorded while your form lay open. Check the form, then send it again."))
    return club().apply(commands, expect=now, player=player())


def answer_a_repeat() -> Response | None:
    """A form that was already recorded gets its first result, whatever it holds now."""
    once = request.form.get("once", "") if request.method == "POST" else ""
    if not (once and (first := club().entry_with_key(f"{once}/1"))):
        return None
    return _show_entries(url_for("front.campaign"), first, _entries_from(once, first)[-1], again=1)


def recorded_with(entry: LogEntry) -> range:
    """The entries that one form recorded, this one among them."""
    commands = entry.versions[0].commands if entry.versions else entry.commands
    once = commands[0].get("key", "").rpartition("/")[0] if commands else ""
    first = club().entry_with_key(f"{once}/1")
    together = _entries_from(once, first) if first else range(0)
    return together if entry.entry in together else range(entry.entry, entry.entry + 1)


def _entries_from(once: str, first: int) -> range:
    count = 1
    while club().entry_with_key(f"{once}/{count + 1}") == first + count:
        count += 1
    return range(first, first + count)


def _show_entries(path: str, first: int, last: int, **more: int) -> Response:
    query = urlencode({"recorded": f"{first}-{last}", **more})
    return redirect(f"{path}{'&' if '?' in path else '?'}{query}", 303)
