"""One command being decided: what a rule may look at, and what it may do. There is no I/O here."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, ClassVar, NamedTuple, NoReturn

from attrs import define, evolve

from commands.engine.common_fields import Common
from commands.engine.dice_source import DiceSource, Roller, SlotDice
from commands.engine.fields import converter, missing
from commands.engine.house_names import among
from commands.engine.names import Mint, Names
from commands.past.precedent import Precedent, RestOfStory
from ledger.entries import Step
from ledger.errors import Refused
from ledger.events import Event, Fact, RuleWaived, Stamp
from ledger.model.battle import Battle
from ledger.model.campaign import FigureRecorded, RulingApplied
from ledger.model.dice import Purpose, RollDeclined, Unused
from ledger.model.holdings import known_name, name_key
from ledger.model.mends import Mend
from ledger.model.officer import Officer
from ledger.model.questions import Question
from ledger.model.rulings import FORMER_READINGS, Ruling
from ledger.model.vocabulary import Status, Term
from ledger.model.warband import QuestionClosed, QuestionRaised, Warband
from ledger.places import Place
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _
from projections.replay.world import World
from projections.warband.owed import prompt


class Lookup(NamedTuple):
    """A figure that a command gave, or looked for in the club's book."""

    step: int
    key: str
    given: Any
    known: Any
    """What the book had."""
    remembered: bool

    @property
    def blank(self) -> bool:
        return self.given is None and self.known is None


@define
class SlotContext:
    """What the commands of one slot share."""

    world: World
    entry: int
    mint: Mint
    dice: SlotDice
    roller: Roller | None = None
    today: World | None = None
    undo: dict[str, Any] | None = None
    """Each aggregate as it was before it first changed, if the slot may have to be taken back."""
    lookups: list[Lookup] | None = None
    """Noted while the past is restated."""
    rest_of_story: RestOfStory | None = None


class Procedure:
    """A run of dice and choices that can stop for a person, and start again from the top with their answer.

    Its fields and dice are kept in the question meanwhile. Whatever it does before it might stop,
    it must note in a field, so that it is not done twice.
    """

    __slots__ = ()
    name: ClassVar[str]
    purposes: ClassVar[tuple[Purpose, ...]]
    either_side: ClassVar[bool]
    interchangeable: ClassVar[bool] = False
    """Until a die is thrown, one of its questions is as good as another about the same subject."""

    def carry_out(self, run: "Run") -> None:
        raise NotImplementedError


PROCEDURES: dict[str, type[Procedure]] = {}
"""By the name that an open question stores. `@procedure` adds to it."""


class Pause(Exception):
    """The procedure needs a person."""

    def __init__(self, need: str, die: Purpose | None = None, options: Sequence[str] = ()) -> None:
        self.need, self.die, self.options = need, die, tuple(map(str, options))


class Run:
    def __init__(
        self, context: SlotContext, place: Place, step: Step, common: Common, reserved: Collection[Purpose]
    ) -> None:
        self.world = context.world
        self.common = common
        self.step = step
        """As it is to be stored."""
        self.precedent = Precedent(step, place, context.dice.versions, context.rest_of_story)
        self.names = Names(context.world, step, context.mint, context.today)
        roller = context.roller if common.roll else None
        self.dice = DiceSource(common.dice, context.dice, roller, self.emit, reserved, common.later)
        self.roller = context.roller
        self.stamp = Stamp(context.entry, place, common.date or step.day)
        self.subject = CAMPAIGN
        self.battle: Battle | None = None
        self.events: list[Event] = []
        self._revision = step.version
        self.broken: dict[str, str] = {}
        """The message for each rule that was waived."""
        self.resumed: list[Question] = []
        self.heeded: set[Purpose] = set()
        """The declined rolls that a rule would otherwise have taken."""
        self.figures_given: list[Any] = []
        """What the command gave for each figure of the book that a rule wanted. None is nothing."""
        self._fixed_day = common.date or (step.day if step.keeps_day else None)
        self._undo = context.undo
        self._lookups = context.lookups
        self._declined = common.decline
        self._already_declined: tuple[Purpose, ...] = ()
        self._footnotes: dict[object, Fact] = {}
        self._spellings: dict[str, str] = {}

    # What the command is about

    def about(
        self, subject: str, warband: str | None, battle: str | None = None, *, any_turn: bool = False
    ) -> None:
        """Fixes the entry's subject, its battle and so its day. Call it before anything is emitted.

        By default the battle is the warband's last, if that was in this turn or `any_turn` will do.
        """
        self.subject = subject
        if self.common.battle:
            self.battle = self.names.battle(self.common.battle)
        elif battle:
            self.battle = self.world.battle(battle)
        elif warband and (last := self.world.warband(warband).last_battle):
            recent = self.world.battle(last)
            usual = recent if any_turn or recent.turn == self.world.campaign.turn else None
            self.battle = self.precedent.battle(self.world, self.names.today, warband, usual)
        self._keep_day()
        if self.battle:
            self.in_battle(self.battle.id, self.battle.day)

    def _keep_day(self) -> None:
        """A command that loses its battle, or gains one, is still of the day on which it was played."""
        was = self.precedent.stamp
        if not was or self.precedent.amended or self.common.date:
            return
        if was.battle != (self.battle and self.battle.id):
            pinned = was.day != (self.battle or self.step).day
            self.step = evolve(self.step, day=was.day, keeps_day=pinned)
            self.stamp, self._fixed_day = evolve(self.stamp, day=was.day), was.day

    def in_battle(self, battle: str, day: date) -> None:
        self.stamp = Stamp(self.stamp.entry, self.stamp.place, self._fixed_day or day, battle)

    def about_warband(self, name: str) -> Warband:
        warband = self.warband(name)
        self.about(warband.id, warband.id)
        return warband

    def warband(self, name: str) -> Warband:
        """A warband that still plays."""
        warband = self.names.warband(name)
        self.check_playing(warband)
        return warband

    def check_playing(self, warband: Warband) -> None:
        if warband.id not in self.world.campaign.warbands:
            raise Refused(_("{warband} has not joined the campaign.", warband=warband.name))
        if warband.retired_in:
            self.forbid(
                "retired", _("{warband} retired in entry {n}.", warband=warband.name, n=warband.retired_in)
            )

    def about_officer(self, name: str) -> Officer:
        officer = self.officer(name)
        self.check_playing(self.world.warband(officer.warband))
        self.about(officer.id, officer.warband)
        return officer

    def officer(self, name: str, among: Collection[str] = (), first: str | None = None) -> Officer:
        """An officer who still serves."""
        if not among and self.common.warband:
            among = [self.names.warband(self.common.warband).id]
        officer = self.names.officer(name, among, first)
        if officer.gone:
            dead = officer.gone is Status.DEAD
            sentence = N_("{name} died in entry {n}.") if dead else N_("{name} was dismissed in entry {n}.")
            raise Refused(_(sentence, name=officer.name, n=officer.gone_in))
        return officer

    # What happens

    def emit(self, stream: str, fact: Fact) -> None:
        event = Event(stream, 0, self.stamp, fact)
        before = self.world.apply(event)
        self.events.append(event)
        if self._undo is not None:
            self._undo.setdefault(stream, before)

    def forbid(self, rule: str, message: str, extent: int = 1) -> None:
        """Refuses the command, unless it has an override: then the waiver is recorded and play goes on.

        `extent` is the size of the breach, where it has one, such as the gold that is lacking.
        """
        if not self.common.override:
            raise Refused(message, rule, waivable=True)
        if isinstance(earlier := self._footnotes.get(rule), RuleWaived):
            extent += earlier.extent
        self._footnotes[rule] = RuleWaived(rule, self.common.override, extent)
        self.broken[rule] = message

    def reading(self, ruling: Ruling) -> str:
        """The reading in force. The entry will cite it, so ask only where the answer can matter."""
        reading = self.world.campaign.reading(ruling)
        # A campaign that is older than the ruling has entries without the citation, which must reproduce.
        is_cited = ruling in self.world.campaign.readings
        if not is_cited and ruling in FORMER_READINGS:
            mend, former = FORMER_READINGS[ruling]
            is_cited = self.mended(mend)
            reading = reading if is_cited else former
        if is_cited:
            self._footnotes[ruling] = RulingApplied(ruling, reading)
        return reading

    def mended(self, mend: Mend | None) -> bool:
        """Whether the command was typed after that change of the rules. If not, decide it the old way."""
        return mend is None or self._revision >= mend

    def figure(self, key: str, given: Any = None) -> Any:
        """A figure of the base rulebook: as the entry gives it, else from the club's book, else None."""
        known = self.world.campaign.book.get(key)
        self.figures_given.append(given)
        self.note_lookup(key, given, remembered=self.common.remember)
        if given is not None and given != known and self.common.remember:
            spelt = self._spellings.get(key.rpartition(".")[0])
            self._footnotes[key] = FigureRecorded(key, converter.unstructure(given), spelt)
        return known if given is None else given

    def note_lookup(self, key: str, given: Any, *, remembered: bool = False) -> None:
        """So that a change to the past can tell what the figure was read for."""
        if self._lookups is not None:
            known = self.world.campaign.book.get(key)
            self._lookups.append(Lookup(self.stamp.place[1], key, given, known, remembered))

    def row_of(self, section: str, name: str) -> str:
        """What the book's keys for this thing begin with. A figure remembered there keeps its spelling."""
        row = f"{section}.{name_key(name)}"
        if self.mended(Mend.NOTHING_UNSEEN) and known_name(name) != name_key(name):
            self._spellings[row] = name
        return row

    def needed_figure(self, key: str, command: Any, field: str) -> Any:
        """A figure without which the command cannot start, so that it is asked for and not owed."""
        if (figure := self.figure(key, getattr(command, field))) is None:
            raise missing(command, field)
        return figure

    def finish(self, purposes: Collection[Purpose]) -> None:
        self.dice.set_aside(purposes, self.subject, waiting=False)
        for footnote in self._footnotes.values():
            self.emit(CAMPAIGN if type(footnote) is FigureRecorded else self.subject, footnote)
        del self.dice  # It points back at the run, which would otherwise have to wait for the collector.

    # Dice and questions

    def roll(self, purpose: Purpose, subject: str) -> int:
        if (face := self.dice.draw(purpose, subject)) is None:
            raise Pause(purpose.value, purpose)
        return face

    def roll_unless_declined(self, purpose: Purpose, subject: str) -> int | None:
        if self.dice.holds(purpose) or not self.declines(purpose):
            return self.roll(purpose, subject)
        self.pass_over(purpose, Unused.DECLINED)
        if purpose not in self._already_declined:
            self.emit(subject, RollDeclined(purpose))
        self._already_declined += (purpose,)
        return None

    def offer(self, purpose: Purpose, subject: str) -> int | None:
        """A die that is taken if it is there, and is never owed."""
        return None if self.declines(purpose) else self.dice.draw(purpose, subject)

    def declines(self, purpose: Purpose) -> bool:
        """Whether the player passes up a roll. Ask only where he has one to pass up."""
        if declined := purpose in self._declined:
            self.heeded.add(purpose)
        return declined

    def pass_over(self, purpose: Purpose, why: Unused) -> None:
        self.dice.reasons[purpose] = why

    def ask(self, need: str, options: Sequence[str] = ()) -> NoReturn:
        known = [each for each in options if not isinstance(each, Term) or self.mended(each.mend)]
        raise Pause(need, None, known)

    def attempt(
        self, procedure: Procedure, subject: str, warband: str, resumed: Question | None = None
    ) -> None:
        """Runs the procedure to its end, or as far as it goes and then raises the question for `warband`."""
        self.dice.drawn, self.dice.carried = [], list(resumed.dice) if resumed else []
        self._already_declined = resumed.declined if resumed else ()
        self._declined = (*self._already_declined, *self.common.decline)
        try:
            procedure.carry_out(self)
        except Pause as pause:
            question = Question(
                id=self.question_id(pause.need, subject, warband),
                procedure=procedure.name,
                subject=subject,
                need=pause.need,
                state=converter.unstructure(procedure),
                die=pause.die,
                options=pause.options,
                dice=self.dice.set_aside(procedure.purposes, subject, waiting=True),
                declined=tuple(purpose for purpose in procedure.purposes if purpose in self._declined),
                battle=self.stamp.battle,
            )
            if resumed and evolve(question, id=resumed.id) == resumed:
                raise Refused(
                    _("That leaves the question open: {prompt}", prompt=prompt(question, self.world.name))
                ) from None
            self.emit(warband, QuestionRaised(question))
        else:
            self.dice.set_aside(procedure.purposes, subject, waiting=False)

    def resume(self, question: Question, warband: str, given: dict[str, Any] | None = None) -> None:
        """Closes the question and runs its procedure again, with the fields `given`."""
        self.emit(warband, QuestionClosed(question.id))
        self.resumed.append(question)
        with among(lambda: self.world.campaign.house_terms):
            procedure = converter.structure(question.state | (given or {}), PROCEDURES[question.procedure])
        self.attempt(procedure, question.subject, warband, question)

    def drop(self, warband: str, questions: Sequence[Question]) -> None:
        """Closes questions that no longer need an answer."""
        for question in questions:
            self.emit(warband, QuestionClosed(question.id))

    def questions(self, warband: str, subject: str | None = None, *procedures: str) -> list[Question]:
        return [
            question
            for question in self.world.warband(warband).owed.values()
            if subject in (None, question.subject) and (not procedures or question.procedure in procedures)
        ]

    def wait_for(self, questions: Sequence[Question]) -> None:
        """Refuses a command whose outcome depends on these answers."""
        for question in questions[:1]:
            asked = prompt(question, self.world.name)
            self.forbid("owed", _("This depends on an open question: {prompt}", prompt=asked))

    def question_id(self, need: str, subject: str, warband: str) -> str:
        """From the slot, the need and the subject, so that a restated entry raises it under the same id."""
        stem = f"{self.stamp.number}-{need}-{subject.replace(':', '')}"
        taken = self.world.warband(warband).owed
        return next(
            key for n in range(len(taken) + 1) if (key := f"{stem}-{n + 1}" if n else stem) not in taken
        )
