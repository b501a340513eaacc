"""What to offer the reader. It spares him a form that would be refused; the campaign still judges."""

from flask import request

from commands.engine.orders import read_order
from commands.engine.parties import Anyone, Author, Newcomer, Referee
from commands.engine.registry import COMMANDS
from keelbook import LogEntry
from keelbook.web.context import club, is_referee, may_found, own_warband, player
from ledger.text.language import _


def why_not(do: str) -> str | None:
    """Why the reader can record no such command, whatever he fills in."""
    if is_referee():
        return None
    if not player():
        return _("Visitors can only read. To record, open the link that the referee gave you.")
    parties = read_order(COMMANDS[do].example).command.parties()
    if isinstance(parties, Referee):
        return _("Only the referee may do that.")
    if isinstance(parties, Newcomer):
        return None if may_found() else _("You already have a warband. Only the referee can add another.")
    if own_warband() or isinstance(parties, Anyone | Author):
        return None
    return _("You have no warband yet. Found or import one first.")


def may_undo(entry: LogEntry) -> bool:
    if not (reader := player()) or entry.by != reader.name:
        return is_referee()
    return club().allows({"do": "undo", "entry": entry.entry}, reader)


def owed_elsewhere() -> bool:
    """Whether the reader has a question of his own to answer, on another page than this."""
    if request.endpoint == "owed.owed":
        return False
    return any(is_referee() or each.warband_id == own_warband() for each in club().owed())
