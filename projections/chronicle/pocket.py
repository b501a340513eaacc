"""The pocket copy: the views that a player wants between club nights, gathered at one moment."""

from collections.abc import Iterator
from datetime import date, datetime

from attrs import evolve, frozen

from ledger.progress import Progress
from projections.battle.battles import BattleRecord, battles
from projections.book.house import HouseRule
from projections.book.price_list import PriceTable, price_list
from projections.chronicle.turns import BattleSummary, battle_summaries
from projections.league.games import NextGames, PairedGame, next_games
from projections.league.standings import Standing, standings
from projections.record.log import Log, LogEntry
from projections.replay.history import History, Moment
from projections.replay.points import Cutter, Point
from projections.rulebook.views import RulingLine, rulebook
from projections.warband.sheet import Sheet, sheet_at, sheet_of
from projections.warband.statements import Statement, statement


@frozen
class Fought:
    summary: BattleSummary
    record: BattleRecord


@frozen
class Folder:
    """All that the copy has on one warband."""

    sheet: Sheet
    game: PairedGame | None
    """The one that it has yet to play in this turn, or the reason why it has none."""
    gold: Statement
    luck: Statement
    before: tuple[tuple[BattleSummary, Sheet], ...]
    """The sheet that went into each of its battles, in the order played."""


@frozen
class PocketCopy:
    campaign: str
    made: date
    entry: int
    """The last that the copy knows."""
    recorded: datetime | None
    """When that entry was typed. None while there is none."""
    point: str | None
    """The point that was asked for, as a heading."""
    games: NextGames
    standings: tuple[Standing, ...]
    warbands: tuple[Folder, ...]
    battles: tuple[Fought, ...]
    prices: tuple[PriceTable, ...]
    thresholds: tuple[int, ...]
    house_rules: tuple[HouseRule, ...]
    rulings: tuple[RulingLine, ...]
    noted: tuple[LogEntry, ...] | None
    """The entries that carry a note. None if notes are left out: then no part of the copy holds one."""
    checkpoint: str


def pocket_copy(
    history: History, at: Point | None, *, name: str, made: date, notes: bool, progress: Progress = iter
) -> PocketCopy:
    """`name` is for a campaign that has none of its own."""
    story, cutter = history.story, Cutter(history, None)
    moment = Moment(history, cutter.cut(at))
    campaign, last = moment.campaign, moment.cut.known_at

    def shown(sheet: Sheet) -> Sheet:
        return sheet if notes else _without_notes(sheet)

    told = [each if notes else evolve(each, notes=()) for each in battle_summaries(moment)]
    before: dict[str, list[tuple[BattleSummary, Sheet]]] = {warband: [] for warband in campaign.warbands}
    for battle in progress(told):
        then = Moment(history, cutter.cut(Point("before", battle.id)))
        for side in battle.side_ids:
            before[side].append((battle, shown(sheet_of(then, side))))
    sheets = [shown(sheet_at(moment, warband, at)) for warband in campaign.warbands]
    games, rules, records = next_games(moment), rulebook(campaign), {x.id: x for x in battles(moment)}
    return PocketCopy(
        campaign=campaign.name or name,
        made=made,
        entry=last,
        recorded=story.entry(last).recorded if last else None,
        point=None if at is None else cutter.in_words(at),
        games=games,
        standings=tuple(standings(moment)),
        warbands=tuple(
            Folder(
                sheet,
                games.next_for(sheet.id),
                statement(moment, sheet.id, "gold"),
                statement(moment, sheet.id, "luck"),
                tuple(before[sheet.id]),
            )
            for sheet in sheets
        ),
        battles=tuple(Fought(each, records[each.id]) for each in told),
        prices=price_list(campaign, sheets),
        thresholds=tuple(campaign.book.get("xp.thresholds", ())),
        house_rules=rules.house_rules,
        rulings=rules.rulings,
        noted=tuple(_noted(moment)) if notes else None,
        checkpoint=str(history.checkpoint(last)),
    )


def _without_notes(sheet: Sheet) -> Sheet:
    return evolve(sheet, note=None, officers=tuple(evolve(man, note=None) for man in sheet.officers))


def _noted(moment: Moment) -> Iterator[LogEntry]:
    """A sheet shows only the latest note, so the entries that wrote the earlier ones are here too."""
    log = Log(moment)
    entries = map(log.entry, log.numbers())
    return (entry for entry in entries if not entry.void and (entry.note or entry.do == "note"))
