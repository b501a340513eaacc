"""What a campaign keeps of the seasons before it."""

from attrs import Factory, evolve

from ledger.events import Event, Fact, fact
from ledger.model.flags import Flag
from ledger.model.officer import Officer, Skill
from ledger.value import frozen_value


@frozen_value
class Champion:
    """A warband in first place."""

    warband: str
    flag: Flag
    player: str | None = None

    def __str__(self) -> str:
        return f"{self.warband} ({self.player})" if self.player else self.warband


@frozen_value
class EarlierSeason:
    """A campaign from which this one was begun, as it stood then."""

    name: str
    checkpoint: str
    warbands: dict[str, str] = Factory(dict)
    """Those that came along: by their ids there, the names under which they joined this one."""
    champions: tuple[Champion, ...] = ()


@fact("career.carried/1")
class CareerCarried(Fact):
    """What an officer earned before his warband joined. It is no award or advance of this campaign."""

    earned_xp: int = 0
    advances: int = 0
    skills_by_advance: int = 0
    learned: tuple[Skill, ...] = ()
    """Those of his skills that he did not start with."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        starting = list(officer.starting_skills)
        for skill in self.learned:
            if skill in starting:
                starting.remove(skill)
        return evolve(
            officer,
            earned_xp=officer.earned_xp + self.earned_xp,
            advances=officer.advances + self.advances,
            skills_by_advance=officer.skills_by_advance + self.skills_by_advance,
            starting_skills=tuple(starting),
        )
