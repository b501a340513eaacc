"""Who has met whom, and how it went."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import field, frozen

from ledger.model.battle import Battle
from ledger.value import NOT_IN_JSON
from projections.replay.world import Reader


@frozen
class Meeting:
    """A warband's record against one rival. Two who both won or both lost a game have only played it."""

    rival: str
    played: int
    wins: int
    draws: int
    losses: int
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def games_of(reader: Reader, warband: str) -> list[Battle]:
    """Its battles that have ended."""
    return [battle for battle in map(reader.battle, reader.warband(warband).battles) if battle.ended]


def meetings(reader: Reader, warband: str, games: Iterable[Battle]) -> tuple[Meeting, ...]:
    """In the order first met."""
    records: dict[str, Counter[str | None]] = defaultdict(Counter)
    for game in games:
        own = game.result_of(warband)
        for rival in game.warbands:
            if rival != warband:
                records[rival][_between(own, game.result_of(rival))] += 1
    return tuple(
        Meeting(reader.warband_name(rival), each.total(), each["won"], each["drawn"], each["lost"], rival)
        for rival, each in records.items()
    )


def _between(own: str | None, theirs: str | None) -> str | None:
    if own == theirs:
        return own if own == "drawn" else None
    return "lost" if own == "lost" else "won"
