"""The name in a key of the book about a nation or an ability."""

import re

from commands.engine.fields import NewName, read_as, read_name
from ledger.errors import InvalidInput
from ledger.model.vocabulary import HOUSE_SECTIONS, without_house_mark
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.book.keys import Pattern

LONGEST_TERM = 60


def read_term_name(pattern: Pattern, typed: str) -> str:
    """The club's own name as it is spelt. A term of the supplement can only be banned, and goes by its id."""
    name = read_as(NewName, read_name(without_house_mark(typed)))
    term = HOUSE_SECTIONS[pattern.parts[0]].meant_by(name)
    if term and pattern.parts[-1] == "banned":
        return term.value
    if term and not term.came_later:
        message = _(
            "{name} would be taken for the supplement's {term}, which the book cannot redefine. "
            "Give yours another name.",
            name=quoted(name),
            term=quoted(term.label),
        )
        raise InvalidInput(message)
    if len(name) > LONGEST_TERM or re.search("[,;]", name) or not any(map(str.isalpha, name)):
        message = _(
            "{name} cannot name a nation or an ability. "
            "A name has a letter, no comma or semicolon, and at most {n} characters.",
            name=quoted(name),
            n=LONGEST_TERM,
        )
        raise InvalidInput(message)
    return name
