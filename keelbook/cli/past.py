"""In a terminal, asking about a rehearsal's doubts, and about later entries that are blocked."""

from typing import Any, NoReturn

import click

from commands.advice.doubts import Caution, Doubt, NameInUse, SameGame, WhereItBelongs, WhichOfficer
from commands.engine.receipts import Blocked, Receipt
from exports.terminal.layout import hanging
from keelbook.campaign import Campaign
from keelbook.cli.applying import also_kept_as_text, blocked_as_text, can_keep_all
from keelbook.cli.prompts import agrees, choose
from keelbook.cli.shared import say
from ledger.errors import KeelbookError
from ledger.text.language import _
from ledger.text.spelling import quoted

Command = dict[str, Any]


def record_asking(
    campaign: Campaign, commands: list[Command], *, dry_run: bool = False, expect: str | None = None
) -> list[Receipt]:
    """The answers are put into `commands`. A die rolled for a blocked one comes up the same again."""
    seen: set[Doubt] = set()
    while True:
        tried = campaign.rehearse(commands, expect=expect)
        if doubt := next((each for each in tried.doubts if not isinstance(each, Caution)), None):
            if doubt in seen and tried.refusal:
                raise tried.refusal
            seen.add(doubt)
            for command, answered in zip(commands, _answered(doubt, commands, tried.refusal), strict=True):
                command |= answered
            continue
        if not dry_run and not tried.refusal:
            _confirm([each for each in tried.doubts if each not in seen])
            seen |= set(tried.doubts)
        try:
            return campaign.apply(commands, dry_run=dry_run, expect=expect)
        except Blocked as blocked:
            _keep_all(commands[-1], blocked)


def _answered(doubt: Doubt, commands: list[Command], refusal: KeelbookError | None) -> list[Command]:
    if isinstance(doubt, NameInUse):
        say(doubt.words)
        if not agrees(_("Call it {name}?", name=quoted(doubt.free))):
            _stop()
        return doubt.answered(commands)
    if isinstance(doubt, WhichOfficer):
        options = [*((name, name) for name in doubt.candidates), ("", _("none of them"))]
        asked = _("Who is {name} of entry {n} now?", name=doubt.officer, n=doubt.entry)
        return doubt.answered(commands, choose(asked, options) or None)
    assert isinstance(doubt, WhereItBelongs)
    if refusal and not isinstance(refusal, Blocked):
        say(refusal.plain)
    places = [(each.as_of, each.label) for each in doubt.place.choices]
    return doubt.answered(commands, choose(_("Where does it go?"), places))


def _confirm(cautions: list[Doubt]) -> None:
    for twin in (each for each in cautions if isinstance(each, SameGame)):
        say(twin.words)
        if not agrees(_("Is this another game?")):
            _stop(_("Nothing was stored. To add to that battle, use the command side."))
    if others := [each.words for each in cautions if not isinstance(each, SameGame)]:
        say("\n".join(hanging("! ", [words]) for words in others))
        if not agrees(_("Record it all the same?")):
            _stop()


def _keep_all(command: Command, blocked: Blocked) -> None:
    if command.get("keep_all") or not can_keep_all(blocked.preview):
        raise blocked
    say(blocked_as_text(blocked.preview))
    say("\n".join([blocked.preview.if_all_is_kept, *also_kept_as_text(blocked.preview)]))
    if not agrees(_("Keep everything that was played?")):
        raise Blocked(blocked.preview, kept_already=True) from None  # What keeping does has just been shown.
    command["keep_all"] = True


def _stop(words: str | None = None) -> NoReturn:
    say(words or _("Nothing was stored."))
    raise click.exceptions.Exit(1)
