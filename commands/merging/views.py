"""What a referee is shown of a merge, and what he is asked."""

from datetime import date

from attrs import frozen

from commands.engine.receipts import Preview
from ledger.errors import Refused
from ledger.model.vocabulary import Term
from ledger.text.language import N_, _


class Choice(Term):
    OURS = "ours", N_("as in this copy")
    THEIRS = "theirs", N_("as in the other copy")
    BOTH = "both", N_("both stand")
    KEEP = "keep", N_("keep it, marked as irregular")
    VOID = "void", N_("make it void")
    ALLOW = "allow", N_("allow it")


@frozen
class MergeQuestion:
    id: str
    """It stays the same until either copy changes."""
    prompt: str
    ours: tuple[str, ...]
    theirs: tuple[str, ...]
    choices: tuple[Choice, ...]
    answer: Choice | None = None
    about: tuple[int, ...] = ()
    """The other copy's new entries that raise it, by their numbers there."""
    reason: str | None = None
    """Why an entry cannot stand, if that is the question."""


@frozen
class MergedEntry:
    entry: int
    was: int
    """Its number in the other copy."""
    do: str
    day: date
    by: str | None
    lines: tuple[str, ...]


@frozen
class Merge:
    other: str
    parted_after: int
    """The last entry that the two files share, seal for seal."""
    entries: tuple[MergedEntry, ...] = ()
    """What is new here. If there is none, nothing is recorded."""
    questions: tuple[MergeQuestion, ...] = ()
    """Those still open. Answering them may bring up others."""
    decided: tuple[MergeQuestion, ...] = ()
    notes: tuple[str, ...] = ()
    """What was settled without asking."""
    preview: Preview | None = None
    """What it changes here. It is worked out once nothing but blocked entries is in question."""
    entry: int | None = None
    """The entry that closes the merge, once it is stored."""
    unasked: tuple[str, ...] = ()
    """Answers that were given to no question. A dry run lists them; a real merge refuses them."""


class MergeInQuestion(Refused):
    """The referee has to decide something first. `merge.questions` says what."""

    def __init__(self, merge: Merge) -> None:
        asked = [f"  {each.id}: {each.prompt} ({', '.join(each.choices)})" for each in merge.questions]
        super().__init__("\n".join([_("Nothing was merged, because this has to be decided first:"), *asked]))
        self.merge = merge
