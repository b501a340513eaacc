"""Rehearsing a form with its answers about later entries, and saving what was shown."""

import re
from collections.abc import Sequence

from attrs import evolve
from werkzeug import Response

from commands.engine.orders import Restating
from commands.engine.registry import COMMANDS
from keelbook import (
    Blocked,
    InvalidInput,
    KeelbookError,
    LogEntry,
    NotAllowed,
    Rehearsal,
    WhichOfficer,
)
from keelbook.web.context import author, club, player
from keelbook.web.forms.commands import Command, filled
from keelbook.web.forms.editor import Editor, editor_of
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import posted, text, ticked
from keelbook.web.forms.review import NOBODY, SAME_AS, Decision, Identity, Review
from keelbook.web.forms.sending import (
    complete,
    rehearsed,
    save,
    was_previewed,
)
from keelbook.web.forms.submission import form_inputs, submission
from ledger.text.language import _

_DECISION = re.compile(r"also\.(\d{1,4})\.(\d{1,9})", re.ASCII)
_WHO = re.compile(r"who\.([0-9]{1,4})\.(.+)")


def save_reviewed(
    seen: Review, then: str, action: str = "save", instead: Sequence[Command] = ()
) -> Response | None:
    """If that button was pressed under this very review. `instead` were worked out from it, and shown."""
    if seen.ready and text("action") == action and was_previewed(seen.commands):
        return save(instead or seen.commands, None, then)
    return None


def entries_from(first: int) -> list[LogEntry]:
    """That entry and all after it. If there is none, the card says so."""
    found = club().log(after=first - 1) if first > 0 else []
    return found or [club().card(first).entry]


def under_review() -> bool:
    """Whether the form that was sent showed a review."""
    return text("action") == "review" or any(
        name == "keep_all" or _DECISION.fullmatch(name) or _WHO.fullmatch(name) for name in form_inputs()
    )


def review(commands: Sequence[Command], *, for_anybody: bool = False) -> Review:
    """A rehearsal, with the form's decisions on blocked entries. `for_anybody` lets a player look at it."""
    seen, writer = Review(), None if for_anybody and not posted() else player()
    try:
        seen.commands = _with_decisions(_with_identities(commands, seen.identities), seen.decisions)
        signed = complete(seen.commands) if posted() else [{"by": author()} | each for each in seen.commands]
    except KeelbookError as error:
        seen.error = error
    else:
        seen.reason = signed[0].get("reason")
        seen.tried = club().rehearse(signed, player=writer)
        seen.error = seen.tried.refusal
    if isinstance(blocked := seen.error, Blocked):
        # Late entries are judged together, after the last. Restatements are judged one by one.
        line = (blocked.line or 1) if issubclass(COMMANDS[commands[0]["do"]], Restating) else len(commands)
        later = {entry.entry: entry for entry in club().log()}
        for each in blocked.preview.blocked:
            decision = _decision(line, later[each.entry], each.reason, each.keepable)
            seen.decisions[decision.name] = evolve(decision, follows=each.follows)
        seen.error = NotAllowed(_what_a_player_can_do(commands)) if writer else None
    for doubt in seen.doubts_of(WhichOfficer):
        asked = Identity(doubt.line, doubt.officer, doubt.candidates)
        seen.identities[asked.name] = asked
        return seen
    if seen.error and posted():
        refuse(seen.error, seen.commands or commands)
    return seen


def _what_a_player_can_do(commands: Sequence[Command]) -> str:
    if commands[0]["do"] == "undo":
        return _("Later entries rest on it. Undo those first, starting with the last, or ask the referee.")
    return _("Only the referee may do that.")


def preview(commands: Sequence[Command], *, instead: bool = False, tried: Rehearsal | None = None) -> bool:
    """Has the form show what its commands would say, unless they are refused. `tried` is their rehearsal."""
    try:
        if refusal := (tried := tried or rehearsed(commands)).refusal:
            raise refusal
    except KeelbookError as error:
        refuse(error, commands)
        return False
    submission().review = Review(list(commands), tried, instead=instead, brief=True)
    return True


def _decision(line: int, entry: LogEntry, why: str | None, keepable: bool) -> Decision:
    return Decision(f"also.{line}.{entry.entry}", entry, why, keepable)


def editor_for(decision: Decision) -> Editor:
    return editor_of(decision.name.replace("also", "amend"), decision.entry)


def _also(decision: Decision) -> Command:
    if (choice := text(decision.name)) == "keep":
        return {"entry": decision.entry.entry, "keep": True}
    return {"entry": decision.entry.entry, "with": [] if choice == "void" else editor_for(decision).read()}


def _with_decisions(commands: Sequence[Command], decisions: dict[str, Decision]) -> list[Command]:
    """Fills `decisions` before it reads any, so that a mistake in one loses none of them."""
    chosen = [found for name in form_inputs() if (found := _DECISION.fullmatch(name)) and text(name)]
    entries = {entry.entry: entry for entry in club().log()} if chosen else {}
    for name, line, number in ((found[0], int(found[1]), int(found[2])) for found in chosen):
        if number not in entries:
            raise InvalidInput(_("This form is incomplete. Check it and send it again."))
        decisions[name] = _decision(line, entries[number], None, text(name) == "keep")
    decided = []
    for line, command in enumerate(commands, 1):
        also = [_also(each) for name, each in decisions.items() if name.startswith(f"also.{line}.")]
        decided.append(command | filled(also=[*command.get("also", ()), *also], keep_all=ticked("keep_all")))
    return decided


def _with_identities(commands: Sequence[Command], identities: dict[str, Identity]) -> list[Command]:
    said: dict[int, list[Command]] = {}
    for name in form_inputs():
        if (found := _WHO.fullmatch(name)) and (answer := text(name)):
            line, now = int(found[1]), None if answer == NOBODY else answer.removeprefix(SAME_AS)
            identities[name] = Identity(line, found[2], (now,) if now else ())
            said.setdefault(line, []).append(filled(was=found[2], now=now))
    return [command | filled(who=said.get(line)) for line, command in enumerate(commands, 1)]
