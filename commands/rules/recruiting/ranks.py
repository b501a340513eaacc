"""What a new officer costs and starts with (R27 to R29)."""

from typing import Annotated

from attrs import frozen

from commands.engine.fields import LONGEST_LIST, Amount, NewName, Text, ask, at_field, list_of
from commands.engine.registry import procedure
from commands.engine.run import Procedure, Run
from commands.rules.recruiting.skills import SkillName, name_starting_skills
from commands.rules.warband.gold import pay
from ledger.errors import Refused
from ledger.model.officer import OfficerJoined, Profile, StartingXpSet
from ledger.model.vocabulary import Ability, Rank, SkillList, Source
from ledger.model.warband import OfficerEnlisted
from ledger.references import OfficerId
from ledger.streams import OFFICER
from ledger.text.language import N_, _
from ledger.text.spelling import fold, quoted
from projections.warband.ranks import RANK_PRICES, hire_price, starting_profile

MOST_OFFICERS = LONGEST_LIST
"""In one warband, the dead included."""

STARTING_XP = {Rank.NOVICE: 4, Rank.VETERAN: 19}  # The Skilled figure is missing from the supplement.

SkillNames = Annotated[tuple[str, ...], list_of(SkillName)]
SKILLS = N_("His starting skills, by name or by number in his primary list.")


@frozen(kw_only=True)
class Recruit:
    name: NewName = ask(N_("The officer's name."))
    rank: Rank = ask(N_("His rank."))
    primary: SkillList = ask(N_("His primary skill list."))
    secondary: SkillList = ask(N_("His secondary skill list."))
    ability: Annotated[tuple[Ability, ...], list_of(Ability, or_one=True)] | None = ask(
        N_("His ability."), None
    )
    xp: Amount | None = ask(N_("His starting XP. For a Skilled officer it comes from your book."), None)
    price: Amount | None = ask(N_("What he costs, if not the price of his rank."), None)
    skills: SkillNames = ask(SKILLS, ())
    note: Text | None = ask(N_("Free text."), None)


def sole_ability(recruit: Recruit) -> Ability | None:
    if recruit.ability and len(recruit.ability) > 1:
        raise Refused(_("{name} can have only one ability.", name=recruit.name), "R31")
    return recruit.ability[0] if recruit.ability else None


def check_name_is_free(run: Run, warband: str, name: str) -> None:
    namesakes = (run.world.get(officer) for officer in run.world.named.get((OFFICER, fold(name)), ()))
    if any(o and o.warband == warband and not o.gone and fold(o.name) == fold(name) for o in namesakes):
        raise Refused(
            _(
                "{warband} already has an officer called {name}.",
                warband=run.world.name(warband),
                name=quoted(name),
            )
        )


def sign_on(run: Run, warband: str, recruit: Recruit, profile: Profile) -> str:
    check_name_is_free(run, warband, recruit.name)
    if len(run.world.warband(warband).officers) >= MOST_OFFICERS:
        raise Refused(_("A warband can have at most {n} officers, the dead included.", n=MOST_OFFICERS))
    officer = run.names.mint(OFFICER, recruit.name)
    run.emit(
        officer,
        OfficerJoined(
            warband, recruit.name, recruit.rank, profile, recruit.primary, recruit.secondary, recruit.note
        ),
    )
    run.emit(warband, OfficerEnlisted(officer))
    return officer


@at_field(R40="secondary")
def enlist(run: Run, warband: str, recruit: Recruit, cause: str) -> str:
    """Every way of taking on an officer comes through here, so each is charged once."""
    if recruit.primary is recruit.secondary:
        run.forbid("R40", _("{name} needs two different skill lists.", name=recruit.name))
    with at_field("name"):
        officer = sign_on(run, warband, recruit, starting_profile(recruit.rank, recruit.primary))
    listed = hire_price(run.world.campaign.book, recruit.rank)
    price = (
        run.figure(f"founding.price.{recruit.rank}", recruit.price) if cause == "founding" else recruit.price
    )
    if price is None or price == listed:
        source = Source.SUPPLEMENT if listed == RANK_PRICES[recruit.rank] else Source.HOUSE
        pay(run, warband, listed, "hire", source, subject=officer)
    else:
        pay(run, warband, price, "hire", Source.BOOK, subject=officer, listed=listed)
    with at_field("skills"):
        name_starting_skills(run, officer, recruit.skills)
    run.attempt(StartingXp(officer, recruit.xp), officer, warband)
    return officer


@procedure("starting-xp")
class StartingXp(Procedure):
    officer: OfficerId
    xp: Amount | None = ask(N_("His starting XP. For a Skilled officer it comes from your book."), None)

    def carry_out(self, run: Run) -> None:
        rank = run.world.officer(self.officer).rank
        if rank in STARTING_XP:
            xp = STARTING_XP[rank] if self.xp is None else self.xp
        elif (xp := run.figure("xp.skilled", self.xp)) is None:
            run.ask("xp")
        run.emit(
            self.officer, StartingXpSet(xp, Source.SUPPLEMENT if xp == STARTING_XP.get(rank) else Source.BOOK)
        )
