"""One advance, from its die to the better characteristic or the new skill (R42 to R44)."""

from collections.abc import Sequence

from commands.engine.fields import ask
from commands.engine.registry import procedure
from commands.engine.run import Pause, Procedure, Run
from commands.engine.unused_fields import leave_unused, typed
from commands.rules.recruiting.skill_lists import LIST, LISTS, SixLists, check_six_lists, roll_list
from commands.rules.recruiting.skills import (
    NUMBERS,
    SkillName,
    already_known,
    check_list,
    identify,
    in_book,
    knows,
    not_among,
    numbered,
)
from commands.rules.warband.bounds import at_best
from commands.rules.warband.luck import move_luck
from ledger.errors import Refused
from ledger.model.dice import DieRolled, Purpose, Thrower, Unused
from ledger.model.mends import Mend
from ledger.model.officer import Officer, Skill
from ledger.model.rulings import Ruling
from ledger.model.training import CharacteristicImproved, SkillLearned
from ledger.model.vocabulary import Characteristic, SkillList, Source, Term
from ledger.references import OfficerId
from ledger.text.language import N_, _
from projections.warband.ranks import MATCHING


class Option(Term):
    CHARACTERISTIC = "characteristic", N_("a better characteristic")
    PRIMARY = "primary", N_("a chosen primary skill")
    SECONDARY = "secondary", N_("a rolled secondary skill")
    OTHER = "other", N_("a rolled skill of another list")


DICE = (Purpose.ADVANCE, Purpose.LIST, Purpose.SKILL)
CHARACTERISTIC = N_("The characteristic to improve, where he has a choice.")
SKILL = N_("The skill: its name, or its number in the list.")
OPTION = N_("Where the new skill comes from; after two sixes it may be a characteristic instead.")


@procedure("advance", dice=DICE)
class Advancing(Procedure):
    interchangeable = True

    officer: OfficerId
    characteristic: Characteristic | None = ask(CHARACTERISTIC, None)
    skill: SkillName | None = ask(SKILL, None)
    option: Option | None = ask(OPTION, None)
    list: SkillList | None = ask(LIST, None)
    lists: SixLists = ask(LISTS, ())
    announcing: bool = False
    """An XP award only says that the roll is due."""
    lucky: bool = False
    committed: Option | None = None
    table: SkillList | None = None
    """The list to roll on. It and `committed` are fixed, so a poor roll cannot become a choice."""

    def carry_out(self, run: Run) -> None:
        if self.announcing:
            self.announcing = False
            raise Pause(Purpose.ADVANCE.value, Purpose.ADVANCE)
        officer = run.world.officer(self.officer)
        if self.table is None:
            self._check(run, officer)
            option = self._option(run, officer, self._roll(run, officer))
            if option is Option.CHARACTERISTIC:
                run.emit(officer.id, CharacteristicImproved(self._characteristic(run, officer)))
                self._leave_unused(run, option, "skill", "list", "lists")
                return
            if option is Option.PRIMARY:
                run.emit(
                    officer.id, SkillLearned(self._chosen(run, officer, officer.primary_lists), "advance")
                )
                self._leave_unused(run, option, "characteristic", "lists")
                return
            other = option is Option.OTHER
            self.table = (
                roll_list(run, officer, self.lists) if other else self._one_of(run, officer.secondary)
            )
            self._leave_unused(run, option, "list" if other else "lists")
            self.option = self.committed = option
        elif self.option is not self.committed:
            raise Refused(_("The option is already on the record. To change it, correct that entry."), "R43")
        else:
            leave_unused(run, Unused.SETTLED, list=typed(run, "list"), lists=typed(run, "lists"))
        run.emit(officer.id, SkillLearned(self._rolled(run, officer, self.table), "advance"))
        self._leave_unused(run, self.option, "characteristic")

    def _leave_unused(self, run: Run, taken: Option | None, *fields: str) -> None:
        """`fields` are those that the way which was `taken` has no use for."""
        values = {field: getattr(self, field) for field in fields}
        leave_unused(
            run, Unused.OTHER_ADVANCE, option=None if self.option is taken else self.option, **values
        )

    def _check(self, run: Run, officer: Officer) -> None:
        """All that can be judged before a die is thrown."""
        if self.characteristic and self.characteristic not in (open_ := improvable(run, officer)):
            labels = ", ".join(each.label for each in open_) or "-"
            message = _("{name} can improve only: {choices}.", name=officer.name, choices=labels)
            better = getattr(officer.profile.improved(self.characteristic), self.characteristic)
            if better < 1 and run.mended(Mend.LEAGUE_RULES):  # No waiver gives a die a face below 1.
                raise Refused(message, "R42")
            run.forbid("R42", message)
        if self.option is Option.SECONDARY and not officer.secondary_lists:
            run.forbid("diligent", _("{name} is Diligent, so both his lists are primary.", name=officer.name))
        if self._implied(officer) in (Option.SECONDARY, Option.OTHER):
            unsettled = run.questions(officer.warband, officer.id, "second-list", "joining")
            run.wait_for([question for question in unsettled if question.die is not Purpose.JOINING])
        check_six_lists(run, officer, self.lists, "R43")
        if self.list and self._implied(officer) is not Option.OTHER:
            secondary = self._implied(officer) is Option.SECONDARY
            check_list(
                run, officer, self.list, officer.secondary if secondary else officer.primary_lists, "R43"
            )
        if self.skill and not any(die.spent for die in run.dice.carried):
            self._check_skill(run, officer, self.skill)

    def _check_skill(self, run: Run, officer: Officer, name: str) -> None:
        own = {Option.PRIMARY: officer.primary_lists, Option.SECONDARY: officer.secondary}
        lists = (self.list,) if self.list else own.get(self._implied(officer) or Option.OTHER, self.lists)
        skill = identify(run, name, lists[0] if len(lists) == 1 else None)
        if lists and (skill.number or not name.isdecimal()) and (fault := _fault(run, officer, skill, lists)):
            run.forbid("R43", fault)

    def _roll(self, run: Run, officer: Officer) -> int:
        if (face := run.roll(Purpose.ADVANCE, officer.id)) != 6:
            return face
        if not self.lucky:
            self.lucky = True
            move_luck(run, officer.warband, 1, "advance", Source.SUPPLEMENT, subject=officer.id)
        return run.roll(Purpose.ADVANCE, officer.id)

    def _implied(self, officer: Officer) -> Option | None:
        """The way to a skill that the fields point at."""
        if self.option and self.option is not Option.CHARACTERISTIC:
            return self.option
        if self.lists:
            return Option.OTHER
        if self.list in officer.secondary_lists and not self.skill:
            return Option.SECONDARY
        return Option.PRIMARY if self.skill or self.list else None

    def _option(self, run: Run, officer: Officer, face: int) -> Option:
        may_improve = face not in (4, 5) and bool(improvable(run, officer))
        implied = self._implied(officer)
        wants_to = self.option is Option.CHARACTERISTIC or (self.characteristic and not implied)
        if may_improve and (face <= 3 or wants_to):
            return Option.CHARACTERISTIC
        torn = may_improve and self.characteristic and not self.option
        barred = {Option.CHARACTERISTIC: not may_improve, Option.SECONDARY: not officer.secondary_lists}
        open_ = [each for each in Option if not barred.get(each)]
        return implied if implied and not torn else run.ask("option", open_)

    def _characteristic(self, run: Run, officer: Officer) -> Characteristic:
        open_ = improvable(run, officer)
        return self.characteristic or (open_[0] if len(open_) == 1 else run.ask("characteristic", open_))

    def _one_of(self, run: Run, lists: Sequence[SkillList]) -> SkillList:
        return self.list or (lists[0] if len(lists) == 1 else run.ask("list", lists))

    def _rolled(self, run: Run, officer: Officer, table: SkillList) -> Skill:
        face = run.roll(Purpose.SKILL, officer.id)
        skill = numbered(run, table, face)
        if face == 6 or knows(run, officer, skill):
            return self._chosen(run, officer, [table])
        # Whoever threw the die himself can name what it gave; a name typed before a roll is only a fallback.
        if self.skill and not skill.name and _throwers(run) <= {Thrower.TABLE}:
            named = identify(run, self.skill, table)
            if not named.number and not knows(run, officer, named):
                return numbered(run, table, face, self.skill)
        if self.skill and identify(run, self.skill, table) != skill:
            leave_unused(run, Unused.BY_THE_DICE, skill=self.skill)
        return skill

    def _chosen(self, run: Run, officer: Officer, lists: Sequence[SkillList]) -> Skill:
        if self.list and not self.table:
            lists = [self.list]
        skill = None
        if self.skill:
            if len(lists) > 1 and self.skill.isdecimal():
                run.ask("list", lists)
            skill = identify(run, self.skill, lists[0] if len(lists) == 1 else None)
            fault = _fault(run, officer, skill, lists)
            # A refusal now would wipe out the roll, so the skill is asked for again.
            if fault and _throwers(run) and not run.common.override:
                self.skill = skill = None
            elif fault:
                run.forbid("R43", fault)
        return skill or run.ask(
            "skill", [str(each) for each in in_book(run, lists) if not knows(run, officer, each)]
        )


def _throwers(run: Run) -> set[Thrower]:
    """Who has thrown a die in this command."""
    return {e.fact.source for e in run.events if isinstance(e.fact, DieRolled) and not e.fact.carried}


def _fault(run: Run, officer: Officer, skill: Skill, lists: Sequence[SkillList]) -> str | None:
    if knows(run, officer, skill):
        return already_known(officer, skill)
    book_is_full = len(in_book(run, lists)) == len(NUMBERS) * len(lists)
    elsewhere = skill.list not in lists if skill.number else book_is_full
    return not_among(officer, lists) if elsewhere else None


def improvable(run: Run, officer: Officer) -> list[Characteristic]:
    """The lowest that are not at their caps; of those, the ones that match a primary list, if any do."""
    digits = {each: getattr(officer.profile, each) for each in Characteristic}
    digits = {each: digit for each, digit in digits.items() if not at_best(run, each, digit)}
    quality = {each: digit if each is Characteristic.FIGHT else 7 - digit for each, digit in digits.items()}
    by_quality, by_digit = _lowest(officer, quality), _lowest(officer, digits)
    if by_quality == by_digit or run.reading(Ruling.LOWEST_CHARACTERISTIC) == "by-quality":
        return by_quality
    return by_digit


def _lowest(officer: Officer, scores: dict[Characteristic, int]) -> list[Characteristic]:
    tied = [each for each, score in scores.items() if score == min(scores.values())]
    matching = {MATCHING[each] for each in officer.primary_lists}
    return [each for each in tied if each in matching] or tied
