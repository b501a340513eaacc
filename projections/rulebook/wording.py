"""A rule as a card or its own page cites it: our summary, the section, and the club's pasted passage."""

from collections.abc import Iterable

from attrs import frozen

from ledger.text.spelling import capitalised
from projections.rulebook.views import Rulebook


@frozen
class Citation:
    id: str
    title: str
    text: str
    source: str
    passage: str | None

    @property
    def paragraphs(self) -> list[str]:
        return self.passage.split("\n\n") if self.passage else []


def citations(book: Rulebook, ids: Iterable[str]) -> tuple[Citation, ...]:
    """`ids` are those of the supplement's rules and abilities."""
    titled = {each.id: (f"{each.topic}, {each.id}", each) for each in book.rules}
    named = {str(each.id): (each.name, each) for each in book.abilities if not each.house_rule}
    found = (titled.get(id) or named[id] for id in ids)
    return tuple(
        Citation(str(line.id), title, line.text, capitalised(line.source), line.passage)
        for title, line in found
    )
