"""What templates need to show a form, and to refill the one that was sent."""

import re
import secrets
from collections.abc import Iterable
from typing import Any, cast

from flask import g, render_template, request
from werkzeug.datastructures import MultiDict

from keelbook import LogEntry, Stale
from keelbook.web.context import checkpoint, club
from keelbook.web.forms.extras import Extra, last_override
from keelbook.web.forms.problems import problem_at, unshown_problem
from keelbook.web.forms.reading import PREVIEWS, has_lapsed, meant_for, posted, was_sent
from keelbook.web.forms.repeats import ONCE
from keelbook.web.forms.reviewing import Review
from ledger.model.vocabulary import Term

_OF_ONE_VISIT = ("csrf_token", "form", "once", "seen", "previewed", "previewed.outcome", "action")
_DRAFTED = "f."


def screen(template: str, **values: Any) -> tuple[str, int]:
    return render_template(template, **values), g.problem.status if "problem" in g else 200


def inputs_sent() -> list[tuple[str, str]]:
    """What was filled in on the posted form, for another form to carry on."""
    return [
        (name, value) for name, value in request.form.items(multi=True) if value and name not in _OF_ONE_VISIT
    ]


def drafted(form: str, inputs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The query that opens the form with these inputs."""
    return [("draft", form), *((_DRAFTED + name, value) for name, value in inputs)]


def is_draft(form: str | None) -> bool:
    return not posted() and form is not None and request.args.get("draft") == form


def held_by(form: str | None) -> "MultiDict[str, str] | None":
    """What the form is refilled with: what it sent, or what a draft's address holds."""
    if not posted() and "problem" in g and was_sent(form):
        return request.args
    if not is_draft(form):
        return request.form if posted(form) else None
    if "draft" not in g:
        pairs = request.args.items(multi=True)
        g.draft = MultiDict([(k.removeprefix(_DRAFTED), v) for k, v in pairs if k.startswith(_DRAFTED)])
    return cast("MultiDict[str, str]", g.draft)


def _refill() -> "MultiDict[str, str] | None":
    """For the form that is being drawn. Every input asks, and each use of `g` or `request` is a look-up."""
    state = vars(g)
    form = state.get("form")
    refills: dict[str | None, MultiDict[str, str] | None] = state.get("refills", {})
    return refills[form] if form in refills else held_by(form)


def typed(name: str, default: object = "") -> object:
    """What the refused form held, else `default`. Only the form that was sent is refilled."""
    if (held := _refill()) is None:
        return default
    return "" if has_lapsed(name) else held.get(name, "")


def chosen(name: str, value: object, default: bool = False) -> bool:
    if (held := _refill()) is None:
        return default
    return str(value) in held.getlist(name) and not has_lapsed(name)


def left_unsent(name: str) -> bool:
    """Whether the form came back without this input, which was out of sight or was not on it yet."""
    return (held := _refill()) is not None and name not in held


def picked(name: str, default: str) -> str:
    """The value of a group of radio buttons."""
    if (held := _refill()) is None or name not in held:
        return default
    return "" if has_lapsed(name) else held[name]


def labelled(terms: Iterable[Term]) -> list[tuple[str, str]]:
    """Options for `select` and `choice`."""
    return [(term.value, term.label) for term in terms]


def open_form(name: str) -> dict[str, str]:
    """Called by the `form` macro. Returns its hidden fields, none of which is a figure."""
    g.form, g.refills = name, {name: held_by(name)}
    hidden = {"form": name, "once": secrets.token_urlsafe(16), "seen": checkpoint()}
    if posted(name):
        # A preview and the press that follows it are one form, so Back cannot get it recorded again.
        if ONCE.fullmatch(once := request.form.get("once", "")):
            hidden["once"] = once
        problem = g.get("problem")
        previewed = not problem and ("trial" in g or request.form.get("action") in PREVIEWS)
        # Unless the reader has just been shown the campaign as it is, any news is still news.
        if not (previewed or (problem and isinstance(problem.error, Stale))):
            hidden["seen"] = request.form.get("seen", "")
    return hidden


def extras_given() -> list[Extra]:
    """Those that the form was sent with, and that still count."""
    return list(g.get("extras", ())) if posted(g.get("form")) else []


def trial_to_show() -> Review | None:
    """The rehearsal of this form, the first time that it is asked for."""
    return cast("Review | None", g.pop("trial", None)) if posted(g.get("form")) else None


def just_recorded() -> list[LogEntry]:
    found = re.fullmatch(r"(\d{1,9})-(\d{1,9})", request.args.get("recorded", ""), re.ASCII)
    if not found or request.method != "GET":
        return []
    return [entry for entry in club().log(after=int(found[1]) - 1) if entry.entry <= int(found[2])][:200]


GLOBALS = {
    helper.__name__: helper
    for helper in (
        *(
            labelled,
            posted,
            is_draft,
            typed,
            chosen,
            picked,
            left_unsent,
            open_form,
            meant_for,
            just_recorded,
        ),
        *(extras_given, last_override, problem_at, unshown_problem, trial_to_show),
    )
}
