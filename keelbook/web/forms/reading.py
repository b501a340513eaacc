"""Reading the inputs of a posted form into commands."""

from collections.abc import Sequence

from flask import request

from commands.slip.writing import dice_fields
from keelbook.typed import whole_number
from keelbook.web.forms.commands import Command, digest
from keelbook.web.forms.submission import form_inputs

PREVIEWS = ("preview", "review")
"""The actions of the buttons that only ask what would happen."""


def posted(form: str | None = None) -> bool:
    """Whether a form, or the one of that name, was sent."""
    return request.method == "POST" and form in (None, form_inputs().get("form"))


def was_sent(form: str | None) -> bool:
    """As `posted`, but also for a form that records nothing and goes by GET."""
    return form in (None, (form_inputs() or request.args).get("form"))


def text(name: str) -> str | None:
    return None if has_lapsed(name) else form_inputs().get(name, "").strip() or None


def meant_for(name: str, subjects: Sequence[str]) -> str:
    """Notes what the input holds, and what it is for: a price is for what the input `item` holds."""
    return " ".join((digest(form_inputs().get(name)), _digest_of(subjects), *subjects))


def has_lapsed(name: str) -> bool:
    """Whether it came back untouched, though it was typed for another thing."""
    noted = form_inputs().get(f"for.{name}", "").split()
    return (
        len(noted) > 2 and noted[0] == digest(form_inputs().get(name)) and noted[1] != _digest_of(noted[2:])
    )


def _digest_of(names: Sequence[str]) -> str:
    return digest([each.strip() for name in names for each in form_inputs().getlist(name) if each.strip()])


def number(name: str) -> int | str | None:
    """What is not a number stays text, for the command's own check to report."""
    return (typed := text(name)) and whole_number(typed)


def ticked(name: str) -> bool:
    return name in form_inputs()


def dice(**inputs: str | Sequence[str]) -> Command:
    """The dice fields of a command, from the `die` inputs named for each purpose: `injury="o:1.2.injury"`."""
    named = {
        key.replace("_", "-"): [names] if isinstance(names, str) else names for key, names in inputs.items()
    }
    return dice_fields({purpose: list(map(number, names)) for purpose, names in named.items()})
