"""A command as it is given, read into its own fields, the common ones, and those that reach into the past."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any

from attrs import evolve, fields, frozen

from commands.engine.common_fields import COMMON_KEYS, Common, check_dice
from commands.engine.fields import (
    LONGEST_NAME,
    Entry,
    Name,
    Reads,
    ask,
    between,
    converter,
    list_of,
    read_as,
    read_name,
    read_text,
    unknown_field,
)
from commands.engine.house_names import among, any_name
from commands.engine.registry import Command, kind_of_command
from commands.past.edits import Plan
from ledger.errors import InvalidInput
from ledger.model.campaign import Campaign
from ledger.references import Holds
from ledger.text.language import N_, _
from projections.replay.history import History


def _read_point(value: Any) -> str:
    if type(value) is int:
        return str(between(0).read(value))
    text = read_text(str(value) if type(value) is date else value, 2 * LONGEST_NAME)
    return " ".join(text.split()) or read_name(text)


def _read_replacement(raw: Any) -> dict[str, Any]:
    if issubclass(kind_of_command(raw), Restating) and (raw.get("since") or "id" not in raw):
        raise InvalidInput(_("A correction cannot hold another correction, or a backdated ruling."))
    if kind_of_command(raw).covers is not Command.covers:
        raise InvalidInput(_("A correction cannot confirm a battle. The side confirms it again itself."))
    if (order := read_order(raw)).past != Past():
        raise InvalidInput(
            _("The commands of a correction stand where its entry does. To give it another place, use move."),
            plain=_("A correction stands where its entry does. To give the entry another place, move it."),
        )
    return order.written()


PointText = Annotated[str, Reads(_read_point), Holds.POINT]
Replacement = Annotated[dict[str, Any], Reads(_read_replacement)]
Replacements = Annotated[tuple[dict[str, Any], ...], list_of(Replacement), Holds.COMMAND]


@frozen(kw_only=True)
class Also:
    entry: Entry = ask(N_("The later entry."))
    with_: Replacements | None = ask(N_("The commands that replace it; [] voids it."), None)
    keep: bool = ask(N_("Keep it although it now breaks a rule."), False)


@frozen(kw_only=True)
class Who:
    was: Name = ask(N_("An officer as the entry named him before."))
    now: Name | None = ask(N_("His name in the new commands. Leave it out if he is not among them."), None)


@frozen(kw_only=True)
class Past:
    """The fields of a command that changes the past, so that later entries are decided again."""

    as_of: PointText | None = ask(
        N_("For something played earlier, its place in the story: an entry, turn:2, before:BATTLE or a day."),
        None,
    )
    also: Annotated[tuple[Also, ...], list_of(Also, longest=10_000)] = ask(
        N_("What to do with later entries that are blocked: each has entry, and with or keep."), ()
    )
    keep_all: bool = ask(N_("Keep everything that was played, although it now breaks a rule."), False)
    who: Annotated[tuple[Who, ...], list_of(Who, or_one=True)] = ask(
        N_("Who is who, where the new commands name officers differently: each has was and now."), ()
    )


PAST_KEYS = frozenset(attribute.name for attribute in fields(Past))
_NOT_IN_THE_PAST = Past()


@frozen
class Order:
    """A command that has been read."""

    command: Command
    common: Common
    past: Past = _NOT_IN_THE_PAST
    unchecked: bool = False
    """It names a nation or an ability that is not the supplement's, and so may be the club's own."""

    def checked(self, campaign: Campaign) -> "Order":
        """With the campaign's own terms for such names."""
        if not self.unchecked:
            return self
        with among(lambda: campaign.house_terms):
            return _read_order(self.in_full())

    def written(self) -> dict[str, Any]:
        """As a slot stores it: ids for terms, ISO days, and no field that is at its default."""
        own = converter.unstructure(self.command)
        given = own.pop("given", {})
        return {"do": self.command.do, **own, **given, **converter.unstructure(self.common)}

    def in_full(self) -> dict[str, Any]:
        """With what it asks of the past, as its entry stores it."""
        return {**self.written(), **converter.unstructure(self.past)}


class Restating(Command):
    """A command that can rewrite slots instead of adding one to the end of the story."""

    __slots__ = ()
    may_be_late = False

    def plan(self, history: History, order: Order) -> Plan | None:
        raise NotImplementedError


def past_keys(kind: type[Command]) -> frozenset[str]:
    """Those that this command has a use for."""
    if issubclass(kind, Restating):
        return PAST_KEYS - {"as_of"}
    return PAST_KEYS if kind.may_be_late else frozenset()


def read_order(raw: Any) -> Order:
    with any_name() as names:
        order = _read_order(raw)
    return evolve(order, unchecked=True) if names else order


def _read_order(raw: Any) -> Order:
    kind = kind_of_command(raw)
    own = {key: value for key, value in raw.items() if key in kind.field_keys and key != "given"}
    rest = {
        key: value for key, value in raw.items() if key not in own and key not in COMMON_KEYS and key != "do"
    }
    past = _read_past(kind, {key: rest.pop(key) for key in PAST_KEYS & rest.keys()}) if rest else None
    if "given" in kind.field_keys:  # An answer takes the fields of whichever procedure it resumes.
        own["given"] = rest
    elif rest:
        raise unknown_field(next(iter(rest)), kind.field_keys | COMMON_KEYS | past_keys(kind))
    command = read_as(kind, own)
    common = read_as(Common, {key: value for key, value in raw.items() if key in COMMON_KEYS})
    check_dice(common, kind.purposes)
    return Order(command, common, past or _NOT_IN_THE_PAST)


def _read_past(kind: type[Command], given: Mapping[str, Any]) -> Past:
    past = read_as(Past, given)
    if past.as_of is not None and not kind.may_be_late:
        raise InvalidInput(
            _("The command '{do}' is never late, so it takes no as_of.", do=kind.do),
            path=("as_of",),
            plain=_("This cannot be placed in the past."),
        )
    for key in sorted(converter.unstructure(past).keys() - past_keys(kind)):
        raise unknown_field(key, kind.field_keys | COMMON_KEYS)
    return past
