"""The four dice that make a candidate (R39, R40), thrown anew or with one of them rerolled."""

from typing import Any

from attrs import Factory, define

from commands.engine.fields import ask
from commands.engine.registry import procedure
from commands.engine.run import Pause, Procedure, Run
from commands.engine.unused_fields import leave_unused
from commands.rules.recruiting.hiring import (
    CHOSEN,
    OPTIONS,
    Abilities,
    check_options,
    may_choose,
    pick_ability,
)
from commands.rules.recruiting.recruiter import spend_reroll
from ledger.errors import Refused
from ledger.model.candidate import Candidate, GeneratorDie, Pattern
from ledger.model.dice import Purpose, Unused
from ledger.model.mends import Mend
from ledger.model.recruits import CandidateOffered
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Rank, SkillList
from ledger.references import WarbandId
from ledger.text.language import N_, _
from projections.warband.candidates import pool_of

SHIP_LISTS = (SkillList.BOATSWAIN, SkillList.GUNNER, SkillList.NAVIGATOR)
PATTERNS = {
    1: Pattern.COMBAT_COMBAT,
    2: Pattern.COMBAT_COMBAT,
    3: Pattern.COMBAT_SHIP,
    4: Pattern.SHIP_COMBAT,
    5: Pattern.SHIP_COMBAT,
}
DICE = (Purpose.RANK, Purpose.PATTERN, Purpose.PRIMARY, Purpose.SECONDARY, Purpose.ABILITY, Purpose.RECRUITER)
RANK = N_("The rank that your table gives for the rank die.")
PATTERN = N_("The kinds of list that you choose after two sixes.")
PRIMARY = N_("The primary list that your table gives.")
SECONDARY = N_("The secondary list that your table gives.")


def kind_of_list(skills: SkillList) -> str:
    return "ship" if skills in SHIP_LISTS else "combat"


def kinds(pattern: Pattern) -> dict[GeneratorDie, str]:
    return dict(zip((GeneratorDie.PRIMARY, GeneratorDie.SECONDARY), pattern.split("-"), strict=True))


@define
class Throw:
    """The faces so far. A reroll starts with those that it leaves alone."""

    run: Run
    warband: str
    faces: dict[GeneratorDie, int] = Factory(dict)

    def face(self, die: GeneratorDie) -> int:
        if die not in self.faces:
            purpose = Purpose.PATTERN if die is GeneratorDie.AFTER_SIX else Purpose.read(die)
            self.faces[die] = self.run.roll(purpose, self.warband)
        return self.faces[die]

    def face_unless(self, die: GeneratorDie, typed: object) -> int | None:
        """A typed result stands in for a die that is not there."""
        if typed and die not in self.faces and not self.run.dice.holds(Purpose.read(die)):
            return None
        return self.face(die)


@procedure("candidate", dice=DICE)
class Generating(Procedure):
    warband: WarbandId
    candidate: int
    rank: Rank | None = ask(RANK, None)
    pattern: Pattern | None = ask(PATTERN, None)
    primary: SkillList | None = ask(PRIMARY, None)
    secondary: SkillList | None = ask(SECONDARY, None)
    options: Abilities = ask(OPTIONS, ())
    ability: Ability | None = ask(CHOSEN, None)
    die: GeneratorDie | None = None
    """The one that is rerolled."""
    spent: bool = False
    early: bool = False
    """Lists were typed in an entry before the pattern die, so they give way to it."""
    looks_up: str | None = None
    """The key of the book for which the open question asks. It ends in the die's face."""

    def carry_out(self, run: Run) -> None:
        self.looks_up = None
        self.check(run)
        old = next((each for each in pool_of(run.world, self.warband) if each.number == self.candidate), None)
        throw = Throw(run, self.warband)
        if old and self.die:
            self.spent = self.spent or spend_reroll(run, self.warband, old, self.die)
            if not self.spent:
                self._leave_unused(run, old, None)
                return
            lost = {self.die, GeneratorDie.AFTER_SIX} if self.die is GeneratorDie.PATTERN else {self.die}
            throw.faces = {die: face for die, face in old.faces.items() if die not in lost}
        try:
            candidate = self._candidate(run, throw, old)
        except Pause as pause:
            self.early = self.early or (pause.die is Purpose.PATTERN and self._typed_lists)
            raise
        run.emit(self.warband, CandidateOffered(candidate))
        self._leave_unused(run, candidate, old)

    def _leave_unused(self, run: Run, candidate: Candidate, old: Candidate | None) -> None:
        given = {field: getattr(self, field) for field in ("rank", "pattern", "primary", "secondary")}
        other = {field: value for field, value in given.items() if value is not getattr(candidate, field)}
        leave_unused(run, Unused.SETTLED, **other)
        if not candidate.ability or (old and self.die is not GeneratorDie.PATTERN):
            leave_unused(run, Unused.NO_ABILITY, options=self.options, ability=self.ability)

    @property
    def _typed_lists(self) -> bool:
        return bool(self.pattern or self.primary or self.secondary)

    def _pattern_face(self, run: Run, throw: Throw, die: GeneratorDie) -> int:
        """Refusing a list would wipe out a roll by the program, so the two cannot come together."""
        unthrown = die not in throw.faces and not run.dice.holds(Purpose.PATTERN)
        if unthrown and run.common.roll and self._typed_lists and not self.early:
            raise Refused(_("Have the pattern die rolled first, and name the lists afterwards."), "R39")
        return throw.face(die)

    def _gives_way(self, run: Run, allowed: str) -> bool:
        if not self.early:
            run.forbid("R39", _("The dice allow only: {choices}.", choices=allowed))
        return self.early

    def check(self, run: Run) -> None:
        if self.primary in SHIP_LISTS and self.secondary in SHIP_LISTS:
            run.forbid("R39", _("A candidate cannot have two ship lists."))
        if self.primary and self.primary is self.secondary:
            run.forbid("R40", _("A candidate needs two different skill lists."))
        if self.ability and not may_choose(run, self.warband):
            run.forbid("R36", _("An officer who joins later rolls for his ability; it cannot be chosen."))
        check_options(run, self.warband, self.options, self.ability)

    def _candidate(self, run: Run, throw: Throw, old: Candidate | None) -> Candidate:
        rank = old.rank if old and self.die is not GeneratorDie.RANK else self._rank(run, throw)
        new_pattern = self.die in (GeneratorDie.PATTERN, GeneratorDie.AFTER_SIX)
        pattern = old.pattern if old and not new_pattern else self._pattern(run, throw)
        lists: list[SkillList] = []
        for die, kind in kinds(pattern).items():
            stands = old and die is not self.die and kinds(old.pattern)[die] == kind
            kept = getattr(old, die) if stands else None
            lists.append(kept if kept and kept not in lists else self._list(run, throw, die, kind, lists))
        ability = old.ability if old and self.die is not GeneratorDie.PATTERN else self._reveal(run, throw)
        rerolled = (*old.rerolled, self.die) if old and self.die else ()
        turn, (primary, secondary) = run.world.campaign.turn, lists
        return Candidate(
            self.candidate, turn, rank, pattern, primary, secondary, throw.faces, ability, rerolled
        )

    def _rank(self, run: Run, throw: Throw) -> Rank:
        face = throw.face_unless(GeneratorDie.RANK, self.rank)
        rank = self._look_up(run, f"generator.rank.{face}", "rank") if face else self.rank
        return Rank(rank) if rank else run.ask("rank", list(Rank))

    def _look_up(self, run: Run, key: str, field: str) -> Any:
        """An earlier answer still holds, but this one's wish to remember does not reach back to it."""
        given = getattr(self, field)
        if not run.mended(Mend.NOTHING_UNSEEN):
            return run.figure(key, given)
        known = run.figure(key, given if field in run.names.step.command else None)
        self.looks_up = None if given or known else key
        return given or known

    def _pattern(self, run: Run, throw: Throw) -> Pattern:
        if (face := self._pattern_face(run, throw, GeneratorDie.PATTERN)) == 6:
            face = self._pattern_face(run, throw, GeneratorDie.AFTER_SIX)
        if rolled := PATTERNS.get(face):
            if self.pattern not in (None, rolled) and self._gives_way(run, rolled.label):
                leave_unused(run, Unused.BY_THE_DICE, pattern=self.pattern)
                self.pattern = None
            return self.pattern or rolled
        if self.primary and self.secondary and not self.pattern:
            named = f"{kind_of_list(self.primary)}-{kind_of_list(self.secondary)}"
            self.pattern = next((each for each in Pattern if each == named), None)
        return self.pattern or run.ask("pattern", list(Pattern))

    def _list(
        self, run: Run, throw: Throw, die: GeneratorDie, kind: str, taken: list[SkillList]
    ) -> SkillList:
        legal = [each for each in SkillList if kind_of_list(each) == kind and each not in taken]
        typed: SkillList | None = getattr(self, die)
        face = throw.face_unless(die, typed)
        if typed and typed not in legal and self._gives_way(run, ", ".join(each.label for each in legal)):
            leave_unused(run, Unused.BY_THE_DICE, **{die.value: typed})
            setattr(self, die, typed := None)
        key = f"generator.{kind}.{face}"
        same_table = bool(taken) and kind_of_list(taken[0]) == kind
        repeats = run.figure(key) in taken or (same_table and face == throw.faces.get(GeneratorDie.PRIMARY))
        # The supplement is silent on one list rolled twice, so what is typed then is a choice, not a figure.
        chosen = typed if repeats or not face else self._look_up(run, key, die.value)
        return SkillList(chosen) if chosen else run.ask(die.value, legal)

    def _reveal(self, run: Run, throw: Throw) -> Ability | None:
        if throw.faces[GeneratorDie.PATTERN] != 6 or run.reading(Ruling.ABILITY_REVEAL) == "after-paying":
            return None
        return pick_ability(run, self.warband, self.warband, self.options, self.ability)
