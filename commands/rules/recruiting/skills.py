"""Skills by name and number, and the ones that an officer starts with (R41)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from commands.engine.fields import Name, Reads, ask, at_field, between, read_name
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.engine.unused_fields import leave_unused
from ledger.errors import InvalidInput
from ledger.model.dice import DieRolled, Purpose, Unused
from ledger.model.officer import Officer, Skill
from ledger.model.training import SkillLearned
from ledger.model.vocabulary import Rank, SkillList
from ledger.text.language import N_, _
from ledger.text.spelling import fold

NUMBERS = range(1, 7)
STARTING_DICE = (Purpose.SKILLS, Purpose.SECONDARY_SKILL)


def _read_skill(value: Any) -> str:
    if type(value) is not int and not (value := read_name(value)).isdecimal():
        return str(value)
    return str(between(NUMBERS[0], NUMBERS[-1]).read(int(value)))


SkillName = Annotated[str, Reads(_read_skill)]
"""A skill's name, or its number in a list."""


def numbered(run: Run, within: SkillList, number: int, name: str | None = None) -> Skill:
    return Skill(run.figure(f"skills.{within}.{number}", name), within, number)


def in_book(run: Run, lists: Sequence[SkillList]) -> list[Skill]:
    return [skill for each in lists for number in NUMBERS if (skill := numbered(run, each, number)).name]


def identify(run: Run, typed: str, within: SkillList | None) -> Skill:
    """The skill that was typed, with whatever the book adds. `within` is where to look first."""
    if within and typed.isdecimal():
        return numbered(run, within, int(typed))
    listed = in_book(run, [within, *SkillList] if within else list(SkillList))
    return next((each for each in listed if fold(str(each)) == fold(typed)), Skill(typed, within))


def knows(run: Run, officer: Officer, skill: Skill) -> bool:
    def marks(of: Skill) -> set[object]:
        names = {fold(of.name)} if of.name else set()
        if of.list and of.number:
            return {*names, (of.list, of.number), fold(str(numbered(run, of.list, of.number)))}
        return {*names}

    return any(marks(skill) & marks(known) for known in officer.skills)


def already_known(officer: Officer, skill: Skill) -> str:
    return _("{name} already knows the skill {skill}.", name=officer.name, skill=skill)


def learn(run: Run, officer: str, typed: str, within: SkillList | None, cause: str) -> None:
    """A bare number is one of his primary list."""
    learner = run.world.officer(officer)
    skill = identify(run, typed, within or (learner.primary if typed.isdecimal() else None))
    if knows(run, learner, skill):
        run.forbid("skill", already_known(learner, skill))
    run.emit(officer, SkillLearned(skill, cause))


def starting_count(run: Run, rank: Rank) -> int | None:
    allowed: int | None = run.figure(f"generator.skills.{rank}")
    return allowed


def name_starting_skills(run: Run, officer: str, names: Sequence[str]) -> None:
    rank = run.world.officer(officer).rank
    if names and (allowed := starting_count(run, rank)) is not None and len(names) > allowed:
        run.forbid(
            "R41", _("Starting skills for the rank {rank}, by your book: {n}.", rank=rank.label, n=allowed)
        )
    for name in names:
        learn(run, officer, name, None, "starting")


def roll_starting_skills(run: Run, officer: str, within: SkillList | None = None) -> None:
    """Takes the dice that are there. The program rolls only as many as the book gives his rank."""
    man = run.world.officer(officer)
    allowed = starting_count(run, man.rank)

    def has_room() -> bool:
        return allowed is None or len(run.world.officer(officer).starting_skills) < allowed

    secondary = within if within in man.secondary else man.secondary[0]
    rolled_there = any(skill.number and skill.list in man.secondary for skill in man.starting_skills)
    entitled = not man.secondary_lists or (man.rank is not Rank.NOVICE and not rolled_there)
    if entitled and has_room():
        next(_throws(run, officer, Purpose.SECONDARY_SKILL, secondary, may_roll=False), None)
    primary = within if within and within in man.primary_lists else man.primary
    throws = _throws(run, officer, Purpose.SKILLS, primary, may_roll=allowed is not None)
    while has_room() and next(throws, None):
        continue


def _throws(run: Run, officer: str, purpose: Purpose, within: SkillList, *, may_roll: bool) -> Iterator[int]:
    """Each step throws one die. A skill that he has already gives nothing, so another die may follow."""
    while not run.declines(purpose) or run.dice.holds(purpose):
        man = run.world.officer(officer)
        if all(knows(run, man, numbered(run, within, number)) for number in NUMBERS):
            run.pass_over(purpose, Unused.KNOWN_SKILL)
            return
        if (face := run.dice.draw(purpose, officer, may_roll=may_roll)) is None:
            return
        if knows(run, man, skill := numbered(run, within, face)):
            thrower = run.dice.drawn[-1].source
            run.emit(officer, DieRolled(purpose, face, thrower, Unused.KNOWN_SKILL, carried=True))
        else:
            run.emit(officer, SkillLearned(skill, "starting"))
        yield face


@command(
    "skill",
    N_("Roll an officer's starting skills, or record a skill that your book awards."),
    {"officer": "Pike", "skill": "Fencer"},
    dice=STARTING_DICE,
)
class GainSkill(Command):
    officer: Name = ask(N_("The officer."))
    skill: SkillName | None = ask(N_("The skill: its name, or its number in the list."), None)
    list: SkillList | None = ask(N_("The skill list, where he has a choice."), None)

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    @at_field("skill")
    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        if self.skill:
            learn(run, officer.id, self.skill, self.list, "award")
            return
        if self.list:
            check_list(run, officer, self.list, (officer.primary, *officer.secondary), "R41")
        roll_starting_skills(run, officer.id, self.list)
        if any(type(event.fact) is DieRolled for event in run.events):
            learned = [event.fact.skill.list for event in run.events if type(event.fact) is SkillLearned]
            if self.list not in learned:
                leave_unused(run, Unused.BY_THE_DICE, list=self.list)
            return
        if not run.common.dice:
            raise InvalidInput(
                _("Name a skill, or give the skill dice. The program rolls only what your book allows.")
            )
        run.forbid("R41", _("{name} has no such roll for a starting skill left.", name=officer.name))


def not_among(officer: Officer, lists: Sequence[SkillList]) -> str:
    labels = ", ".join(each.label for each in lists)
    return _("Here {name} can use only these lists: {lists}.", name=officer.name, lists=labels)


def check_list(run: Run, officer: Officer, chosen: SkillList, lists: Sequence[SkillList], rule: str) -> None:
    if chosen not in lists:
        run.forbid(rule, not_among(officer, lists))
