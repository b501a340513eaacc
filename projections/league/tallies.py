"""The tallies that the club's book names, and how a warband came by its counts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from attrs import frozen

from ledger.model.league import Counted, TallyMoved, tally_title
from ledger.text.spelling import fold
from projections.league.rating import Share
from projections.replay.history import Moment
from projections.replay.world import Reader


@frozen
class TallyKind:
    name: str
    of: Counted
    column: bool


@frozen
class TallyLine:
    entry: int
    day: date
    officer: str | None
    change: int
    balance: int
    """For the warband and its officers together."""
    reason: str | None
    battle: str | None

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, (self.officer, self.reason, self.battle)))


@frozen
class TallyAccount:
    name: str
    of: Counted | None
    """None if the book does not name the tally, or no longer does."""
    total: int
    officers: tuple[Share, ...]
    """Each man's part, the highest first."""
    lines: tuple[TallyLine, ...]

    @property
    def title(self) -> str:
        return tally_title(self.name)


def tally_kinds(book: Mapping[str, Any]) -> dict[str, TallyKind]:
    """By name, in the alphabet's order."""
    keys = (key for key in book if is_tally_key(key) and key.endswith(".of"))
    return {
        name: TallyKind(name, Counted(book[f"tallies.{name}.of"]), book.get(f"tallies.{name}.column", False))
        for name in sorted((key.removeprefix("tallies.").removesuffix(".of") for key in keys), key=fold)
    }


def is_tally_key(key: str) -> bool:
    return key.startswith("tallies.")


def tally_spelling(reader: Reader, typed: str) -> str:
    """A name keeps its spelling for as long as the book or anybody's count has it."""
    name = fold(typed)
    return next((each for each in _names_in_use(reader) if fold(each) == name), typed)


def _names_in_use(reader: Reader) -> Iterator[str]:
    yield from (key.partition(".")[2].rpartition(".")[0] for key in reader.campaign.book if is_tally_key(key))
    for warband in reader.warbands():
        yield from warband.tallies
        yield from (name for man in reader.roster(warband.id) for name in man.tallies)


def tally_total(reader: Reader, warband: str, name: str) -> int:
    """What the dead and dismissed have done still counts for their warband."""
    own = reader.warband(warband).tallies.get(name, 0)
    return own + sum(man.tallies.get(name, 0) for man in reader.roster(warband))


def tally_accounts(moment: Moment, warband: str) -> list[TallyAccount]:
    """Every tally of the book, then any other that the warband has had."""
    kinds = tally_kinds(moment.campaign.book)
    lines: dict[str, list[TallyLine]] = {name: [] for name in kinds}
    balances: Counter[str] = Counter()
    for event in moment.warband_events(warband):
        if isinstance(moved := event.fact, TallyMoved):
            balances[moved.name] += moved.change
            stamp = event.stamp
            officer = None if event.originator_id == warband else moment.name(event.originator_id)
            battle = moment.name(stamp.battle) if stamp.battle else None
            lines.setdefault(moved.name, []).append(
                TallyLine(
                    stamp.number, stamp.day, officer, moved.change, balances[moved.name], moved.text, battle
                )
            )
    return [
        TallyAccount(
            name,
            kinds[name].of if name in kinds else None,
            balances[name],
            _by_officer(moment, warband, name),
            tuple(its_lines),
        )
        for name, its_lines in lines.items()
    ]


def _by_officer(reader: Reader, warband: str, name: str) -> tuple[Share, ...]:
    counts = (Share(man.name, man.tallies[name]) for man in reader.roster(warband) if name in man.tallies)
    return tuple(sorted(counts, key=lambda each: -each.count))
