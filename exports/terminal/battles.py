"""The list of battles and a battle's briefing, for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from exports.terminal.layout import bold, hanging
from exports.terminal.reports import numbered
from ledger.model.holdings import Rapier
from ledger.text.language import N_, _
from projections.battle.battles import BattleRecord
from projections.battle.briefing import AbilityTonight, Briefing, SideBriefing, SupplyLine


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


RAPIERS = {
    Rapier.PLAIN: N_("{name}, rapier: -1 to melee or to penetration, picked each turn."),
    Rapier.SUPERIOR: N_("{name}, superior rapier: -1 to melee or to penetration; d3 Luck for those rolls."),
}


def briefing_as_text(briefing: Briefing) -> str:
    head = [*([bold(briefing.battle)] if briefing.battle else []), *briefing.setting, *briefing.odds_in_words]
    parts = ["\n".join(head), *map(side_as_text, briefing.sides)]
    return "\n\n".join(filter(None, parts)) or _("Nothing is recorded.")


def side_as_text(side: SideBriefing) -> str:
    if side.retired:
        return f"{bold(side.warband)}\n  {_('It has retired, and plays no more games.')}"
    sections = {
        _("On the table:"): [", ".join(side.fighting) or "-"],
        _("Not playing:"): [f"{man.name} ({man.why})" for man in side.missing],
        _("Active tonight:"): list(map(_ability, side.active)),
        _("Off tonight:"): list(map(_ability, side.off)),
        _("Rapiers in hand:"): [_(RAPIERS[each.rapier], name=each.officer) for each in side.rapiers],
        _("For this battle:"): list(map(_supply, side.supplies)),
    }
    lines = [bold(side.warband)]
    for title, rows in sections.items():
        lines += [f"  {title}", *(hanging("    - ", [row]) for row in rows)] if rows else []
    return "\n".join(lines)


def _ability(line: AbilityTonight) -> str:
    said = f"{line.why.label}." if line.why else line.reminder
    return f"{line.ability.label} ({line.officer}): {said} {line.remark or ''}".rstrip()


def _supply(line: SupplyLine) -> str:
    return _(
        "{name}, {what}: {rolled} rolled, {left} left.",
        name=line.officer,
        what=line.kind.label,
        rolled=line.rolled,
        left=line.left,
    )
