"""The fields that any command may carry, and the check of the dice among them."""

from typing import Annotated

from attrs import fields, frozen

from commands.engine.fields import Day, Label, Name, Reason, Text, ask, list_of
from ledger.errors import InvalidInput
from ledger.model.dice import MOST_DICE, Purpose
from ledger.text.language import N_, _
from ledger.text.spelling import quoted

Faces = Annotated[tuple[int, ...], list_of(int, or_one=True, longest=MOST_DICE)]


@frozen(kw_only=True)
class Common:
    """The fields that any command may carry."""

    by: Label | None = ask(N_("Who enters it."), None)
    note: Text | None = ask(N_("Free text."), None)
    date: Day | None = ask(N_("The day played; by default that of its battle, else today."), None)
    battle: Name | None = ask(N_("The battle whose aftermath it is; by default the last in this turn."), None)
    warband: Name | None = ask(N_("Settles a name that two officers share."), None)
    key: Label | None = ask(N_("Sent again with the same key, it records nothing."), None)
    dice: dict[Purpose, Faces] = ask(N_("Faces rolled at the table, by purpose."), factory=dict)
    roll: bool = ask(N_("Have the program roll the dice that are missing."), False)
    decline: Annotated[tuple[Purpose, ...], list_of(Purpose)] = ask(N_("Optional rolls to pass up."), ())
    later: Annotated[tuple[Purpose, ...], list_of(Purpose)] = ask(
        N_("Dice to leave owed when the program rolls."), ()
    )
    remember: bool = ask(N_("Keep the book's figures that this entry gives, for later entries."), False)
    override: Reason | None = ask(N_("A reason to record it although a rule forbids it."), None)


COMMON_KEYS = frozenset(attribute.name for attribute in fields(Common))


def check_dice(common: Common, purposes: tuple[Purpose, ...]) -> None:
    for purpose in (*common.dice, *common.decline, *common.later):
        if purpose not in purposes:
            takes = (
                _("Its dice are: {dice}.", dice=", ".join(purposes)) if purposes else _("It takes no dice.")
            )
            raise InvalidInput(
                _("This command has no die {die}. {takes}", die=quoted(purpose), takes=takes),
                path=("dice", purpose.value),
                plain=_("The die “{die}” is not thrown here.", die=purpose.label),
            )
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
                else _("dice.{die} has no faces.", die=purpose),
                path=("dice", purpose.value),
                plain=_(
                    "The roll “{die}” takes from 1 to {most} dice.", die=purpose.label, most=purpose.most
                ),
            )
        if wrong := [face for face in faces if not 1 <= face <= purpose.sides]:
            raise InvalidInput(
                _(
                    "dice.{die} is a d{sides}, which has no face {face}.",
                    die=purpose,
                    sides=purpose.sides,
                    face=quoted(wrong[0]),
                ),
                path=("dice", purpose.value),
                plain=_("The die “{die}” shows 1 to {sides}.", die=purpose.label, sides=purpose.sides),
            )
    for purpose in common.decline:
        if not purpose.optional:
            raise InvalidInput(
                _("The roll {die} is not optional, so it cannot be declined.", die=quoted(purpose)),
                path=("decline",),
                plain=_(
                    "The roll {die} is not optional, so it cannot be declined.", die=quoted(purpose.label)
                ),
            )
        if purpose.most == 1 and purpose in common.dice:
            raise InvalidInput(
                _("The roll {die} is both given and declined.", die=quoted(purpose)),
                path=("dice", purpose.value),
                plain=_("The roll {die} is both given and declined.", die=quoted(purpose.label)),
            )
