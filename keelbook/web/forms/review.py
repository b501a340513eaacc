"""A rehearsal as a form shows it: what would happen, and the later entries that are blocked."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import Factory, define, frozen

from keelbook import (
    Caution,
    Doubt,
    KeelbookError,
    LogEntry,
    OddChange,
    Preview,
    Receipt,
    Rehearsal,
    SameGame,
)
from keelbook.web.forms.commands import Command, digest
from ledger.text.language import _

D = TypeVar("D", bound=Doubt)
NOBODY, SAME_AS = "nobody", "is:"


@frozen
class Decision:
    """A later entry that is blocked, or was until the referee chose what to do with it."""

    name: str
    entry: LogEntry
    why: str | None
    keepable: bool
    follows: int | None = None
    """The blocked entry whose loss alone blocks this one."""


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
        return [*((SAME_AS + each, each) for each in self.candidates), (NOBODY, _("None of them"))]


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
    brief: bool = False
    """Only what the receipts would say is shown: no later entries, and no figures that move."""
    shown: bool = False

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


def outcome_digest(receipts: Sequence[Receipt]) -> str:
    return digest([receipt.lines for receipt in receipts])
