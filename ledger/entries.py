"""An entry: one command as it was given, and what it takes to run it again."""

from datetime import date, datetime
from typing import Any

from attrs import Factory, evolve, field, validators

from ledger.events import Fact, fact
from ledger.model.confirmation import Seen
from ledger.model.mends import Mend
from ledger.places import Slot, slot_number
from ledger.value import frozen_value

COMMAND_VERSION = int(max(Mend, default=1))
"""The revision of the rules for a command that is typed today. The first release's is 1."""
MERGE = "merge"
"""The `do` of the entry that closes a merge. It is no command: a script cannot hold it."""


@frozen_value
class Step:
    """One command in a slot."""

    command: dict[str, Any]
    version: int = field(validator=validators.le(COMMAND_VERSION))
    """The revision of the rules that decides it. A later one than ours makes the row too new to read."""
    day: date
    """The day played, unless the command or its battle gives one."""
    names: dict[str, str] = Factory(dict)
    """The id that each name in the command meant, so that it still means that after a rename.

    Under "injury-result" it has the result that the command's figures were read for.
    """
    minted: dict[str, str] = Factory(dict)
    keeps_day: bool = False
    """`day` holds whatever its battle's is, because a change of the past has given it another battle."""
    seen: Seen | None = None


@frozen_value
class Rewrite:
    """What a slot holds after a restatement. No steps means that it is void."""

    slot: Slot
    steps: tuple[Step, ...]

    @property
    def number(self) -> int:
        """The entry whose slot it is. If that entry stood elsewhere, it has moved."""
        return slot_number(self.slot)


@frozen_value
class Origin:
    """Where a merged entry was first typed."""

    copy: str
    """The name of that copy's file."""
    entry: int
    seal: str
    """Its seal there, by which every copy knows the entry."""
    letter: bool = False
    """It came by letter, and `copy` is the sender's warband."""
    again: bool = False
    """It was typed on this very phone, which has put it on top of a newer file of the club's."""


@frozen_value
class Twin:
    """What a merge found about an entry that may have been typed in two copies."""

    entry: int
    same_as: int | None = None
    """The entry that holds the one thing, while this one is empty. None makes it a thing of its own."""


@frozen_value
class KeptEntry:
    """An entry of another copy as it was sealed there. See `projections.record.kept_rows`."""

    entry: int
    previous: str
    seal: str
    rows: tuple[tuple[str, int, str, str], ...]


@fact("entry.recorded/1")
class EntryRecorded(Fact):
    """The first row of every entry. The author, note and key are fields of the command."""

    step: Step
    recorded: datetime
    restates: bool = False
    """The entry fills no slot at the end of the story; it only rewrites."""
    rewrites: tuple[Rewrite, ...] = ()
    undoes: int | None = None
    late: bool = False
    """An ordinary command, whose slot lies in the past."""
    continued: bool = False
    """It was judged together with the next entry, and what they change in later entries is recorded there."""
    origin: Origin | None = None
    merged_in: int | None = None
    """The entry that closes the merge of which this one is a part. That entry names itself."""
    kept: tuple[KeptEntry, ...] = ()
    by_link: bool = False
    """Its author came through a personal link. Otherwise `by` is only a name that somebody typed."""
    twins: tuple[Twin, ...] = ()
    judges: bool = False
    """It only says which entries count as things of their own, and corrects nobody's account of one."""
    takes_back: tuple[int, ...] = ()
    """The entries of the merge that it undoes."""
    restores: tuple[int, ...] = ()
    """Entries of an undone merge that count again."""
    on_top: bool = False
    """It closes a merge on a player's phone, which settled nothing and is no news to the club."""

    def changed(self, **fields: Any) -> "EntryRecorded":
        return evolve(self, **fields)  # type: ignore[misc]  # mypy does not know that a fact is of attrs.

    @property
    def is_merge(self) -> bool:
        """Whether it closed a merge, here or in the copy that it came from."""
        return bool(self.step.command["do"] == MERGE)

    @property
    def linked(self) -> bool | None:
        """`by_link`, or None for a signed entry of the first release, which did not note it."""
        return None if self.by and self.step.version == 1 else self.by_link

    @property
    def by(self) -> str | None:
        return self.step.command.get("by")
