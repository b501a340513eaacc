"""The club's book as it stands: the figures recorded, and those still blank."""

from typing import Any

from attrs import Factory, evolve, field, frozen

from ledger.model.campaign import Campaign
from ledger.model.holdings import shown_name
from ledger.model.vocabulary import HOUSE_SECTIONS, Ability, Term
from ledger.text.language import _, ngettext
from ledger.text.league_points import points_in_words
from ledger.text.phrases import worded
from ledger.value import NOT_IN_JSON
from projections.book.keys import OF_THINGS, PATTERNS, SECTIONS, TERM_SLOTS, Pattern, is_passage, spelt_key


@frozen
class Figure:
    key: str
    value: Any
    """None while it is blank."""
    path: tuple[str, ...] = field(metadata=NOT_IN_JSON)
    """The key in parts, since a name may hold dots. The name is spelt as the club typed it."""


@frozen
class Topic:
    """The figures that share an explanation."""

    pattern: str
    about: str
    figures: tuple[Figure, ...]


@frozen
class Section:
    id: str
    title: str
    topics: tuple[Topic, ...]


@frozen
class Book:
    figures: dict[str, Any]
    """All that is recorded, by key: what `remember` takes."""
    blank: tuple[str, ...]
    sections: tuple[Section, ...]
    spellings: dict[str, str] = Factory(dict)
    """Keys are in lower case. This has a thing's name as typed, by what its keys begin with."""


def book_of(campaign: Campaign) -> Book:
    sections = tuple(
        Section(id, _(title), tuple(_topic(each, campaign) for each in PATTERNS if each.parts[0] == id))
        for id, title in SECTIONS.items()
    )
    figures = [figure for section in sections for topic in section.topics for figure in topic.figures]
    return Book(
        {figure.key: figure.value for figure in figures if figure.value is not None},
        tuple(figure.key for figure in figures if figure.value is None),
        sections,
        dict(campaign.spellings),
    )


def without_passages(book: Book) -> Book:
    figures = {key: value for key, value in book.figures.items() if not is_passage(key)}
    return evolve(
        book, figures=figures, sections=tuple(each for each in book.sections if each.id != "passages")
    )


def _topic(pattern: Pattern, campaign: Campaign) -> Topic:
    book = campaign.book
    paths = pattern.fixed_paths() or sorted(filter(None, map(pattern.path_of, book)))
    if pattern.sparse:
        paths = [path for path in paths if ".".join(path) in book]
    figures = (
        Figure(key, _copy(book.get(key)), pattern.split(spelt_key(key, campaign.spellings)) or path)
        for key, path in ((".".join(path), path) for path in paths)
    )
    return Topic(pattern.key, _(pattern.about), tuple(figures))


def _copy(value: Any) -> Any:
    return list(value) if isinstance(value, list | tuple) else value


def figure_in_words(value: Any) -> str:
    """As the `remember` verb takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return points_in_words(value)
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def row_in_words(pattern: Pattern, path: tuple[str, ...]) -> str:
    """What tells one figure of a topic from the others: a rank, a face or a name."""
    if kind := HOUSE_SECTIONS.get(path[0]):
        return _term_in_words(kind, path[1])
    if pattern.kind == "passage":
        return _term_in_words(Ability, path[1])
    slots = zip(pattern.parts, path, strict=True)
    words = (TERM_SLOTS[s](part).label if s in TERM_SLOTS else part for s, part in slots if s != part)
    if path[0] in OF_THINGS:
        return shown_name(path[1])
    return ("/" if path[0] == "injury" else " ").join(words)


def _term_in_words(kind: type[Term], stored: str) -> str:
    """A house term goes by its name."""
    return next((term.label for term in kind if term == stored), stored)


def key_in_words(key: str) -> str:
    """A later release may know keys that this one does not, and those stay as they are."""
    for pattern in PATTERNS:
        if path := pattern.path_of(key):
            about, row = _(pattern.about).partition(":")[0].rstrip("."), row_in_words(pattern, path)
            return f"{about} ({row})" if row else about
    return key


def value_in_words(key: str, value: Any) -> str:
    kind = next((pattern.kind for pattern in PATTERNS if pattern.path_of(key)), "name")
    if kind == "passage":  # Previews go to readers whom its text must not reach.
        return ngettext("a passage of {n} character", "a passage of {n} characters", len(value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list | tuple) and not isinstance(kind, str):
        return ", ".join(_term_in_words(kind, each) for each in value)
    if kind == "points" and isinstance(value, int | float):
        return points_in_words(value)
    if kind == "rarity" and value == "common":
        return _("not rare")
    term = None if isinstance(kind, str) else kind.named(str(value))
    return term.label if term else worded(figure_in_words(value))
