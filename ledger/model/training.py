"""Facts of an officer's training: skills, skill lists and better characteristics."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.officer import Officer, Skill
from ledger.model.vocabulary import Characteristic, SkillList


@fact("skill.learned/1")
class SkillLearned(Fact):
    skill: Skill
    cause: str
    """"starting", "advance" or "award"."""

    def evolve(self, officer: Officer, event: Event) -> Officer:
        if self.cause == "advance":
            by_advance = officer.skills_by_advance + 1
            officer = evolve(officer, advances=officer.advances + 1, skills_by_advance=by_advance)
        # An opening balance records the skills that a man arrives with as awards.
        elif self.cause == "starting" or event.stamp.place == officer.joined:
            officer = evolve(officer, starting_skills=(*officer.starting_skills, self.skill))
        return evolve(officer, skills=(*officer.skills, self.skill))


@fact("characteristic.improved/1")
class CharacteristicImproved(Fact):
    characteristic: Characteristic

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(
            officer, profile=officer.profile.improved(self.characteristic), advances=officer.advances + 1
        )


@fact("list.gained/1")
class ListGained(Fact):
    """A Talented officer's second secondary list."""

    list: SkillList

    def evolve(self, officer: Officer, event: Event) -> Officer:
        return evolve(officer, secondary=(*officer.secondary, self.list))
