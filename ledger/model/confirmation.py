"""A side's agreement with a battle, and the figures that it covers."""

from ledger.events import Fact, fact
from ledger.references import StreamId, WarbandId
from ledger.value import frozen_value


@frozen_value
class BattleFigure:
    """One thing that a battle did, as a change and never as a balance."""

    kind: str
    """One of `projections.battle.figures.KINDS`."""
    subject: StreamId
    """The warband or officer."""
    amount: int = 0
    other: StreamId | None = None
    """The captor, or the side that accepted a surrender."""
    detail: str | None = None


@frozen_value
class Seen:
    """What stood when a command was given. It is kept with the command, so restating cannot renew it."""

    figures: tuple[BattleFigure, ...]
    by_player: bool = False


@fact("battle.confirmed/1")
class BattleConfirmed(Fact):
    """It lies on the battle's stream, and stands while the battle's figures are these."""

    warband: WarbandId
    figures: tuple[BattleFigure, ...]
    by_player: bool = False
    """Otherwise the referee confirmed for that side."""
    revision: int = 1
    """The last mend by which it knew of a new kind of figure. It does not cover later kinds."""
