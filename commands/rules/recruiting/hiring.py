"""Hiring an officer, and the ability that he may turn out to have (R36, R37)."""

from typing import Annotated

from commands.engine.fields import Name, ask, at_field, list_of
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.engine.unused_fields import leave_unused, typed
from commands.rules.recruiting.ranks import Recruit, enlist, sole_ability
from commands.rules.recruiting.skill_lists import LISTS, SixLists, check_six_lists, roll_list
from commands.rules.recruiting.skills import STARTING_DICE, roll_starting_skills
from commands.rules.warband.abilities import check_ability, grant
from ledger.errors import InvalidInput
from ledger.model.campaign import is_banned
from ledger.model.dice import Purpose, Unused
from ledger.model.rulings import Ruling
from ledger.model.training import ListGained
from ledger.model.vocabulary import Ability
from ledger.references import OfficerId
from ledger.text.language import N_, _
from projections.book.house_terms import open_to_joiner

Abilities = Annotated[tuple[Ability, ...], list_of(Ability, longest=6)]
OPTIONS = N_("The abilities numbered 1 to 6, or all that are legal if fewer.")
CHOSEN = N_("The ability chosen, where the club's ruling allows a choice.")
JOINING_DICE = (Purpose.JOINING, Purpose.ABILITY, Purpose.LIST)


@command(
    "hire",
    N_("Hire an officer. On a joining roll of 6 he has an ability."),
    {
        "warband": "Sea Hounds",
        "name": "Finn",
        "rank": "novice",
        "primary": "pistols",
        "secondary": "speed",
        "dice": {"joining": 3},
    },
    dice=(*JOINING_DICE, *STARTING_DICE),
)
class Hire(Recruit, Command):
    warband: Name = ask(N_("The warband."))
    options: Abilities = ask(OPTIONS, ())
    lists: SixLists = ask(LISTS, ())

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        with at_field(purse="rank" if self.price is None else "price"):
            officer = run.subject = enlist(run, warband, self, "hire")
        run.attempt(Joining(officer, self.options, sole_ability(self), self.lists), officer, warband)
        roll_starting_skills(run, officer)


@procedure("joining", dice=JOINING_DICE)
class Joining(Procedure):
    officer: OfficerId
    options: Abilities = ask(OPTIONS, ())
    ability: Ability | None = ask(CHOSEN, None)
    lists: SixLists = ask(LISTS, ())
    gifted: bool | None = None
    """What the generator said, if he came from it (R38)."""
    revealed: Ability | None = None

    def carry_out(self, run: Run) -> None:
        officer = run.world.officer(self.officer)
        check_six_lists(run, officer, self.lists, "talented")
        if self.gifted is not None:
            run.pass_over(Purpose.JOINING, Unused.GENERATED)
        if officer.ability:
            leave_unused(run, Unused.SETTLED, options=typed(run, "options"), ability=typed(run, "ability"))
        elif ability := self._ability(run, officer.warband):
            grant(run, officer.id, ability, "rolled")
        else:
            leave_unused(run, Unused.NO_ABILITY, options=self.options, ability=self.ability)
        if run.world.officer(officer.id).ability is Ability.TALENTED:
            run.emit(officer.id, ListGained(roll_list(run, officer, self.lists)))
        else:
            leave_unused(run, Unused.NOT_TALENTED, lists=self.lists)

    def _ability(self, run: Run, warband: str) -> Ability | None:
        if self.revealed:
            check_ability(run, warband, self.revealed, captain=False)
            leave_unused(run, Unused.SETTLED, options=self.options, ability=self.ability)
            return self.revealed
        if self.ability and not may_choose(run, warband):
            run.forbid("R36", _("An officer who joins later rolls for his ability; it cannot be chosen."))
            leave_unused(run, Unused.SETTLED, options=self.options)
            return self.ability
        check_options(run, warband, self.options, self.ability)
        gifted = run.roll(Purpose.JOINING, self.officer) == 6 if self.gifted is None else self.gifted
        return pick_ability(run, warband, self.officer, self.options, self.ability) if gifted else None


def may_choose(run: Run, warband: str) -> bool:
    return len(open_to_joiner(run.world, warband)) < 6 and run.reading(Ruling.FEW_ABILITIES) == "choose"


def check_options(run: Run, warband: str, options: tuple[Ability, ...], chosen: Ability | None) -> None:
    """Called before any die is thrown, so that nothing is refused after rolling."""
    if len(set(options)) < len(options):
        raise InvalidInput(_("An ability can take only one of the six numbers."))
    blank = _banned_since(run, options)
    for ability in (*(each for each in options if each not in blank), *filter(None, [chosen])):
        check_ability(run, warband, ability, captain=False)
    wanted = min(6, len(open_to_joiner(run.world, warband)))
    if options and not blank and len(options) != wanted and not may_choose(run, warband):
        run.forbid("R37", _("Number {wanted} abilities, not {n}.", wanted=wanted, n=len(options)))


def _banned_since(run: Run, options: tuple[Ability, ...]) -> set[Ability]:
    """Those that an earlier entry numbered, and that the club has banned while the die was owed."""
    if typed(run, "options") or run.common.override:
        return set()
    return {each for each in options if is_banned(run.world.campaign, each)}


def pick_ability(
    run: Run, warband: str, subject: str, options: tuple[Ability, ...], chosen: Ability | None
) -> Ability | None:
    """With fewer than six left, a blank number is rolled again. With none left there is no ability."""
    legal = open_to_joiner(run.world, warband)
    if not legal:
        return None
    blank = _banned_since(run, options)
    if may_choose(run, warband):
        return chosen or (options[0] if len(options) == 1 and not blank else run.ask("ability", legal))
    if blank.issuperset(options):
        run.ask("options", legal)
    while (face := run.roll(Purpose.ABILITY, subject)) > len(options) or options[face - 1] in blank:
        continue
    return options[face - 1]
