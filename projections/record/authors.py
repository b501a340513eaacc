"""How an entry's author is known: by a personal link, or only by a name that somebody typed."""

from ledger.text.language import _
from ledger.text.spelling import signature


def how_known(by_link: bool | None) -> str:
    """`by_link` is `EntryRecorded.linked`."""
    if by_link is None:
        return _("an old entry: link or typed name was not recorded")
    return _("by personal link") if by_link else _("only a typed name")


def signed(by: str, by_link: bool | None) -> str:
    return f"{signature(by)} ({how_known(by_link)})"
