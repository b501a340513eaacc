"""The aggregates of a campaign at one moment."""

from typing import Any, Self, cast

from ledger.events import Event
from ledger.model.battle import Battle
from ledger.model.campaign import Campaign
from ledger.model.dispute import Dispute
from ledger.model.officer import Officer
from ledger.model.vocabulary import Ability
from ledger.model.warband import Warband
from ledger.streams import BATTLE, CAMPAIGN, kind_of
from ledger.text.spelling import fold


class Reader:
    """Typed access to aggregates, whether they are all in memory or replayed on demand."""

    def get(self, stream: str) -> Any:
        """The stream's aggregate, or None if it does not exist at this moment."""
        raise NotImplementedError

    @property
    def campaign(self) -> Campaign:
        return cast("Campaign", self.get(CAMPAIGN))

    def warband(self, stream: str) -> Warband:
        return cast("Warband", self.get(stream))

    def officer(self, stream: str) -> Officer:
        return cast("Officer", self.get(stream))

    def battle(self, stream: str) -> Battle:
        return cast("Battle", self.get(stream))

    def name(self, stream: str) -> str:
        return getattr(self.get(stream), "name", stream)

    def warband_name(self, stream: str) -> str:
        """Without replaying that warband, unless it is an outsider."""
        return self.campaign.warbands.get(stream) or self.name(stream)

    def warbands(self) -> list[Warband]:
        return [self.get(stream) for stream in self.campaign.warbands]

    def roster(self, warband: str) -> list[Officer]:
        """Everyone who ever served, the dead included."""
        return [self.get(stream) for stream in self.warband(warband).officers]

    def serving(self, warband: str) -> list[Officer]:
        return [officer for officer in self.roster(warband) if not officer.gone]

    def holder(self, warband: str, ability: Ability) -> Officer | None:
        return next((officer for officer in self.serving(warband) if officer.ability is ability), None)


class World(Reader):
    """Every aggregate in memory, as a decision needs them."""

    def __init__(self) -> None:
        self.aggregates: dict[str, Any] = {}
        self.named: dict[tuple[str, str], tuple[str, ...]] = {}
        """Everything of a kind that has ever borne a name."""
        self.renamings = 0
        self._disputes: dict[str, None] = {}

    def get(self, stream: str) -> Any:
        return self.aggregates.get(stream)

    def apply(self, event: Event) -> Any:
        """Evolves the event's aggregate, and returns it as it was before."""
        stream = event.originator_id
        before = self.aggregates.get(stream)
        after = self.aggregates[stream] = event.fact.evolve(before, event)
        if after is not before and (name := getattr(after, "name", None)) != getattr(before, "name", None):
            self.renamings += before is not None
            key = kind_of(stream), fold(name)
            if stream not in self.named.get(key, ()):
                self.named[key] = (*self.named.get(key, ()), stream)
        if type(after) is Dispute:
            self._disputes[stream] = None
        return before

    def roster(self, warband: str) -> list[Officer]:
        """Most commands ask for it and it grows with every death, so it skips the calls of `get`."""
        return list(map(self.aggregates.__getitem__, self.aggregates[warband].officers))

    def battle_called(self, name: str) -> Battle | None:
        """By its id, its name, or one that it has had."""
        keys = (
            [name] if kind_of(name) == BATTLE and self.get(name) else self.named.get((BATTLE, fold(name)), ())
        )
        found: list[Battle] = [battle for key in keys if (battle := self.get(key))]
        return max(found, key=lambda battle: fold(battle.name) == fold(name), default=None)

    def disputes(self) -> list[Dispute]:
        return [dispute for stream in self._disputes if (dispute := self.aggregates.get(stream))]

    def fork(self) -> Self:
        copy = type(self)()
        copy.aggregates, copy.named = self.aggregates.copy(), self.named.copy()
        copy._disputes, copy.renamings = self._disputes.copy(), self.renamings
        return copy
