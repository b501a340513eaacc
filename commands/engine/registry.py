"""The one registry of commands and procedures, which feeds scripts, verbs, forms and the simulation."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar, dataclass_transform

from attrs import define, field, fields, frozen

from commands.engine.fields import key_of
from commands.engine.parties import Parties
from commands.engine.run import PROCEDURES, Procedure, Run
from ledger.errors import InvalidInput
from ledger.model.confirmation import BattleFigure
from ledger.model.dice import Purpose
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.replay.story import Story


class Command:
    __slots__ = ()
    do: ClassVar[str]
    summary: ClassVar[str]
    example: ClassVar[dict[str, Any]]
    purposes: ClassVar[tuple[Purpose, ...]]
    field_keys: ClassVar[frozenset[str]]
    may_be_late: ClassVar[bool] = True
    """Whether it can be placed in the past with `as_of`, or moved."""

    def parties(self) -> Parties:
        """Whom it concerns, which decides the players who may record it. Every command must say."""
        raise NotImplementedError

    def carry_out(self, run: Run) -> None:
        raise NotImplementedError

    def check_when_typed(self, story: Story) -> None:
        """For a refusal that rests on the record itself. It is left out when the past is restated."""

    def covers(self, story: Story) -> tuple[BattleFigure, ...] | None:
        """For a command that vouches for figures: those that stand as it is given. Its step keeps them."""
        return None


COMMANDS: dict[str, type[Command]] = {}

C = TypeVar("C", bound=Command)
P = TypeVar("P", bound=Procedure)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def command(
    do: str, summary: str, example: dict[str, Any], dice: tuple[Purpose, ...] = ()
) -> Callable[[type[C]], type[C]]:
    def register(cls: type[C]) -> type[C]:
        if cls.parties is Command.parties:
            raise TypeError(f"The command {do} must declare its parties: see commands/engine/parties.py.")
        COMMANDS[do] = made = frozen(cls, kw_only=True)
        made.do, made.summary, made.example, made.purposes = do, summary, {"do": do, **example}, dice
        made.field_keys = frozenset(map(key_of, fields(made)))  # type: ignore[arg-type]
        return made

    return register


@dataclass_transform(field_specifiers=(field,))
def procedure(
    name: str, dice: tuple[Purpose, ...] = (), *, either_side: bool = False
) -> Callable[[type[P]], type[P]]:
    """Fields made with `ask` are the ones that an `answer` may give.

    Only the warband that owes a question may answer it; with `either_side`, so may anyone in its battle.
    """

    def register(cls: type[P]) -> type[P]:
        PROCEDURES[name] = made = define(cls)
        made.name, made.purposes, made.either_side = name, dice, either_side
        return made

    return register


def kind_of_command(raw: object) -> type[Command]:
    if not isinstance(raw, Mapping) or not isinstance(raw.get("do"), str):
        raise InvalidInput(
            _('A command is an object with a "do", such as {example}.', example='{"do": "turn"}')
        )
    if kind := COMMANDS.get(fold(raw["do"][:100])):
        return kind
    raise InvalidInput(
        _("There is no command {do}.", do=quoted(raw["do"])) + did_you_mean(raw["do"], COMMANDS)
    )
