"""A verb for each command of the registry, with a flag for each field."""

import sys
from collections.abc import Callable
from typing import Any

import click

import commands.rules  # noqa: F401 (importing the rules registers their commands)
from commands.engine.common_fields import Common
from commands.engine.house_names import among
from commands.engine.receipts import Receipt
from commands.engine.registry import COMMANDS
from commands.tabletop.helper import Helper
from exports.terminal.layout import hanging
from exports.terminal.reports import owed_as_text
from keelbook.cli.applying import expect_option, report
from keelbook.cli.asking import completed, settle_owed
from keelbook.cli.listing import with_names_apart
from keelbook.cli.pairing import confirm_the_end, offer_the_suggestion
from keelbook.cli.past import record_asking
from keelbook.cli.shared import campaigns_here, dry_run_option, format_option, given_file, open_campaign, show
from keelbook.tabletop import at_table
from keelbook.typed import Field, as_typed, command_fields, fields_of, flag_of
from projections.battle.tabletop_result import TableResult


def verb_names() -> list[str]:
    return sorted(COMMANDS)


def example_of(do: str) -> str:
    words = ["keelbook", do]
    for key, value in COMMANDS[do].example.items():
        for each in value if isinstance(value, list) else [value] if key != "do" else []:
            text = as_typed(each)
            plain = all(letter.isalnum() or letter in "-=.:" for letter in text)
            words += [flag_of(key)] if each is True else [flag_of(key), text if plain else f'"{text}"']
    return " ".join(words)


def _option(field: Field) -> click.Option:
    names = [flag_of(field.key), f"field_{field.key}"]
    if field.kind is bool:
        return click.Option(names, is_flag=True, default=None, help=field.about)
    if field.key == "dice":
        metavar = "PURPOSE=FACE"
    elif field.key == "games" and field.is_object:
        metavar = '"WARBAND, WARBAND"'
    elif field.is_object:
        metavar = '"KEY=VALUE, ..."'
    elif 0 < len(field.choices) <= 4:
        metavar = "|".join(field.choices)
    else:
        metavar = "N" if field.kind in (int, float) else "ID" if field.choices else "TEXT"
    repeats = field.many or field.key == "dice"
    return click.Option(names, multiple=True, metavar=metavar + ("..." if repeats else ""), help=field.about)


def verb(do: str) -> click.Command:
    known = command_fields(do)

    @dry_run_option
    @expect_option
    @format_option
    def run(dry_run: bool, expect: str | None, form: str, **flags: Any) -> None:
        given = {key: flags[f"field_{key}"] for key in known if flags[f"field_{key}"]}
        command: dict[str, Any] = {"do": do} | {
            k: True if v is True else known[k].read(list(v)) for k, v in given.items()
        }
        may_ask = sys.stdin.isatty() and form == "text"
        if issubclass(COMMANDS[do], Helper) and "battle" not in command:
            result = completed(_table_at_hand(), command, known, may_ask)
            show(result, form, lambda view: hanging("", view.lines))
            return
        campaign = open_campaign()
        click.get_current_context().with_resource(among(lambda: campaign.house_terms().ever_added))
        if do == "answer" and may_ask and not dry_run and command.keys() <= {"do", "by"}:
            click.echo(owed_as_text(owed := campaign.owed()))
            settle_owed(campaign, owed, command.get("by"))
            return
        if do == "turn" and may_ask and not dry_run:
            confirm_the_end(campaign)
        if do == "publish" and may_ask and "as_of" not in command:
            offer_the_suggestion(campaign, command)

        def record(whole: dict[str, Any]) -> Receipt:
            whole |= with_names_apart(campaign, whole)
            if may_ask:
                return record_asking(campaign, [whole], dry_run=dry_run, expect=expect)[0]
            return campaign.record(whole, dry_run=dry_run, expect=expect)

        receipts = report(lambda: [completed(record, command, known, may_ask)], dry_run, form)
        if may_ask and not dry_run:
            settle_owed(campaign, receipts[0].owed, command.get("by"))

    made = click.command(do, help=COMMANDS[do].summary, epilog=example_of(do))(run)
    made.params[:0] = map(_option, known.values())
    if "roll" not in known:  # Any command may carry it, though this one has no die.
        about = fields_of(Common)["roll"].about
        made.params.append(
            click.Option(["--roll"], is_flag=True, hidden=True, expose_value=False, help=about)
        )
    return made


def _table_at_hand() -> Callable[[dict[str, Any]], TableResult]:
    """With the club's readings if there is a campaign, and the default ones if there is none."""
    return open_campaign().at_table if given_file() or campaigns_here() else at_table
