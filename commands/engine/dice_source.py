"""The dice at hand for one command, and the record of each one.

A die comes from the first of these that has one: the question being answered, the command, an earlier
version of the same slot, the program's own roll. Whatever is left over is recorded as unused.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from commands.past.precedent import as_typed
from ledger.entries import Step
from ledger.errors import Refused
from ledger.events import Fact
from ledger.model.dice import Die, DieRolled, Purpose, Thrower, Unused
from ledger.text.language import _
from projections.replay.story import Version

Roller = Callable[[int], int]
"""Takes the number of sides and returns a face."""


class ClaimedRolls:
    """A roller that gives the faces which a letter says were rolled."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = iter(faces)

    def __call__(self, sides: int) -> int:
        if not 1 <= (face := next(self._faces, 0)) <= sides:
            raise Refused(_("Its dice are not those that the rules call for."))
        return face


class SlotDice:
    """The dice already thrown in a slot. They are its own for good, whatever is corrected."""

    def __init__(self, versions: Sequence[Version] = ()) -> None:
        """The version that is being run again comes first."""
        self.versions = versions
        self.thrown: dict[tuple[Purpose, str], list[DieRolled]] = {}
        self.standing: dict[tuple[Purpose, str], list[DieRolled]] = {}
        self._steps = versions[0].steps if versions else ()
        for version in versions:
            found: dict[tuple[Purpose, str], list[DieRolled]] = {}
            for event in version.events:
                if type(die := event.fact) is DieRolled and not die.carried:
                    found.setdefault((die.purpose, event.originator_id), []).append(die)
            for key, dice in found.items():
                known = self.thrown.setdefault(key, [])
                known += dice[len(known) :]
            if version is versions[0]:
                self.standing = found

    def take(self, purpose: Purpose, subject: str) -> DieRolled | None:
        dice = self.thrown.get((purpose, subject))
        return dice.pop(0) if dice else None

    def has_standing(self, purpose: Purpose, subject: str) -> bool:
        return (purpose, subject) in self.standing and bool(self.thrown[purpose, subject])

    def unclaimed(self, steps: Sequence[Step]) -> Iterator[tuple[str, DieRolled]]:
        """What the program threw for these same commands and no rule has taken now, each with its subject.

        An injury throws the dice of a Treasurer's share that waited for it. They outlast that share.
        """
        if self.standing and list(map(as_typed, steps)) == list(map(as_typed, self._steps)):
            for (purpose, subject), dice in self.standing.items():
                for die in self.thrown[purpose, subject]:
                    if die.source is not Thrower.TABLE and any(die is each for each in dice):
                        yield subject, DieRolled(purpose, die.face, die.source, Unused.NOT_NEEDED)


class DiceSource:
    def __init__(
        self,
        typed: dict[Purpose, tuple[int, ...]],
        slot: SlotDice,
        roller: Roller | None,
        emit: Callable[[str, Fact], None],
        reserved: Collection[Purpose] = (),
        later: Collection[Purpose] = (),
    ) -> None:
        """`reserved` are purposes that a later command of the slot may still draw on."""
        self.typed = {purpose: list(faces) for purpose, faces in typed.items()}
        self.slot = slot
        self.roller = roller
        self.emit = emit
        self.reserved = reserved
        self.later = later
        """Purposes that the program is not to roll."""
        self.carried: list[Die] = []
        self.drawn: list[Die] = []
        self.reasons: dict[Purpose, Unused] = {}

    def holds(self, purpose: Purpose) -> bool:
        """Whether a die of this purpose was given with the command or the question."""
        return bool(self.typed.get(purpose)) or any(die.purpose is purpose for die in self.carried)

    def has(self, purpose: Purpose, subject: str) -> bool:
        """Whether one was given, or stands in the slot that is being run again."""
        return self.holds(purpose) or self.slot.has_standing(purpose, subject)

    def will_roll(self, purpose: Purpose, subject: str) -> bool:
        """Whether the program is to throw one, or did when the slot was first run."""
        return bool(self.roller and purpose not in self.later) or self.slot.has_standing(purpose, subject)

    def known(self, purpose: Purpose, subject: str) -> int | None:
        """The next face, if whoever typed the command had seen it: not one that the program rolled for it."""
        carried = [die.face for die in self.carried if die.purpose is purpose]
        stored = [
            die.face for die in self.slot.thrown.get((purpose, subject), ()) if die.source is Thrower.TABLE
        ]
        return next(iter([*carried, *self.typed.get(purpose, ()), *stored]), None)

    def draw(self, purpose: Purpose, subject: str, *, may_roll: bool = True) -> int | None:
        if carried := next((die for die in self.carried if die.purpose is purpose), None):
            self.carried.remove(carried)
            die = DieRolled(purpose, carried.face, carried.source, carried=True)
        elif fresh := self._fresh(purpose, subject) or (self._rolled(purpose) if may_roll else None):
            die = fresh
        else:
            return None
        if not (carried and carried.spent):
            self.emit(subject, die)
        self.drawn.append(Die(purpose, die.face, die.source, spent=True))
        return die.face

    def set_aside(self, purposes: Collection[Purpose], subject: str, waiting: bool) -> tuple[Die, ...]:
        """Records the dice that no rule has read, and returns all that a question must hold on to."""
        held, self.drawn = self.drawn, []
        for carried in self.carried:
            held.append(carried)
            if not waiting and not carried.spent:
                unused = self.reasons.get(carried.purpose, Unused.NOT_NEEDED)
                self.emit(
                    subject, DieRolled(carried.purpose, carried.face, carried.source, unused, carried=True)
                )
        self.carried = []
        for purpose in purposes:
            unused = Unused.WAITING if waiting else self.reasons.get(purpose, Unused.NOT_NEEDED)
            while self._left_over(purpose, subject) and (die := self._fresh(purpose, subject)):
                self.emit(subject, DieRolled(purpose, die.face, die.source, unused, die.replaces))
                held.append(Die(purpose, die.face, die.source, spent=False))
        return tuple(held)

    def _left_over(self, purpose: Purpose, subject: str) -> bool:
        if purpose in self.typed:
            return bool(self.typed[purpose])
        return purpose not in self.reserved and self.slot.has_standing(purpose, subject)

    def _fresh(self, purpose: Purpose, subject: str) -> DieRolled | None:
        old = self.slot.take(purpose, subject)
        if faces := self.typed.get(purpose):
            face = faces.pop(0)
            if old is None or old.face != face:
                return DieRolled(purpose, face, Thrower.TABLE, replaces=old.face if old else None)
        return DieRolled(purpose, old.face, old.source, replaces=old.replaces) if old else None

    def _rolled(self, purpose: Purpose) -> DieRolled | None:
        if self.roller is None or purpose in self.later:
            return None
        if len(self.drawn) > 10 * purpose.most + 100:
            raise Refused(_("The rerolls for {die} do not end.", die=purpose.label))
        thrower = Thrower.PHONE if isinstance(self.roller, ClaimedRolls) else Thrower.APP
        return DieRolled(purpose, self.roller(purpose.sides), thrower)
