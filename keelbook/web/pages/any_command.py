"""A plain form for every command of the registry, for what the hand-made screens leave out."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput
from keelbook.typed import Field, command_fields, command_summaries
from keelbook.web.context import sheets
from keelbook.web.forms import Command, posted, refuse, screen, submit

page = Blueprint("any_command", __name__)
SET_BY_THE_SERVER = ("by", "key", "override")


@page.route("/do/<do>", methods=["GET", "POST"])
def plain_form(do: str) -> ResponseReturnValue:
    if do not in (summaries := command_summaries()):
        abort(404)
    fields = [field for field in command_fields(do).values() if field.key not in SET_BY_THE_SERVER]
    if posted():
        try:
            command = _command(do, fields)
            about = [sheet.id for sheet in sheets() if sheet.warband == command.get("warband")]
            if done := submit([command], warbands=about or None, then=url_for("front.campaign")):
                return done
        except InvalidInput as error:
            refuse(error)
    return screen("any_command.html", do=do, summary=summaries[do], fields=fields, sheets=sheets())


def _command(do: str, fields: list[Field]) -> Command:
    command: Command = {"do": do}
    for field in fields:
        sent = request.form.getlist(field.key)
        lines = [
            line for each in sent for line in (each.splitlines() if field.many else [each]) if line.strip()
        ]
        if lines:
            command[field.key] = field.read(lines)
    return command
