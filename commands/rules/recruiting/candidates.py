"""Candidates from the generator: rolling one up, rerolling one of his dice, and hiring him (R38 to R41)."""

from typing import Any

from attrs import asdict, frozen

from commands.engine.fields import Amount, Name, NewName, Positive, ask, at_field
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.recruiting.generator import DICE, PATTERN, PRIMARY, RANK, SECONDARY, Generating
from commands.rules.recruiting.hiring import CHOSEN, JOINING_DICE, OPTIONS, Abilities, Joining
from commands.rules.recruiting.ranks import SKILLS, Recruit, SkillNames, enlist
from commands.rules.recruiting.recruiter import offer_rerolls
from commands.rules.recruiting.skill_lists import LISTS, SixLists
from commands.rules.recruiting.skills import STARTING_DICE, roll_starting_skills
from ledger.errors import Refused
from ledger.model.candidate import Candidate, GeneratorDie, Pattern
from ledger.model.recruits import CandidateHired
from ledger.model.vocabulary import Ability, Rank, SkillList
from ledger.text.language import N_, _
from projections.warband.candidates import dice_thrown, pool_of

NUMBER = N_("The candidate's number in this turn.")


@frozen(kw_only=True)
class TableResults:
    warband: Name = ask(N_("The warband."))
    rank: Rank | None = ask(RANK, None)
    pattern: Pattern | None = ask(PATTERN, None)
    primary: SkillList | None = ask(PRIMARY, None)
    secondary: SkillList | None = ask(SECONDARY, None)
    options: Abilities = ask(OPTIONS, ())
    ability: Ability | None = ask(CHOSEN, None)

    def generating(self, warband: str, number: int) -> Generating:
        given: dict[str, Any] = asdict(self, recurse=False) | {"warband": warband, "candidate": number}
        return Generating(**given)


@command(
    "candidate",
    N_("Roll up one candidate for hire. He is on offer until the turn ends."),
    {
        "warband": "Sea Hounds",
        "rank": "novice",
        "primary": "pistols",
        "secondary": "gunner",
        "dice": {"pattern": 3},
    },
    dice=DICE,
)
class RollUp(TableResults, Command):
    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field(R39="primary", R40="secondary")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        numbers = [each.number for each in pool_of(run.world, warband)]
        numbers += [question.state["candidate"] for question in run.questions(warband, None, Generating.name)]
        number, limit = max(numbers, default=0) + 1, run.figure("generator.candidates")
        if limit is not None and number > limit:
            run.forbid("candidates", _("Candidates in one turn, by your book: {n}.", n=limit))
        generating = self.generating(warband, number)
        generating.check(run)
        offer_rerolls(run, warband)
        run.attempt(generating, warband, warband)


@command(
    "reroll",
    N_("Spend one of the Recruiter's rerolls on a candidate's die."),
    {"warband": "Sea Hounds", "candidate": 1, "die": "pattern", "dice": {"recruiter": 3, "pattern": 3}},
    dice=DICE,
)
class Reroll(TableResults, Command):
    candidate: Positive = ask(NUMBER)
    die: GeneratorDie = ask(N_("The die to roll again."))

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field("die")
    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        candidate = on_offer(run, warband, self.candidate)
        if self.die not in dice_thrown(candidate.gifted):
            raise Refused(_("The pattern die of candidate {n} was not a 6.", n=candidate.number))
        run.attempt(self.generating(warband, candidate.number), warband, warband)


@command(
    "recruit",
    N_("Hire one of this turn's candidates. He makes no joining roll."),
    {"warband": "Sea Hounds", "candidate": 1, "name": "Tom"},
    dice=(*JOINING_DICE, *STARTING_DICE),
)
class HireCandidate(Command):
    warband: Name = ask(N_("The warband."))
    candidate: Positive = ask(NUMBER)
    name: NewName = ask(N_("The officer's name."))
    xp: Amount | None = ask(N_("His starting XP. For a Skilled officer it comes from your book."), None)
    price: Amount | None = ask(N_("What he costs, if not the price of his rank."), None)
    skills: SkillNames = ask(SKILLS, ())
    options: Abilities = ask(OPTIONS, ())
    ability: Ability | None = ask(CHOSEN, None)
    lists: SixLists = ask(LISTS, ())

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        man = on_offer(run, warband, self.candidate)
        recruit = Recruit(
            name=self.name,
            rank=man.rank,
            primary=man.primary,
            secondary=man.secondary,
            xp=self.xp,
            price=self.price,
            skills=self.skills,
            note=run.common.note,
        )
        with at_field(purse="candidate" if self.price is None else "price"):
            officer = run.subject = enlist(run, warband, recruit, "hire")
        run.emit(warband, CandidateHired(man.number, officer))
        joining = Joining(officer, self.options, self.ability, self.lists, man.gifted, man.ability)
        run.attempt(joining, officer, warband)
        roll_starting_skills(run, officer)


def on_offer(run: Run, warband: str, number: int) -> Candidate:
    unsettled = [q for q in run.questions(warband, None, Generating.name) if q.state["candidate"] == number]
    run.wait_for(unsettled)
    run.drop(warband, unsettled)
    candidate = next((each for each in pool_of(run.world, warband) if each.number == number), None)
    if candidate is None:
        raise Refused(
            _("{warband} has no candidate {n} in this turn.", warband=run.world.name(warband), n=number)
        )
    if run.names.bind(f"c/{number}", bool, lambda: str(candidate.since)) != str(candidate.since):
        raise Refused(_("Candidate {n} would now be another man than the one who was meant.", n=number))
    if candidate.hired_as:
        name = run.world.name(candidate.hired_as)
        raise Refused(_("Candidate {n} has already been hired as {name}.", n=number, name=name))
    return candidate
