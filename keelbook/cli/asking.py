"""In a terminal, asking for the fields and dice that a command lacks."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click
from attrs import has

from commands.engine.fields import read_as
from keelbook.campaign import Campaign
from keelbook.cli.applying import receipts_as_text
from keelbook.cli.past import record_asking
from keelbook.cli.prompts import agrees, ask_line, menu, picked
from keelbook.cli.shared import say
from keelbook.questions import labelled_options, left_to_the_player
from keelbook.typed import Field, command_fields, fields_of, flag_of
from ledger.errors import InvalidInput, MissingChoice, MissingField, Refused, UnknownName
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.warband.owed import Owed

T = TypeVar("T")


def ask_field(field: Field, required: bool) -> Any:
    """The field's value, or None if it may be left out and is."""
    prompt = _(field.about).rstrip(".")
    if has(field.kind):
        say(_(field.about))
        found = [_ask_object(field)]
        while field.many and agrees(_("Another?")):
            found.append(_ask_object(field))
        return found if field.many else found[0]
    if field.kind is bool:
        return agrees(prompt) or None
    if options := [(choice.value, choice.label) for choice in field.offered]:
        prompt += f" ({menu(options)})"
    while text := ask_line(prompt, required):
        texts = [picked(text, options)]
        while (
            field.many
            and not field.choices
            and (text := ask_line(_("The next one, or Enter if that is all")))
        ):
            texts.append(text)
        try:
            return _checked(field, field.read(texts))
        except InvalidInput as error:
            say(str(error))
    return None


def _checked(field: Field, value: Any) -> Any:
    """Catches a typo at once, so that it does not cost everything typed before it."""
    for each in value if field.many else [value]:
        if field.choices:
            read_as(field.kind, each)
        elif field.kind is int and not isinstance(each, int):
            raise InvalidInput(_("It must be a whole number."))
    return value


def _ask_object(field: Field) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for key, part in fields_of(field.kind).items():
        untalented = "ability" in answers and Ability.named(answers["ability"] or "") is not Ability.TALENTED
        if key != "note" and not (key == "list" and untalented):
            answers[key] = ask_field(part, part.required)
    return {key: value for key, value in answers.items() if value is not None}


def completed(
    send: Callable[[dict[str, Any]], T], command: dict[str, Any], known: dict[str, Field], may_ask: bool
) -> T:
    """Sends the command, asking for each field that it turns out to lack, and again for a mistyped name."""
    given = len(command)
    while True:
        try:
            return send(command)
        except MissingField as missing:
            if missing.field in command or missing.field not in known:
                raise
            if not may_ask:
                raise click.UsageError(f"{missing} ({flag_of(missing.field)})") from None
            command[missing.field] = ask_field(known[missing.field], required=True)
        except MissingChoice as choice:
            if not (may_ask and (chosen := _one_of([known[key] for key in choice.fields]))):
                raise
            command |= chosen
        except UnknownName as unknown:
            if len(command) == given:  # Nothing was asked for, so the shell's history has it all.
                raise
            say(unknown.message)
            right = ask_line(_("The right name"), required=True)
            if (mended := _renamed(command, unknown.name, right)) == command:
                raise
            command |= mended


def _one_of(fields: Sequence[Field]) -> dict[str, Any]:
    say(_("Give one of these. Enter passes on to the next."))
    answers = ((field.key, ask_field(field, required=False)) for field in fields)
    return next(({key: value} for key, value in answers if value is not None), {})


def _renamed(value: Any, wrong: str, right: str) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(part, wrong, right) for key, part in value.items()}
    if isinstance(value, list):
        return [_renamed(part, wrong, right) for part in value]
    return right if value == wrong else value


def settle_owed(campaign: Campaign, questions: Sequence[Owed], by: str | None) -> None:
    """Offers each question in turn. Each answer is an entry of its own."""
    waiting = [owed for owed in questions if not owed.waits]
    while waiting:
        owed = {still.id: still for still in campaign.owed()}.get(waiting.pop(0).id)
        if not owed or not (given := _ask_owed(owed)):
            continue
        try:
            (answered,) = record_asking(
                campaign, [{"do": "answer", "question": owed.id, **given} | ({"by": by} if by else {})]
            )
        except (InvalidInput, Refused) as error:
            say(str(error))
            waiting.insert(0, owed)
        except click.exceptions.Exit:  # He thought better of that answer, so the question is still open.
            waiting.insert(0, owed)
        else:
            click.echo(receipts_as_text([answered]))
            waiting[:0] = [more for more in answered.owed if not more.waits]


def _ask_owed(owed: Owed) -> dict[str, Any]:
    known = command_fields("answer")
    if not owed.sides:
        # A number given for a skill is its number in the book's list, so skills get no menu.
        options = [] if owed.need == "skill" else labelled_options(owed)
        offer = menu(options) or ", ".join(owed.options)
        hint = f"{offer}; " if offer else ""
        text = ask_line(f"{owed.prompt} [{hint}{_('Enter: later')}]")
        return {owed.need: known[owed.need].read([picked(text, options)])} if text else {}
    hints = [
        f"1-{owed.sides}",
        _("r: roll for me"),
        *([_("x: decline")] if owed.optional else []),
        _("Enter: later"),
    ]
    while text := ask_line(f"{owed.in_full} [{'; '.join(hints)}]").lower():
        # The second letter of each pair is the same key on a Russian keyboard.
        if text in ("r", "к"):
            return {"roll": True} | ({"later": later} if (later := left_to_the_player(owed)) else {})
        if text in ("x", "ч", "х"):
            return {"decline": [owed.need]}
        try:
            return {"dice": known["dice"].read([f"{owed.need}={text}"])}
        except InvalidInput as error:
            say(str(error))
    return {}
