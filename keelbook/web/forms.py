"""From a posted form to entries: once only, never on a stale view, and keeping what was typed if refused.

if posted() and (done := submit([command], warbands=[warband])):
    return done
return screen("shop.html", ...)
"""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast
from urllib.parse import urlencode

from attrs import frozen
from flask import g, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from keelbook import KeelbookError, LogEntry, MissingField, NotAllowed, Receipt, Refused, Stale
from keelbook.typed import Field, command_fields, whole_number
from keelbook.web.addresses import this_page
from keelbook.web.context import author, checkpoint, club, is_referee, link, player, site
from ledger.model.vocabulary import Term
from ledger.text.language import _

Command = dict[str, Any]
_EXTRA = re.compile(r"extra\.(\d{1,4})\.(\w+)")
_ONCE = re.compile(r"[\w-]{16,40}", re.ASCII)
_OF_ONE_VISIT = ("csrf_token", "form", "once", "seen", "previewed", "action")
_DRAFTED = "f."


@frozen
class Problem:
    error: KeelbookError
    news: Sequence[LogEntry] = ()
    """What others recorded while the form lay open."""
    asks: Field | None = None
    """The field that would let the command through: a figure that it lacks, or the referee's override."""
    line: int = 1

    @property
    def status(self) -> int:
        return 409 if isinstance(self.error, Stale) else 403 if isinstance(self.error, NotAllowed) else 422


# Reading the form


def posted(form: str | None = None) -> bool:
    """Whether a form, or the one of that name, was sent."""
    return request.method == "POST" and form in (None, request.form.get("form"))


def text(name: str) -> str | None:
    return request.form.get(name, "").strip() or None


def number(name: str) -> int | str | None:
    """What is not a number stays text, for the command's own check to report."""
    return (typed := text(name)) and whole_number(typed)


def ticked(name: str) -> bool:
    return name in request.form


def filled(**fields: Any) -> Command:
    """A command without the fields that were left empty. A trailing underscore is dropped: `with_`."""
    return {
        key.rstrip("_"): value
        for key, value in fields.items()
        if value not in (None, [], {}) and value is not False
    }


def dice(**inputs: str | Sequence[str]) -> Command:
    """The dice fields of a command, from the `die` inputs named for each purpose: `injury="o:1.2.injury"`."""
    faces: dict[str, list[Any]] = {}
    wishes: dict[str, list[str]] = {"roll": [], "decline": [], "later": []}
    for key, names in inputs.items():
        purpose = key.replace("_", "-")
        choices = map(text, [names] if isinstance(names, str) else names)
        # Faces first, so that none is lost behind a die that waits.
        for choice in sorted(choices, key=lambda each: each is None or each in wishes):
            if choice is None or choice in wishes:
                wishes[choice or "later"].append(purpose)
                break
            faces.setdefault(purpose, []).append(whole_number(choice))
    roll = bool(wishes["roll"])
    return filled(dice=faces, roll=roll, decline=wishes["decline"], later=wishes["later"] if roll else [])


# Recording


def complete(commands: Sequence[Command]) -> list[Command]:
    """With the link's author, the form's keys, and whatever an earlier refusal asked for."""
    once = request.form.get("once", "")
    if not _ONCE.fullmatch(once):
        raise Stale(_("This form is incomplete. Check it and send it again."))
    whole: list[Command] = [
        command | {"by": author(), "key": f"{once}/{line}"} for line, command in enumerate(commands, 1)
    ]
    for name in request.form:
        if (extra := _EXTRA.fullmatch(name)) and 1 <= int(extra[1]) <= len(whole) and (typed := text(name)):
            command = whole[int(extra[1]) - 1]
            if (field := command_fields(command["do"]).get(extra[2])) and field.key not in ("by", "key"):
                command.setdefault(field.key, field.read([typed]))
    return whole


def submit(
    commands: Sequence[Command],
    *,
    warbands: Sequence[str] | None = (),
    then: str | Callable[[], str] | None = None,
    check: Callable[[], None] | None = None,
) -> Response | None:
    """Records the commands, all or none, and redirects to `then` or this page. None means refused.

    The form is stale if one of `warbands` has changed since it was shown; with None, if anything has.
    `check` may refuse it too, and no other phone writes between that and the save.
    """
    try:
        with site().writing:
            receipts = _record(complete(commands), warbands, check)
    except KeelbookError as error:
        refuse(error, commands)
        return None
    if (held := link()) and not held.referee and commands[0]["do"] in ("found", "opening"):
        site().keyring.bind(held, club().sheet(commands[0]["warband"]).id)
    return _show_entries(
        then() if callable(then) else then or this_page(), receipts[0].entry, receipts[-1].entry
    )


def preview(commands: Sequence[Command]) -> list[Receipt] | None:
    """A dry run. None means refused."""
    try:
        return club().apply(complete(commands), dry_run=True, player=player())
    except KeelbookError as error:
        refuse(error, commands)
        return None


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


def refuse(error: KeelbookError, commands: Sequence[Command] = ()) -> None:
    """Has the posted form shown again with this error."""
    line, asks = error.line or 1, None
    if line <= len(commands):
        known = command_fields(commands[line - 1]["do"])
        if isinstance(error, MissingField):
            asks = known.get(error.field)
        elif isinstance(error, Refused) and error.waivable and is_referee():
            asks = known["override"]
    g.problem = Problem(error, g.get("news", ()), asks, line)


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


# Showing the form


def screen(template: str, **values: Any) -> tuple[str, int]:
    return render_template(template, **values), g.problem.status if "problem" in g else 200


def draft_address() -> str:
    """Opens the posted form as it was filled in, for anybody. It holds no secret, and records nothing."""
    query = [pair for pair in request.args.items(multi=True) if not pair[0].startswith(_DRAFTED)]
    inputs = [
        (_DRAFTED + name, value)
        for name, value in request.form.items(multi=True)
        if value and name not in _OF_ONE_VISIT and not _EXTRA.fullmatch(name)
    ]
    kept = [pair for pair in query if pair[0] not in ("draft", "recorded", "again")]
    return this_page([*kept, ("draft", request.form.get("form", "")), *inputs])


def is_draft(form: str | None) -> bool:
    return not posted() and form is not None and request.args.get("draft") == form


def held_by(form: str | None) -> "MultiDict[str, str] | None":
    """What the form is refilled with: what it sent, or what a draft's address holds."""
    if not is_draft(form):
        return request.form if posted(form) else None
    if "draft" not in g:
        pairs = request.args.items(multi=True)
        g.draft = MultiDict([(k.removeprefix(_DRAFTED), v) for k, v in pairs if k.startswith(_DRAFTED)])
    return cast("MultiDict[str, str]", g.draft)


def typed(name: str, default: object = "") -> object:
    """What the refused form held, else `default`. Only the form that was sent is refilled."""
    return default if (held := held_by(g.get("form"))) is None else held.get(name, "")


def chosen(name: str, value: object, default: bool = False) -> bool:
    return default if (held := held_by(g.get("form"))) is None else str(value) in held.getlist(name)


def labelled(terms: Iterable[Term]) -> list[tuple[str, str]]:
    """Options for `select` and `choice`."""
    return [(term.value, term.label) for term in terms]


def open_form(name: str) -> dict[str, str]:
    """Called by the `form` macro. Returns its hidden fields."""
    g.form = name
    problem = g.get("problem") if posted(name) else None
    hidden = {"form": name, "once": secrets.token_urlsafe(16), "seen": checkpoint()}
    if posted(name):
        # A preview and the press that follows it are one form, so Back cannot get it recorded again.
        if _ONCE.fullmatch(once := request.form.get("once", "")):
            hidden["once"] = once
        asked = f"extra.{problem.line}.{problem.asks.key}" if problem and problem.asks else None
        hidden |= {
            key: value for key, value in request.form.items() if _EXTRA.fullmatch(key) and key != asked
        }
        previewed = not problem and request.form.get("action") in ("preview", "review")
        # Unless the reader has just been shown the campaign as it is, any news is still news.
        if not (previewed or (problem and isinstance(problem.error, Stale))):
            hidden["seen"] = request.form.get("seen", "")
    return hidden


def last_override() -> str:
    """The reason that this form already gave for another of its lines."""
    reasons = [
        value for key, value in request.form.items() if _EXTRA.fullmatch(key) and key.endswith(".override")
    ]
    return next(filter(None, reversed(reasons)), "")


def just_recorded() -> list[LogEntry]:
    found = re.fullmatch(r"(\d{1,9})-(\d{1,9})", request.args.get("recorded", ""), re.ASCII)
    if not found or request.method != "GET":
        return []
    return [entry for entry in club().log(after=int(found[1]) - 1) if entry.entry <= int(found[2])][:200]


GLOBALS = {
    "labelled": labelled,
    "posted": posted,
    "is_draft": is_draft,
    "typed": typed,
    "chosen": chosen,
    "open_form": open_form,
    "last_override": last_override,
    "just_recorded": just_recorded,
}
