"""Experience, and the advances that it earns."""

from commands.engine.fields import Amount, Name, ask, converter
from commands.engine.parties import EitherSide, Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.aftermath.advancing import CHARACTERISTIC, DICE, OPTION, SKILL, Advancing, Option
from commands.rules.aftermath.answer import continue_with
from commands.rules.recruiting.skill_lists import LIST, LISTS, SixLists
from commands.rules.recruiting.skills import SkillName
from ledger.model.dice import Purpose
from ledger.model.mends import Mend
from ledger.model.officer import Officer, StartingXpSet, XpGained
from ledger.model.questions import Question
from ledger.model.vocabulary import Characteristic, SkillList
from ledger.text.language import N_, _


def advances_due(run: Run, officer: Officer) -> int:
    """Thresholds passed since he joined, less the advances that he has taken or begun."""
    start, xp = officer.starting_xp or 0, officer.xp or 0
    passed = sum(start < threshold <= xp for threshold in run.figure("xp.thresholds") or ())
    return max(passed - officer.advances - len(run.questions(officer.warband, officer.id, Advancing.name)), 0)


def award_xp(run: Run, officer: Officer, gain: int) -> None:
    due = advances_due(run, officer)
    run.emit(officer.id, XpGained(gain))
    for _crossed in range(advances_due(run, run.world.officer(officer.id)) - due):
        run.attempt(Advancing(officer.id, announcing=True), officer.id, officer.warband)


def announce_late_advances(run: Run) -> None:
    """XP that was awarded while his starting XP was owed passes its thresholds only now."""
    for man in [run.world.officer(e.originator_id) for e in run.events if type(e.fact) is StartingXpSet]:
        for _crossed in range(advances_due(run, man)):
            run.attempt(Advancing(man.id, announcing=True), man.id, man.warband)


@command("xp", N_("Award experience to an officer."), {"officer": "Pike", "gain": 2})
class Xp(Command):
    officer: Name = ask(N_("The officer."))
    gain: Amount = ask(N_("The XP awarded, by your book."))
    if_alive: bool = ask(N_("Award nothing if he has died, instead of refusing."), False)

    def parties(self) -> Parties:
        return EitherSide(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        # Sent together with his injury roll, a refusal here would have a fatal die thrown again.
        among = [run.names.warband(run.common.warband).id] if run.common.warband else []
        if (
            self.if_alive
            and (officer := run.names.officer(self.officer, among)).gone
            and not _earned_it(run, officer)
        ):
            run.about(officer.id, officer.warband)
            run.emit(officer.id, XpGained(0))
        else:
            award_xp(run, run.about_officer(self.officer), self.gain)


def _earned_it(run: Run, officer: Officer) -> bool:
    """Whether he had this XP for a battle that a change to the past now puts after his end."""
    before = run.precedent
    had = any(type(event.fact) is XpGained and event.fact.gain for event in before.events)
    battle = run.world.get(before.stamp.battle or "") if before.stamp else None
    return bool(had and not before.amended and battle and officer.left and officer.left < battle.place)


@command(
    "advance",
    N_("Roll an officer's advance: a better characteristic or a new skill."),
    {"officer": "Pike", "dice": {"advance": 4}, "skill": "Fencer"},
    dice=DICE,
)
class Advance(Command):
    officer: Name = ask(N_("The officer."))
    characteristic: Characteristic | None = ask(CHARACTERISTIC, None)
    skill: SkillName | None = ask(SKILL, None)
    option: Option | None = ask(OPTION, None)
    list: SkillList | None = ask(LIST, None)
    lists: SixLists = ask(LISTS, ())

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        choices = converter.unstructure(self) | {"officer": officer.id}
        if question := _taken_before(run) or self._repeated(run, officer) or _open_advance(run, officer):
            continue_with(run, question, officer.warband, choices)
            return
        if not may_advance(run, officer):
            run.forbid(
                "advance", _("{name} has no advance due by your book's XP thresholds.", name=officer.name)
            )
        run.attempt(converter.structure(choices, Advancing), officer.id, officer.warband)

    def _repeated(self, run: Run, officer: Officer) -> Question | None:
        """The advance that asked for a choice, if this command gives its dice again along with one."""
        faces = run.dice.typed.get(Purpose.ADVANCE)
        chooses = self.characteristic or self.skill or self.option or self.list or self.lists
        if not (faces and chooses and run.mended(Mend.REPEATED_ADVANCE)):
            return None
        for question in run.questions(officer.warband, officer.id, Advancing.name):
            if faces == [die.face for die in question.dice if die.purpose is Purpose.ADVANCE]:
                return question
        return None


def may_advance(run: Run, officer: Officer) -> bool:
    """If the book has no thresholds, that is for his player to say."""
    return not run.figure("xp.thresholds") or bool(advances_due(run, officer))


def _taken_before(run: Run) -> Question | None:
    """The one that the command went on with, if it is only being decided again."""
    found = None if run.precedent.amended else run.precedent.question(run.world)
    return found[1] if found else None


def _open_advance(run: Run, officer: Officer) -> Question | None:
    """The one that this command goes on with. A new advance die starts another, unless one is awaited."""
    owed = run.questions(officer.warband, officer.id, Advancing.name)
    if run.dice.holds(Purpose.ADVANCE):
        owed = [question for question in owed if question.die is Purpose.ADVANCE]
    return max(owed, key=lambda question: len(question.dice), default=None)
