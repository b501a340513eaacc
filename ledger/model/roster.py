"""Names, notes, posts, absences, lasting injuries and departures."""

from typing import Any

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.officer import LastingInjury, Officer
from ledger.model.vocabulary import Characteristic, Nation, Status
from ledger.model.warband import Warband
from ledger.references import ThingId


@fact("renamed/1")
class Renamed(Fact):
    """A warband or an officer."""

    name: str
    was: str

    def evolve(self, named: Any, event: Event) -> Any:
        return evolve(named, name=self.name)


@fact("noted/1")
class Noted(Fact):
    """A warband, an officer or a battle. The latest note is the one that a sheet shows."""

    text: str

    def evolve(self, noted: Any, event: Event) -> Any:
        return evolve(noted, note=self.text or None)


@fact("post.assigned/1")
class PostAssigned(Fact):
    post: str | None

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, post=self.post)


@fact("absence.set/1")
class AbsenceSet(Fact):
    games: int
    text: str | None = None

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, away=self.games, away_for=self.text)


@fact("injury.lasted/1")
class InjuryLasted(Fact):
    injury: LastingInjury
    spared: Characteristic | None = None
    """What it would have lowered, had that not been at its worst."""
    floored: bool = False
    """That worst is the club's own floor."""
    house: bool = False
    """The club's own injury row gave it."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        lowers = self.injury.lowers
        profile = officer.profile.improved(lowers, -1) if lowers else officer.profile
        return evolve(officer, injuries=(*officer.injuries, self.injury), profile=profile)


@fact("injury.cured/1")
class InjuryCured(Fact):
    injury: LastingInjury | None = None
    games: int = 0
    """Games that he no longer has to miss."""
    capped: bool = False
    """What the injury lowered is at its best already, and gets nothing back."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        injuries, profile = list(officer.injuries), officer.profile
        if self.injury and self.injury in injuries:
            injuries.remove(self.injury)
            if self.injury.lowers and not self.capped:
                profile = profile.improved(self.injury.lowers)
        return evolve(
            officer, injuries=tuple(injuries), profile=profile, misses=max(officer.misses - self.games, 0)
        )


@fact("prisoner.stripped/1")
class PrisonerStripped(Fact):
    items: tuple[ThingId, ...]

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, stripped=(*officer.stripped, *self.items))


@fact("officer.dismissed/1")
class OfficerDismissed(Fact):
    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, gone=Status.DISMISSED, left=event.stamp.place, captor=None, misses=0, away=0)


@fact("warband.retired/1")
class WarbandRetired(Fact):
    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, retired_in=event.stamp.number)


@fact("wound.carried/1")
class WoundCarried(Fact):
    """From before the warband joined the campaign."""

    misses: int

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, misses=officer.misses + self.misses)


@fact("outsider.named/1")
class OutsiderNamed(Fact):
    """A captor that is not in the campaign. It is in no list, and has no nation until it joins."""

    name: str

    def evolve(self, warband: None, event: Event) -> Warband:
        return Warband(event.originator_id, self.name, Nation.ENGLISH)
