"""What templates need to show a form, and to refill the one that was sent."""

import re
import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from flask import render_template, request
from werkzeug.datastructures import MultiDict

from keelbook import LogEntry, Stale
from keelbook.web.context import checkpoint, club, once_a_request, own_warband
from keelbook.web.forms.offers import may_undo, owed_elsewhere, why_not
from keelbook.web.forms.problems import last_override, problem_at, unshown_problem
from keelbook.web.forms.reading import PREVIEWS, has_lapsed, meant_for, posted, was_sent
from keelbook.web.forms.repeats import ONCE
from keelbook.web.forms.review import Review
from keelbook.web.forms.reviewing import editor_for
from keelbook.web.forms.sending import preview_digest
from keelbook.web.forms.submission import form_inputs, submission
from ledger.model.vocabulary import Term
from projections.record.gist import Gist

_OF_ONE_VISIT = ("csrf_token", "form", "once", "seen", "previewed", "previewed.outcome", "action")
_DRAFTED = "f."


def screen(template: str, **values: Any) -> tuple[str, int]:
    return render_template(template, **values), submission().status


def inputs_sent() -> list[tuple[str, str]]:
    """What was filled in on the posted form, for another form to carry on."""
    return [
        (name, value)
        for name, value in form_inputs().items(multi=True)
        if value and name not in _OF_ONE_VISIT
    ]


def drafted(form: str, inputs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The query that opens the form with these inputs."""
    return [("draft", form), *((_DRAFTED + name, value) for name, value in inputs)]


def is_draft(form: str | None) -> bool:
    return not posted() and form is not None and request.args.get("draft") == form


def held_by(form: str | None) -> "MultiDict[str, str] | None":
    """What the form is refilled with: what it sent, or what a draft's address holds."""
    if not posted() and submission().problem and was_sent(form):
        return request.args
    if not is_draft(form):
        return form_inputs() if posted(form) else None
    return once_a_request("draft", _draft)


def _draft() -> "MultiDict[str, str]":
    pairs = request.args.items(multi=True)
    return MultiDict([(k.removeprefix(_DRAFTED), v) for k, v in pairs if k.startswith(_DRAFTED)])


def _refill() -> "MultiDict[str, str] | None":
    """For the form that is being drawn."""
    state = submission()
    return state.refills[state.drawing] if state.drawing in state.refills else held_by(state.drawing)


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
    state = submission()
    state.drawing, state.refills = name, {name: held_by(name)}
    hidden = {"form": name, "once": secrets.token_urlsafe(16), "seen": checkpoint()}
    if posted(name):
        # A preview and the press that follows it are one form, so Back cannot get it recorded again.
        if ONCE.fullmatch(once := form_inputs().get("once", "")):
            hidden["once"] = once
        previewed = not state.problem and (
            (state.review and state.review.brief) or state.inputs.get("action") in PREVIEWS
        )
        # Unless the reader has just been shown the campaign as it is, any news is still news.
        if not (previewed or isinstance(state.error, Stale)):
            hidden["seen"] = form_inputs().get("seen", "")
    return hidden


def this_form_was_sent() -> bool:
    """The one that is being drawn."""
    return posted(submission().drawing)


def review_to_show(*, brief: bool) -> Review | None:
    """The review of this form, if it is of that size, the first time that it is asked for."""
    review = submission().review
    if not review or review.shown or review.brief != brief or not this_form_was_sent():
        return None
    review.shown = True
    return review


def in_full_review() -> bool:
    """Such a review brings its own buttons, so the form leaves out the one that records."""
    review = submission().review
    return bool(review and not review.brief and this_form_was_sent())


def just_recorded() -> list[LogEntry]:
    found = re.fullmatch(r"(\d{1,9})-(\d{1,9})", request.args.get("recorded", ""), re.ASCII)
    if not found or request.method != "GET":
        return []
    return [entry for entry in club().log(after=int(found[1]) - 1) if entry.entry <= int(found[2])][:200]


def gist_of(entries: Sequence[LogEntry]) -> Gist:
    """Of a run of recorded entries, as told to the reader."""
    return club().gist(entries[0].entry, entries[-1].entry, own_warband())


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
        *(submission, form_inputs, this_form_was_sent, review_to_show, in_full_review),
        *(last_override, problem_at, unshown_problem, preview_digest, editor_for),
        *(why_not, may_undo, owed_elsewhere, gist_of),
    )
}
