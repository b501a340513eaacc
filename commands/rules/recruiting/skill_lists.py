"""Skill lists that an officer lacks: rolling among six of them, and the Talented officer's second list."""

from typing import Annotated

from commands.engine.fields import ask, list_of
from commands.engine.registry import procedure
from commands.engine.run import Procedure, Run
from commands.rules.recruiting.skills import check_list
from ledger.errors import InvalidInput
from ledger.model.dice import Purpose
from ledger.model.officer import Officer
from ledger.model.training import ListGained
from ledger.model.vocabulary import SkillList
from ledger.references import OfficerId
from ledger.text.language import N_, _

SixLists = Annotated[tuple[SkillList, ...], list_of(SkillList, longest=6)]
LISTS = N_("Six skill lists that he lacks, numbered 1 to 6.")
LIST = N_("The skill list, where he has a choice.")


def lacking(officer: Officer) -> list[SkillList]:
    return [each for each in SkillList if each is not officer.primary and each not in officer.secondary]


def check_six_lists(run: Run, officer: Officer, lists: tuple[SkillList, ...], rule: str) -> None:
    if lists and len(set(lists)) != 6:
        raise InvalidInput(_("Number six different skill lists."))
    for each in lists:
        check_list(run, officer, each, lacking(officer), rule)


def roll_list(run: Run, officer: Officer, lists: tuple[SkillList, ...]) -> SkillList:
    if not lists:
        run.ask("lists", lacking(officer))
    return lists[run.roll(Purpose.LIST, officer.id) - 1]


@procedure("second-list")
class SecondList(Procedure):
    """A Talented founder chooses his."""

    officer: OfficerId
    list: SkillList | None = ask(LIST, None)

    def carry_out(self, run: Run) -> None:
        officer = run.world.officer(self.officer)
        chosen = self.list or run.ask("list", lacking(officer))
        check_list(run, officer, chosen, lacking(officer), "talented")
        run.emit(officer.id, ListGained(chosen))
