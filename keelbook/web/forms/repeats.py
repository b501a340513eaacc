"""A form that is sent again. Its entries' keys say which form made them, and from what values."""

import re
from urllib.parse import urlencode

from flask import redirect, request, url_for
from werkzeug import Response

from keelbook import LogEntry, Stale
from keelbook.web.context import club, once_a_request
from keelbook.web.forms.commands import digest
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.submission import form_inputs, submission
from ledger.text.language import _

ONCE = re.compile(r"[\w-]{16,40}", re.ASCII)
_NOT_VALUES = ("csrf_token", "once", "seen", "previewed")


def key_for(line: int) -> str:
    """The key of one of the posted form's commands."""
    once = form_inputs().get("once", "")
    if not ONCE.fullmatch(once):
        raise Stale(_("This form is incomplete. Check it and send it again."))
    return f"{once}/{_values_sent()}/{line}"


def _values_sent() -> str:
    """As they came, without the dice that the program may have put in since."""
    pairs = (
        (name, value.strip())
        for name, value in request.form.items(multi=True)
        if value.strip() and name not in _NOT_VALUES and not name.startswith("for.")
    )
    return once_a_request("values sent", lambda: digest(sorted(pairs, key=lambda pair: pair[0]))[:12])


def recorded_by(once: str) -> list[LogEntry]:
    """What the form with this key has recorded."""
    numbers = set(club().entries_with_keys(f"{once}/").values()) if ONCE.fullmatch(once) else set()
    return (
        [entry for entry in club().log(after=min(numbers) - 1) if entry.entry in numbers] if numbers else []
    )


def answer_a_repeat() -> Response | None:
    """The same values get their first result. Others come back under a new key, to be sent once more."""
    if request.method != "POST":
        return None
    state = submission()
    values, once = _values_sent(), state.inputs.get("once", "")
    while earlier := recorded_by(once):
        if same := club().entries_with_keys(f"{once}/{values}/").values():
            return show_entries(url_for("front.campaign"), min(same), max(same), again=1)
        state.news = state.recorded_before = earlier
        # Not a random key, or reloading this answer would give a second form that records the same.
        once = digest(once, values)
    if state.recorded_before:
        state.amend()["once"] = once
        refuse(sent_before())
    return None


def sent_before() -> Stale:
    return Stale(
        _(
            "An earlier send of this form was already recorded, as shown below. "
            "If you mean to add another entry, send it again."
        )
    )


def recorded_with(entry: LogEntry) -> range:
    """The entries that one form recorded, this one among them."""
    commands = entry.versions[0].commands if entry.versions else entry.commands
    form = commands[0].get("key", "").rpartition("/")[0] if commands else ""
    first, count = club().entry_with_key(f"{form}/1"), 1
    while first and club().entry_with_key(f"{form}/{count + 1}") == first + count:
        count += 1
    together = range(first, first + count) if first else range(0)
    return together if entry.entry in together else range(entry.entry, entry.entry + 1)


def show_entries(path: str, first: int, last: int, **more: int) -> Response:
    query = urlencode({"recorded": f"{first}-{last}", **more})
    return redirect(f"{path}{'&' if '?' in path else '?'}{query}", 303)
