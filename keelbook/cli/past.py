"""In a terminal, asking before a command changes the past: where it stands, who is who, and what to keep."""

from typing import Any

import click

from commands.engine.free_names import NameTaken
from commands.engine.orders import read_order
from commands.engine.receipts import Blocked, Receipt
from commands.tabletop.helper import Helper
from exports.terminal.layout import hanging
from keelbook.campaign import Campaign
from keelbook.cli.applying import also_kept_as_text, blocked_as_text, can_keep_all
from keelbook.cli.prompts import agrees, choose
from keelbook.cli.shared import say
from ledger.errors import Refused, WhoIsWho
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.replay.lateness import EarlierPlace

Command = dict[str, Any]


def record_asking(
    campaign: Campaign, command: Command, *, dry_run: bool = False, expect: str | None = None
) -> Receipt:
    """The answers are added to `command`. What is asked first rests on a dry run, which rolls nothing."""
    if command["do"] == "battle":
        _offer_free_name(campaign, command, expect)
    if place := _earlier_place(campaign, command, expect):
        _ask_where(command, place)
    if command["do"] == "battle" and not dry_run:
        _confirm_rematch(campaign, command, expect)
    if command["do"] == "correct" and not dry_run:
        _confirm_slips(_settled(campaign, command, True, expect))
    return _settled(campaign, command, dry_run, expect)


def _offer_free_name(campaign: Campaign, command: Command, expect: str | None) -> None:
    try:
        campaign.record(command, dry_run=True, expect=expect)
    except NameTaken as taken:
        say(taken.message)
        if not agrees(_("Call it {name}?", name=quoted(taken.free))):
            say(_("Nothing was stored."))
            raise click.exceptions.Exit(1) from None
        command["name"] = taken.free
    except (Refused, WhoIsWho):  # Recording it will say so, or ask.
        return


def _earlier_place(campaign: Campaign, command: Command, expect: str | None) -> EarlierPlace | None:
    order = read_order(command)
    day = order.common.date
    if not order.command.may_be_late or order.past.as_of is not None or not (day or order.common.battle):
        return None
    try:
        return campaign.record(command, dry_run=True, expect=expect).belongs
    except Blocked:  # It follows a late battle, and so has its place already.
        return None
    except Refused as refusal:  # Perhaps only for what has happened since. A helper merely wants its dice.
        place = campaign.played_earlier(day) if day and not isinstance(order.command, Helper) else None
        if place:
            say(refusal.message)
        return place


def _ask_where(command: Command, place: EarlierPlace) -> None:
    if place.battle:
        say(_("By its date, this was played before the battle {battle}.", battle=quoted(place.battle)))
    options = [("played", _("where it was played (turn {n})", n=place.turn)), ("end", _("at the end"))]
    if choose(_("Where does it go?"), options) == "played":
        command["as_of"] = place.as_of


def _confirm_rematch(campaign: Campaign, command: Command, expect: str | None) -> None:
    try:
        twin = campaign.record(command, dry_run=True, expect=expect).twin
    except (Refused, WhoIsWho):  # Recording it will say so, or ask.
        return
    if twin:
        say(_("These warbands already have a battle in this turn: {name}.", name=quoted(twin)))
        if not agrees(_("Is this another game?")):
            say(_("Nothing was stored. To add to that battle, use the command side."))
            raise click.exceptions.Exit(1)


def _settled(campaign: Campaign, command: Command, dry_run: bool, expect: str | None) -> Receipt:
    """A die that was rolled for a blocked command comes up the same when the campaign is sent it again."""
    while True:
        try:
            return campaign.record(command, dry_run=dry_run, expect=expect)
        except WhoIsWho as doubt:
            if any(each.get("was") == doubt.officer for each in command.get("who", ())):
                raise
            command["who"] = [*command.get("who", ()), _ask_who(doubt)]
        except Blocked as blocked:
            if command.get("keep_all") or not can_keep_all(blocked.preview):
                raise
            say(blocked_as_text(blocked.preview))
            say("\n".join([blocked.preview.if_all_is_kept, *also_kept_as_text(blocked.preview)]))
            if not agrees(_("Keep everything that was played?")):
                # What keeping everything would do has just been shown.
                raise Blocked(blocked.preview, kept_already=True) from None
            command["keep_all"] = True


def _ask_who(doubt: WhoIsWho) -> dict[str, str]:
    options = [*((name, name) for name in doubt.candidates), ("", _("none of them"))]
    now = choose(_("Who is {name} of entry {n} now?", name=doubt.officer, n=doubt.entry), options)
    return {"was": doubt.officer} | ({"now": now} if now else {})


def _confirm_slips(tried: Receipt) -> None:
    if tried.preview and tried.preview.warnings:
        say("\n".join(hanging("! ", [warning]) for warning in tried.preview.warnings))
        if not agrees(_("Save the correction all the same?")):
            say(_("Nothing was stored."))
            raise click.exceptions.Exit(1)
