"""The one registry of commands and procedures, which feeds scripts, verbs, forms and the simulation."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, dataclass_transform

from attrs import define, field, fields, frozen

from commands.engine.fields import (
    Day,
    Name,
    Reason,
    Text,
    ask,
    converter,
    key_of,
    list_of,
    read_as,
    unknown_field,
)
from ledger.errors import InvalidInput
from ledger.model.dice import MOST_DICE, Purpose
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted

if TYPE_CHECKING:
    from commands.engine.edits import Plan
    from commands.engine.run import Run
    from projections.replay.story import Story

Faces = Annotated[tuple[int, ...], list_of(int, or_one=True, longest=MOST_DICE)]


@frozen(kw_only=True)
class Common:
    """The fields that any command may carry."""

    by: Name | None = ask(N_("Who enters it."), None)
    note: Text | None = ask(N_("Free text."), None)
    date: Day | None = ask(N_("The day played; by default that of its battle, else today."), None)
    battle: Name | None = ask(N_("The battle whose aftermath it is; by default the last in this turn."), None)
    warband: Name | None = ask(N_("Settles a name that two officers share."), None)
    key: Name | None = ask(N_("Sent again with the same key, it records nothing."), None)
    dice: dict[Purpose, Faces] = ask(N_("Faces rolled at the table, by purpose."), factory=dict)
    roll: bool = ask(N_("Have the program roll the dice that are missing."), False)
    decline: Annotated[tuple[Purpose, ...], list_of(Purpose)] = ask(N_("Optional rolls to pass up."), ())
    later: Annotated[tuple[Purpose, ...], list_of(Purpose)] = ask(N_("Dice that roll leaves owed."), ())
    remember: bool = ask(N_("Keep the book's figures that this entry gives, for later entries."), False)
    override: Reason | None = ask(N_("A reason to record it although a rule forbids it."), None)


class Command:
    __slots__ = ()
    do: ClassVar[str]
    summary: ClassVar[str]
    example: ClassVar[dict[str, Any]]
    purposes: ClassVar[tuple[Purpose, ...]]
    field_keys: ClassVar[frozenset[str]]

    def carry_out(self, run: "Run") -> None:
        raise NotImplementedError

    def plan(self, story: "Story", order: "Order") -> "Plan | None":
        """The slots to rewrite, for a command that restates history instead of adding to its end."""
        return None


class Procedure:
    """A run of dice and choices that can stop for a person, and start again from the top with their answer.

    Its fields and dice are kept in the question meanwhile. Whatever it does before it might stop,
    it must note in a field, so that it is not done twice.
    """

    __slots__ = ()
    name: ClassVar[str]
    purposes: ClassVar[tuple[Purpose, ...]]

    def carry_out(self, run: "Run") -> None:
        raise NotImplementedError


COMMANDS: dict[str, type[Command]] = {}
PROCEDURES: dict[str, type[Procedure]] = {}
AFTER_EVERY_COMMAND: list[Callable[["Run"], None]] = []
"""Rules that nobody invokes, such as succession: each looks at what the command left behind."""

COMMON_KEYS = frozenset(attribute.name for attribute in fields(Common))
C = TypeVar("C", bound=Command)
P = TypeVar("P", bound=Procedure)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def command(
    do: str, summary: str, example: dict[str, Any], dice: tuple[Purpose, ...] = ()
) -> Callable[[type[C]], type[C]]:
    def register(cls: type[C]) -> type[C]:
        COMMANDS[do] = made = frozen(cls, kw_only=True)
        made.do, made.summary, made.example, made.purposes = do, summary, {"do": do, **example}, dice
        made.field_keys = frozenset(map(key_of, fields(made)))  # type: ignore[arg-type]
        return made

    return register


@dataclass_transform(field_specifiers=(field,))
def procedure(name: str, dice: tuple[Purpose, ...] = ()) -> Callable[[type[P]], type[P]]:
    """Fields made with `ask` are the ones that an `answer` may give."""

    def register(cls: type[P]) -> type[P]:
        PROCEDURES[name] = made = define(cls)
        made.name, made.purposes = name, dice
        return made

    return register


@frozen
class Order:
    """A command that has been read."""

    command: Command
    common: Common

    def written(self) -> dict[str, Any]:
        """As it is stored: ids for terms, ISO days, and no field that is at its default."""
        own = converter.unstructure(self.command)
        given = own.pop("given", {})
        return {"do": self.command.do, **own, **given, **converter.unstructure(self.common)}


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


def read_order(raw: Any) -> Order:
    kind = kind_of_command(raw)
    own = {key: value for key, value in raw.items() if key in kind.field_keys and key != "given"}
    rest = {
        key: value for key, value in raw.items() if key not in own and key not in COMMON_KEYS and key != "do"
    }
    if "given" in kind.field_keys:  # An answer takes the fields of whichever procedure it resumes.
        own["given"] = rest
    elif rest:
        raise unknown_field(next(iter(rest)), kind.field_keys | COMMON_KEYS)
    command = read_as(kind, own)
    common = read_as(Common, {key: value for key, value in raw.items() if key in COMMON_KEYS})
    check_dice(common, kind.purposes)
    return Order(command, common)


def check_dice(common: Common, purposes: tuple[Purpose, ...]) -> None:
    for purpose in (*common.dice, *common.decline, *common.later):
        if purpose not in purposes:
            takes = (
                _("Its dice are: {dice}.", dice=", ".join(purposes)) if purposes else _("It takes no dice.")
            )
            raise InvalidInput(_("This command has no die {die}. {takes}", die=quoted(purpose), takes=takes))
    for purpose, faces in common.dice.items():
        if not 1 <= len(faces) <= purpose.most:
            raise InvalidInput(
                _(
                    "dice.{die} has {n} faces, and takes at most {most}.",
                    die=purpose,
                    n=len(faces),
                    most=purpose.most,
                )
                if faces
                else _("dice.{die} has no faces.", die=purpose)
            )
        if wrong := [face for face in faces if not 1 <= face <= purpose.sides]:
            raise InvalidInput(
                _(
                    "dice.{die} is a d{sides}, which has no face {face}.",
                    die=purpose,
                    sides=purpose.sides,
                    face=quoted(wrong[0]),
                )
            )
    for purpose in common.decline:
        if not purpose.optional:
            raise InvalidInput(
                _("The roll {die} is not optional, so it cannot be declined.", die=quoted(purpose))
            )
        if purpose.most == 1 and purpose in common.dice:
            raise InvalidInput(_("The roll {die} is both given and declined.", die=quoted(purpose)))
