"""A plain form for every command of the registry, for what the hand-made screens leave out."""

from collections.abc import Sequence
from typing import Any

from attrs import has
from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput
from keelbook.typed import Field, command_fields, command_summaries
from keelbook.web.context import sheets
from keelbook.web.forms import Command, form_inputs, posted, read_from, screen, submit, text
from keelbook.web.forms.editor import blank_rows
from keelbook.web.forms.labels import label_of, options_of
from projections.record.log import Roll

page = Blueprint("any_command", __name__)
page.add_app_template_global(label_of)
page.add_app_template_global(options_of)
SET_BY_THE_SERVER = ("by", "key", "override")
ASKED_BY_THE_REVIEW = ("also", "keep_all", "who")
"""These have no box. The review offers its own controls for them, once they can count."""


@page.route("/do/<do>", methods=["GET", "POST"])
def plain_form(do: str) -> ResponseReturnValue:
    if do not in (summaries := command_summaries()):
        abort(404)
    fields = [field for field in command_fields(do).values() if field.key not in SET_BY_THE_SERVER]
    about = [sheet.id for sheet in sheets() if sheet.warband == text("warband")]
    if posted() and (
        done := submit(
            lambda: [_command(do, fields)],
            warbands=about or None,
            then=url_for("front.campaign"),
            faces=_faces,
        )
    ):
        return done
    shown = [field for field in fields if field.key not in ASKED_BY_THE_REVIEW]
    rows = {field.key: blank_rows(field) for field in shown if has(field.kind)}
    return screen("any_command.html", do=do, summary=summaries[do], fields=shown, rows=rows, sheets=sheets())


def _faces(rolled: Sequence[Roll]) -> dict[str, str]:
    thrown = [text("dice"), *(f"{die.purpose.value}={die.face}" for die in rolled)]
    return {"dice": "; ".join(filter(None, thrown)), "roll": ""}


def _command(do: str, fields: list[Field]) -> Command:
    command: Command = {"do": do}
    in_rows = {}
    for field in fields:
        if (value := _typed(field)) is not None:
            command[field.key] = value
        if has(field.kind) and field.key not in ASKED_BY_THE_REVIEW:
            objects = [each for row in blank_rows(field) if (each := row.read())]
            if value is None:
                in_rows[field.key] = f"each.{field.key}."
            if objects:
                command[field.key] = [*(value or ()), *objects] if field.many else objects[0]
    return command | read_from(**in_rows)


def _typed(field: Field) -> Any:
    """Objects too may come as text, as a flag takes them."""
    sent = form_inputs().getlist(field.key)
    lines = [line for each in sent for line in (each.splitlines() if field.many else [each]) if line.strip()]
    try:
        return field.read(lines) if lines else None
    except InvalidInput as error:
        error.path = (field.key,)
        raise
