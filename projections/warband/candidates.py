"""This turn's candidates for hire, and the Recruiter's rerolls."""

from attrs import Factory, frozen

from ledger.model.candidate import Candidate, GeneratorDie, Pattern, Rerolls
from ledger.model.dice import Unused
from ledger.model.vocabulary import Ability, Rank, SkillList
from ledger.text.language import _
from projections.replay.world import Reader
from projections.warband.ranks import RANK_PRICES, hire_price, starting_profile
from projections.warband.readiness import hindrance


@frozen
class CandidateLine:
    number: int
    rank: Rank
    pattern: Pattern
    primary: SkillList
    secondary: SkillList
    has_ability: bool
    ability: Ability | None
    rerolled: tuple[GeneratorDie, ...]
    hired_as: str | None
    price: int = Factory(lambda line: RANK_PRICES[line.rank], takes_self=True)

    @property
    def house_price(self) -> bool:
        return self.price != RANK_PRICES[self.rank]

    @property
    def profile(self) -> str:
        start = starting_profile(self.rank, self.primary)
        return f"{start.fight}/{start.shooting}+/{start.reaction}+"

    @property
    def rerollable(self) -> list[GeneratorDie]:
        return [die for die in dice_thrown(self.has_ability) if die not in self.rerolled]


@frozen
class Recruiting:
    warband: str
    turn: int
    candidates: tuple[CandidateLine, ...]
    recruiter: str | None
    recruiter_off: Unused | None
    """Why the warband has no rerolls."""
    rerolls: int | None
    """This turn's allowance; None until the Recruiter's die is rolled."""
    rerolls_left: int | None


def pool_of(reader: Reader, warband: str) -> list[Candidate]:
    return [each for each in reader.warband(warband).candidates if each.turn == reader.campaign.turn]


def rerolls_of(reader: Reader, warband: str) -> Rerolls | None:
    rerolls = reader.warband(warband).rerolls
    return rerolls if rerolls and rerolls.turn == reader.campaign.turn else None


def dice_thrown(gifted: bool) -> list[GeneratorDie]:
    """The dice that made a candidate. Only the 6 that gives him an ability calls for a second pattern die."""
    return [die for die in GeneratorDie if gifted or die is not GeneratorDie.AFTER_SIX]


def gift_in_words(gifted: bool, ability: Ability | None) -> str:
    if ability:
        return ability.label
    return _("an ability, shown once he is paid") if gifted else _("no ability")


def recruiting(reader: Reader, warband: str) -> Recruiting:
    recruiter = reader.holder(warband, Ability.RECRUITER)
    off, turn = hindrance(recruiter), reader.campaign.turn
    rerolls = Rerolls(turn, 0) if off else rerolls_of(reader, warband)
    return Recruiting(
        warband=reader.name(warband),
        turn=turn,
        candidates=tuple(_line(reader, each) for each in pool_of(reader, warband)),
        recruiter=recruiter.name if recruiter else None,
        recruiter_off=off,
        rerolls=rerolls.allowed if rerolls else None,
        rerolls_left=max(rerolls.allowed - rerolls.used, 0) if rerolls else None,
    )


def _line(reader: Reader, man: Candidate) -> CandidateLine:
    officer = reader.officer(man.hired_as) if man.hired_as else None
    return CandidateLine(
        number=man.number,
        rank=man.rank,
        pattern=man.pattern,
        primary=man.primary,
        secondary=man.secondary,
        has_ability=man.gifted,
        ability=officer.ability if officer else man.ability,
        rerolled=man.rerolled,
        hired_as=officer.name if officer else None,
        price=hire_price(reader.campaign.book, man.rank),
    )
