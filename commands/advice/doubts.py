"""What a person should be asked before a command is recorded. The terminal and the pages only word it."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from commands.engine.registry import COMMANDS
from projections.replay.lateness import EarlierPlace

Commands = Sequence[dict[str, Any]]


@frozen
class Doubt:
    words: str
    """What a script's receipt says in place of the question."""
    line: int = 1


@frozen(kw_only=True)
class WhereItBelongs(Doubt):
    place: EarlierPlace

    def answered(self, commands: Commands, as_of: str) -> list[dict[str, Any]]:
        """`as_of` is that of one of the place's choices."""
        return placed_at(commands, as_of)


def placed_at(commands: Commands, as_of: str) -> list[dict[str, Any]]:
    """The commands of one form stay together."""
    return [each | {"as_of": as_of} if COMMANDS[each["do"]].may_be_late else each for each in commands]


@frozen(kw_only=True)
class NameInUse(Doubt):
    free: str

    def answered(self, commands: Commands) -> list[dict[str, Any]]:
        """With the free name, in the battle's aftermath too."""
        taken, found = commands[self.line - 1]["name"], list(commands)
        for index, each in enumerate(commands[self.line :], self.line):
            found[index] = each | {"battle": self.free} if each.get("battle") == taken else each
        found[self.line - 1] = commands[self.line - 1] | {"name": self.free}
        return found


@frozen(kw_only=True)
class WhichOfficer(Doubt):
    entry: int
    officer: str
    candidates: tuple[str, ...]

    def answered(self, commands: Commands, now: str | None) -> list[dict[str, Any]]:
        """`now` is one of the candidates, or None if he is none of them."""
        who, found = {"was": self.officer} | ({"now": now} if now else {}), list(commands)
        found[self.line - 1] = found[self.line - 1] | {"who": [*found[self.line - 1].get("who", ()), who]}
        return found


class Caution(Doubt):
    """It is allowed, and more likely a slip. Once the person has seen it, the command goes as it is."""

    __slots__ = ()


@frozen(kw_only=True)
class SameGame(Caution):
    battle: str
    """The name of the one that is recorded."""


class DayToCome(Caution):
    __slots__ = ()


class OddResult(Caution):
    __slots__ = ()


class AgainstTheBook(Caution):
    __slots__ = ()


class FatalAnswer(Caution):
    """A man dies of the answer to an open question. A receipt tells of the death itself."""

    __slots__ = ()


class OddChange(Caution):
    """A change to the past, which its preview warns of."""

    __slots__ = ()
