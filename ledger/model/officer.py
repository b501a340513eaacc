"""An officer's stream: his profile, experience, wounds, captivity and end."""

from attrs import Factory, evolve

from ledger.events import Event, Fact, Stamp, fact
from ledger.model.vocabulary import Ability, Characteristic, Fate, Outcome, Rank, SkillList, Source, Status
from ledger.places import Place, slot_number
from ledger.references import OfficerId, WarbandId
from ledger.value import frozen_value


@frozen_value
class Profile:
    """Fight is better high. Shooting and Reaction are targets, so 4 is "4+" and lower is better."""

    fight: int
    shooting: int
    reaction: int

    def improved(self, characteristic: Characteristic, steps: int = 1) -> "Profile":
        change = steps if characteristic is Characteristic.FIGHT else -steps
        return evolve(self, **{characteristic.value: getattr(self, characteristic) + change})

    def __str__(self) -> str:
        return f"{self.fight}/{self.shooting}+/{self.reaction}+"


@frozen_value
class Skill:
    """The skill tables are the book's, so a skill may be known by its name, its number in a list, or both."""

    name: str | None = None
    list: SkillList | None = None
    number: int | None = None

    def __str__(self) -> str:
        return self.name or f"{self.list.label if self.list else ''} {self.number}"


@frozen_value
class LastingInjury:
    name: str
    lowers: Characteristic | None = None
    """The characteristic that it has made one step worse."""

    def __str__(self) -> str:
        return f"{self.name} ({self.lowers.label} -1)" if self.lowers else self.name


@frozen_value
class Officer:
    id: str
    warband: str
    name: str
    rank: Rank
    profile: Profile
    primary: SkillList
    secondary: tuple[SkillList, ...]
    joined: Place
    ability: Ability | None = None
    starting_xp: int | None = None
    """None while the book's figure is owed."""
    earned_xp: int = 0
    awards: tuple[tuple[Stamp, int], ...] = ()
    misses: int = 0
    """Games still to miss through wounds."""
    away: int = 0
    """Games still to miss for any other reason."""
    captor: str | None = None
    captured_in: str | None = None
    injured_in: int | None = None
    """The entry of his latest injury result."""
    treated_in: str | None = None
    """The battle after which a Surgeon last raised his result."""
    gone: Status | None = None
    left: Place | None = None
    note: str | None = None
    skills: tuple[Skill, ...] = ()
    advances: int = 0
    post: str | None = None
    injuries: tuple[LastingInjury, ...] = ()
    away_for: str | None = None
    stripped: tuple[str, ...] = ()
    """The items that his captor has taken from him in this captivity."""
    starting_skills: tuple[Skill, ...] = ()
    """Those of his skills that came neither from an advance nor from a later award."""
    skills_by_advance: int = 0
    tallies: dict[str, int] = Factory(dict)

    @property
    def gone_in(self) -> int | None:
        return slot_number(self.left[0]) if self.left else None

    @property
    def primary_lists(self) -> tuple[SkillList, ...]:
        """Both of a Diligent officer's lists are primary."""
        return (self.primary, *self.secondary) if self.ability is Ability.DILIGENT else (self.primary,)

    @property
    def secondary_lists(self) -> tuple[SkillList, ...]:
        return () if self.ability is Ability.DILIGENT else self.secondary

    @property
    def xp(self) -> int | None:
        return None if self.starting_xp is None else self.starting_xp + self.earned_xp

    @property
    def status(self) -> Status:
        if self.gone:
            return self.gone
        if self.captor:
            return Status.CAPTIVE
        if self.misses:
            return Status.WOUNDED
        return Status.ABSENT if self.away else Status.FIT


@fact("officer.joined/1")
class OfficerJoined(Fact):
    warband: WarbandId
    name: str
    rank: Rank
    profile: Profile
    primary: SkillList
    secondary: SkillList
    note: str | None = None

    def evolve(self, officer: None, event: Event) -> Officer:
        return Officer(
            id=event.originator_id,
            warband=self.warband,
            name=self.name,
            rank=self.rank,
            profile=self.profile,
            primary=self.primary,
            secondary=(self.secondary,),
            joined=event.stamp.place,
            note=self.note,
        )


@fact("xp.started/1")
class StartingXpSet(Fact):
    xp: int
    source: Source

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, starting_xp=self.xp)


@fact("xp.gained/1")
class XpGained(Fact):
    gain: int

    def evolve(self, officer: Officer, event: Event) -> Officer:
        awards = (*officer.awards, (event.stamp, self.gain))
        return evolve(officer, earned_xp=officer.earned_xp + self.gain, awards=awards)


@fact("ability.gained/1")
class AbilityGained(Fact):
    ability: Ability
    cause: str
    """"founding", "rolled" or "opening"."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, ability=self.ability)


def row_number(row: int) -> str:
    """An injury row as people read it. One of a further table has two digits, and 25 reads 2/5."""
    return "/".join(str(row))


@fact("injury.resolved/1")
class InjuryResolved(Fact):
    """`outcome` is None for a result that kills; the death is a fact of its own."""

    result: int
    outcome: Outcome | None
    misses: int = 0
    treated_by: OfficerId | None = None
    dodged: bool = False
    further: int | None = None
    """The face on the further table that the result led to."""
    fate: Fate | None = None
    """A capture or a lasting injury, told by a fact of its own. `outcome` then says if he is wounded."""
    house: bool = False
    """The row is the club's own."""

    @property
    def row(self) -> str:
        return f"{self.result}/{self.further}" if self.further else str(self.result)

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(
            officer,
            misses=officer.misses + self.misses,
            injured_in=event.stamp.number,
            treated_in=event.stamp.battle if self.treated_by else None,
        )


@fact("game.missed/1")
class GameMissed(Fact):
    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, misses=max(officer.misses - 1, 0), away=max(officer.away - 1, 0))


@fact("officer.captured/1")
class OfficerCaptured(Fact):
    captor: WarbandId

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, captor=self.captor, captured_in=event.stamp.battle, stripped=())


@fact("capture.spared/1")
class CaptureSpared(Fact):
    """His injury row says capture, but he has a `captor` already, or there was no other side."""

    captor: WarbandId | None = None


@fact("escape.failed/1")
class EscapeFailed(Fact):
    needed: int


@fact("officer.freed/1")
class OfficerFreed(Fact):
    captor: WarbandId
    cause: str
    """"released", "ransomed", "swapped", "rescued", "escaped" or "left-for-dead"."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, captor=None)


@fact("officer.died/1")
class OfficerDied(Fact):
    cause: str
    """"wounds", "hanged", or "earlier" than his warband joined the campaign."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, gone=Status.DEAD, left=event.stamp.place, captor=None, misses=0, away=0)
