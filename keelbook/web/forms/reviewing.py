"""Showing a rehearsal: what would happen, the later entries that are blocked, and saving what was shown."""

import re
from collections.abc import Sequence
from typing import TypeVar

from attrs import Factory, define, evolve, frozen
from flask import g, request
from werkzeug import Response

from commands.engine.orders import Restating
from commands.engine.registry import COMMANDS
from keelbook import (
    Blocked,
    Caution,
    Doubt,
    InvalidInput,
    KeelbookError,
    LogEntry,
    NotAllowed,
    OddChange,
    Preview,
    Rehearsal,
    SameGame,
    WhichOfficer,
)
from keelbook.web.context import author, club, player
from keelbook.web.forms.editor import Editor, editor_of
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import Command, filled, posted, text, ticked
from keelbook.web.forms.sending import (
    complete,
    outcome_digest,
    preview_digest,
    rehearsed,
    save,
    was_previewed,
)
from ledger.text.language import _

D = TypeVar("D", bound=Doubt)
_DECISION = re.compile(r"also\.(\d{1,4})\.(\d{1,9})", re.ASCII)
_WHO = re.compile(r"who\.([0-9]{1,4})\.(.+)")
NOBODY, _SAME_AS = "nobody", "is:"


@frozen
class Decision:
    """A later entry that is blocked, or was until the referee chose what to do with it."""

    name: str
    entry: LogEntry
    editor: Editor
    why: str | None
    keepable: bool
    follows: int | None = None
    """The blocked entry whose loss alone blocks this one."""

    def also(self) -> Command:
        if (choice := text(self.name)) == "keep":
            return {"entry": self.entry.entry, "keep": True}
        return {"entry": self.entry.entry, "with": [] if choice == "void" else self.editor.read()}


@frozen
class Identity:
    """Which of the new names is an officer whom a corrected entry no longer names."""

    line: int
    was: str
    candidates: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"who.{self.line}.{self.was}"

    @property
    def options(self) -> list[tuple[str, str]]:
        return [*((_SAME_AS + each, each) for each in self.candidates), (NOBODY, _("None of them"))]


@define
class Review:
    """A rehearsal as a form shows it, with what the form says about later entries."""

    commands: list[Command] = Factory(list)
    tried: Rehearsal | None = None
    decisions: dict[str, Decision] = Factory(dict)
    error: KeelbookError | None = None
    reason: str | None = None
    identities: dict[str, Identity] = Factory(dict)
    unrolled: bool = False
    """The program has dice to roll, which the preview leaves out."""
    instead: bool = False
    """The reader asked to record, and is shown this first."""

    @property
    def preview(self) -> Preview | None:
        return self.tried.preview if self.tried else None

    @property
    def told(self) -> list[str]:
        """What the receipts would say."""
        return [line for receipt in self.tried.receipts for line in receipt.lines] if self.tried else []

    @property
    def outcome(self) -> str:
        return outcome_digest(self.tried.receipts if self.tried else ())

    @property
    def cautions(self) -> list[str]:
        """Those that its preview does not tell, and that no question of the form's own has covered."""
        return [each.words for each in self.doubts_of(Caution) if not isinstance(each, OddChange | SameGame)]

    def doubts_of(self, kind: type[D]) -> list[D]:
        return self.tried.doubts_of(kind) if self.tried else []

    @property
    def decided(self) -> bool:
        """Whether the form says what to do with any later entry."""
        return any(command.get("also") or command.get("keep_all") for command in self.commands)

    def following(self, cause: int | None) -> list[Decision]:
        """With None, the causes themselves."""
        return [each for each in self.decisions.values() if each.follows == cause]

    @property
    def ready(self) -> bool:
        return bool(self.commands) and not self.error and not (self.preview and self.preview.blocked)

    @property
    def digest(self) -> str:
        return preview_digest(self.commands)

    def save(self, then: str, action: str = "save", instead: Sequence[Command] = ()) -> Response | None:
        """If that button was pressed under this very review. `instead` were worked out from it, and shown."""
        if self.ready and text("action") == action and was_previewed(self.commands):
            return save(instead or self.commands, None, then)
        return None


def entries_from(first: int) -> list[LogEntry]:
    """That entry and all after it. If there is none, the card says so."""
    found = club().log(after=first - 1) if first > 0 else []
    return found or [club().card(first).entry]


def under_review() -> bool:
    """Whether the form that was sent showed a review."""
    return text("action") == "review" or any(
        name == "keep_all" or _DECISION.fullmatch(name) or _WHO.fullmatch(name) for name in request.form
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
        seen.error = NotAllowed(_("Only the referee may do that.")) if writer else None
    for doubt in seen.doubts_of(WhichOfficer):
        asked = Identity(doubt.line, doubt.officer, doubt.candidates)
        seen.identities[asked.name] = asked
        return seen
    if seen.error and posted():
        refuse(seen.error, seen.commands or commands)
    return seen


def preview(commands: Sequence[Command], *, instead: bool = False, tried: Rehearsal | None = None) -> bool:
    """Has the form show what its commands would say, unless they are refused. `tried` is their rehearsal."""
    try:
        if refusal := (tried := tried or rehearsed(commands)).refusal:
            raise refusal
    except KeelbookError as error:
        refuse(error, commands)
        return False
    g.trial = Review(list(commands), tried, instead=instead)
    return True


def _decision(line: int, entry: LogEntry, why: str | None, keepable: bool) -> Decision:
    name = f"also.{line}.{entry.entry}"
    return Decision(name, entry, editor_of(f"amend.{line}.{entry.entry}", entry), why, keepable)


def _with_decisions(commands: Sequence[Command], decisions: dict[str, Decision]) -> list[Command]:
    """Fills `decisions` before it reads any, so that a mistake in one loses none of them."""
    chosen = [found for name in request.form if (found := _DECISION.fullmatch(name)) and text(name)]
    entries = {entry.entry: entry for entry in club().log()} if chosen else {}
    for name, line, number in ((found[0], int(found[1]), int(found[2])) for found in chosen):
        if number not in entries:
            raise InvalidInput(_("This form is incomplete. Check it and send it again."))
        decisions[name] = _decision(line, entries[number], None, text(name) == "keep")
    decided = []
    for line, command in enumerate(commands, 1):
        also = [each.also() for name, each in decisions.items() if name.startswith(f"also.{line}.")]
        decided.append(command | filled(also=[*command.get("also", ()), *also], keep_all=ticked("keep_all")))
    return decided


def _with_identities(commands: Sequence[Command], identities: dict[str, Identity]) -> list[Command]:
    said: dict[int, list[Command]] = {}
    for name in request.form:
        if (found := _WHO.fullmatch(name)) and (answer := text(name)):
            line, now = int(found[1]), None if answer == NOBODY else answer.removeprefix(_SAME_AS)
            identities[name] = Identity(line, found[2], (now,) if now else ())
            said.setdefault(line, []).append(filled(was=found[2], now=now))
    return [command | filled(who=said.get(line)) for line, command in enumerate(commands, 1)]
