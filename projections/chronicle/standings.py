"""The warbands side by side. The supplement names no overall winner, so the order is a convention."""

from collections.abc import Iterable

from attrs import field, frozen

from ledger.model.vocabulary import Nation, Status
from ledger.model.warband import BattleJoined
from ledger.value import NOT_IN_JSON
from projections.replay.history import Moment
from projections.warband.sheet import sheet_of


@frozen
class Standing:
    warband: str
    nation: Nation
    battles: int
    wins: int
    gold: int
    luck: int
    serving: int
    dead: int
    retired: bool
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def standings(moment: Moment) -> list[Standing]:
    return ranked(standing(moment, warband) for warband in moment.campaign.warbands)


def ranked(rows: Iterable[Standing]) -> list[Standing]:
    """By wins, then Luck, then gold."""
    return sorted(rows, key=lambda row: (-row.wins, -row.luck, -row.gold))


def standing(moment: Moment, warband: str) -> Standing:
    sheet = sheet_of(moment, warband)
    battles = [moment.battle(e.fact.battle) for e in moment.events(warband) if type(e.fact) is BattleJoined]
    return Standing(
        warband=sheet.warband,
        nation=sheet.nation,
        battles=len(battles),
        wins=sum(warband in battle.winners for battle in battles),
        gold=sheet.gold,
        luck=sheet.luck,
        serving=sum(officer.serving for officer in sheet.officers),
        dead=sum(officer.status is Status.DEAD for officer in sheet.officers),
        retired=sheet.retired,
        id=warband,
    )
