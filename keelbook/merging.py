"""Saving a merge: all of its entries in one transaction, after a backup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from attrs import evolve

from commands.engine.common_fields import Common
from commands.engine.draft import Draft
from commands.engine.fields import read_as
from commands.engine.receipts import Receipt
from commands.letters.taking import draft_letters
from commands.merging.merger import draft_merge
from commands.merging.outcome import Answers
from commands.merging.views import Choice, Merge, MergeInQuestion
from keelbook.connection import Connection
from keelbook.other_copy import letters_in, other_copy
from keelbook.writing import check_unchanged, store_draft
from ledger import clock
from ledger.entries import MERGE
from ledger.errors import InvalidInput, Stale
from ledger.model.vocabulary import not_one_of
from ledger.storage.application import Conflict
from ledger.text.language import _
from ledger.text.spelling import quoted


def merge(
    connection: Connection,
    other: Path | str,
    *,
    name: str,
    dry_run: bool,
    decide: Mapping[str, str],
    prefer: Sequence[str],
    by: str | None,
    expect: str | None,
    by_link: bool,
) -> Merge:
    """`other` is a copy's file, or a text with letters."""
    for choice in prefer:
        if choice not in list(Choice):
            raise not_one_of(choice, list(Choice), "")
    author = read_as(Common, {"by": by} if by else {}).by
    name = "".join(each if each.isprintable() else "?" for each in name)
    now = clock.now().replace(microsecond=0)
    try:
        with _drafting(other, name) as draft_of, connection.history() as history:
            if expect is not None:
                check_unchanged(history, expect)
            merged, draft = draft_of(
                history, answers=Answers(decide, prefer), by=author, now=now, by_link=by_link
            )
            if merged.questions and not dry_run:
                raise MergeInQuestion(merged)
            if dry_run or draft is None:
                return merged
            for key in merged.unasked:
                raise InvalidInput(
                    _("This merge has no question {id}.", id=quoted(key)),
                    plain=_("That question is no longer open."),
                )
            (receipt,) = store_draft(
                connection, draft, history, [Receipt(draft.story.head, MERGE, merged.notes)]
            )
            return evolve(merged, entry=receipt.entry, notes=receipt.lines)
    except Conflict:  # Not tried again: the answers were given for the entries as they were numbered.
        raise Stale(_("Somebody saved an entry during the merge. Nothing was merged; try again.")) from None


@contextmanager
def _drafting(other: Path | str, name: str) -> Iterator[Callable[..., tuple[Merge, Draft | None]]]:
    if (text := other if isinstance(other, str) else letters_in(other)) is not None:
        yield partial(draft_letters, text=text)
        return
    with other_copy(Path(other), name) as theirs:
        yield partial(draft_merge, theirs=theirs, other=name)
