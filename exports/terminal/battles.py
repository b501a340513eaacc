"""The list of battles for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from exports.terminal.layout import bold
from exports.terminal.reports import numbered
from ledger.text.language import _
from projections.battle.battles import BattleRecord


def battles_as_text(battles: Sequence[BattleRecord]) -> str:
    parts = []
    for turn, fought in groupby(battles, lambda battle: battle.turn):
        parts.append(bold(_("Turn {n}", n=turn)))
        parts += [numbered(battle.entry, list(_lines(battle))) for battle in fought]
    return "\n".join(parts) or _("No battle has been fought yet.")


def _lines(battle: BattleRecord) -> Iterator[str]:
    yield _(
        "{name}, {day}: {warbands}.", name=battle.name, day=battle.day, warbands=", ".join(battle.warbands)
    )
    yield from battle.agreement
