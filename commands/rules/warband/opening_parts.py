"""What an opening says of a warband's officers, ships and goods."""

from typing import Annotated

from attrs import frozen

from commands.engine.fields import (
    Amount,
    Games,
    Label,
    Labels,
    Name,
    NewName,
    Text,
    ask,
    between,
    list_of,
)
from commands.rules.market.gear import MOST_ITEMS
from ledger.errors import InvalidInput
from ledger.model.officer import (
    Profile,
    Skill,
)
from ledger.model.vocabulary import Ability, Characteristic, Rank, SkillList, Status
from ledger.text.language import N_, _
from projections.warband.ranks import starting_profile

Score = Annotated[int, between(0, 99)]
NAME = N_("Its name.")
SCORE = N_("The characteristic as it stands, 4 for 4+; by default that of his rank.")


@frozen(kw_only=True)
class Goods:
    name: NewName = ask(NAME)
    count: Annotated[int, between(1, MOST_ITEMS)] = ask(N_("How many."), 1)


@frozen(kw_only=True)
class KnownSkill:
    name: Label | None = ask(NAME, None)
    list: SkillList | None = ask(N_("Its skill list."), None)
    number: Annotated[int, between(1, 6)] | None = ask(N_("Its number in that list."), None)
    learned: bool = ask(N_("He did not start with it."), False)

    @property
    def skill(self) -> Skill:
        return Skill(self.name, self.list, self.number)


@frozen(kw_only=True)
class OldInjury:
    name: Label = ask(NAME)
    lowers: Characteristic | None = ask(N_("The characteristic that it makes one step worse."), None)


@frozen(kw_only=True)
class Vessel:
    name: NewName = ask(N_("The ship's name."))
    model: Label = ask(N_("Its class in your book."))
    guns: Amount = ask(N_("Its guns."), 0)
    modifications: Labels = ask(N_("The modifications that it comes with."), ())
    taken_from: Name | None = ask(N_("For a prize, its former owner. It may join the campaign later."), None)


@frozen(kw_only=True)
class OldTally:
    name: Label = ask(NAME)
    count: Amount = ask(N_("How many."))


Tallies = Annotated[tuple[OldTally, ...], list_of(OldTally)]
TALLIES = N_("The club's own tallies, as they stand.")
Cargo = Annotated[tuple[Goods, ...], list_of(Goods)]


@frozen(kw_only=True)
class OldHand:
    """An officer of any rank, with the career that he has had on paper."""

    name: NewName = ask(N_("The officer's name."))
    rank: Rank = ask(N_("His rank."))
    primary: SkillList = ask(N_("His primary skill list."))
    secondary: SkillList = ask(N_("His secondary skill list."))
    extra: SkillList | None = ask(N_("A Talented officer's second secondary list."), None)
    captain: bool = ask(N_("He is the captain."), False)
    ability: Ability | None = ask(N_("His ability."), None)
    xp: Amount | None = ask(N_("His XP as it stands."), None)
    earned_xp: Amount = ask(N_("How much of it he has earned since he was hired."), 0)
    advances: Score = ask(N_("The advances that he has taken for that."), 0)
    skills_by_advance: Score = ask(N_("How many of those advances gave him a skill."), 0)
    advances_owed: Score = ask(N_("The advances that he has still to roll."), 0)
    fight: Score | None = ask(SCORE, None)
    shooting: Score | None = ask(SCORE, None)
    reaction: Score | None = ask(SCORE, None)
    status: Status | None = ask(N_("His status."), None)
    misses: Games = ask(N_("The games that he must still miss."), 0)
    captor: Name | None = ask(N_("The warband that holds him. It may join the campaign later."), None)
    away: Games = ask(N_("The games that he is away for, counted apart from his wounds."), 0)
    away_for: Text | None = ask(N_("Why he is away, if not through wounds."), None)
    post: Label | None = ask(N_("His post."), None)
    note: Text | None = ask(N_("Free text."), None)
    skills: Annotated[tuple[KnownSkill, ...], list_of(KnownSkill)] = ask(N_("His skills."), ())
    gear: Cargo = ask(N_("His gear."), ())
    injuries: Annotated[tuple[OldInjury, ...], list_of(OldInjury)] = ask(N_("His lasting injuries."), ())
    tallies: Tallies = ask(TALLIES, ())

    @property
    def gone(self) -> bool:
        return self.status in (Status.DEAD, Status.DISMISSED)

    def unhurt_profile(self) -> Profile:
        """The profile given already shows his injuries, and recording them will take them off again."""
        usual = starting_profile(self.rank, self.primary)
        given = {each: getattr(self, each) for each in Characteristic}
        profile = Profile(
            *(getattr(usual, each) if score is None else score for each, score in given.items())
        )
        for injury in self.injuries:
            if injury.lowers and given[injury.lowers] is not None:
                profile = profile.improved(injury.lowers)
        return profile

    def check(self) -> None:
        implied = Status.CAPTIVE if self.captor else None
        if self.gone:
            wrong = bool(self.captain or self.captor or self.gear or self.away or self.advances_owed)
        elif implied or self.status is Status.CAPTIVE:
            wrong = not implied or self.status not in (None, implied)
        else:
            wrong = self.status is not None and (self.status is Status.FIT) == bool(self.misses or self.away)
        if wrong:
            raise InvalidInput(
                _(
                    "The status of {name} does not fit the rest. A captive needs a captor, a wounded or "
                    "absent man games to miss, and a man who is gone holds nothing.",
                    name=self.name,
                )
            )
        if self.xp is not None and self.earned_xp > self.xp:
            raise InvalidInput(_("{name} cannot have earned more XP than he has.", name=self.name))
        if self.skills_by_advance > min(self.advances, len(self.skills)):
            raise InvalidInput(
                _("{name} cannot have more skills from advances than skills or advances.", name=self.name)
            )
        if any(not (skill.name or (skill.list and skill.number)) for skill in self.skills):
            raise InvalidInput(
                _("Each skill of {name} needs a name, or a list and a number.", name=self.name)
            )
