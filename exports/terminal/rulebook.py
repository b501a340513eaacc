"""The rulebook for a terminal and as Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from exports.markdown import escaped
from exports.terminal.layout import bold, hanging
from ledger.text.language import _
from projections.rulebook.views import AbilityLine, Reading, Rulebook, RulingLine

WIDEST_ID = 24


class Item(NamedTuple):
    id: str
    text: str
    details: tuple[str, ...] = ()


def rulebook_as_text(book: Rulebook) -> str:
    parts = []
    for title, items in rulebook_sections(book):
        width = min(max(len(item.id) for item in items), WIDEST_ID)
        lines = (hanging(f"{item.id:<{width}}  ", [item.text, *item.details]) for item in items)
        parts.append("\n".join([bold(title), *lines]))
    return "\n\n".join(parts)


def rulebook_as_markdown(book: Rulebook) -> str:
    parts = [
        f"# {_('The rules as Keelbook reads them')}",
        _(
            "Profiles are Fight/Shooting/Reaction. A house rule fills a gap in the supplement. "
            "Run 'keelbook rules' for your campaign's readings."
        ),
    ]
    for title, items in rulebook_sections(book):
        parts += [f"## {title}", "\n".join(map(_bullet, items))]
    return "\n\n".join(parts)


def _bullet(item: Item) -> str:
    return "\n  - ".join([f"- `{item.id}` {escaped(item.text)}", *map(escaped, item.details)])


def rulebook_sections(book: Rulebook) -> Iterator[tuple[str, list[Item]]]:
    house = f" {_('House rule.')}"
    sections = {
        _("The club's own rules"): [Item(each.id, f"{each.topic}. {each.text}") for each in book.house_rules],
        _("Rules of the supplement"): [
            Item(rule.id, f"{rule.topic}. {rule.text} ({rule.source})", _quoted(rule.passage))
            for rule in book.rules
        ],
        _("The abilities"): list(map(_ability, book.abilities)),
        _("Rulings that a club can switch"): list(map(_ruling, book.rulings)),
        _("Fixed readings"): [
            Item(each.id, f"{each.text}{house if each.house_rule else ''} ({each.source})")
            for each in book.readings
        ],
    }
    return ((title, items) for title, items in sections.items() if items)


def _quoted(passage: str | None) -> tuple[str, ...]:
    return tuple(f"> {paragraph}" for paragraph in passage.split("\n\n")) if passage else ()


def _ability(ability: AbilityLine) -> Item:
    off = (_("Switched off: {when}", when=ability.off),) if ability.off else ()
    banned = (_("Banned by a house rule."),) if ability.banned else ()
    return Item(
        ability.id,
        f"{ability.name} ({ability.who}). {ability.text} ({ability.source})",
        off + banned + _quoted(ability.passage),
    )


def _ruling(ruling: RulingLine) -> Item:
    readings = tuple(_reading(ruling, reading) for reading in ruling.readings)
    return Item(ruling.id, f"{ruling.title} ({ruling.row}). {ruling.question} ({ruling.source})", readings)


def _reading(ruling: RulingLine, reading: Reading) -> str:
    marks = [_("the default")] if reading.id == ruling.default else []
    if reading.id == ruling.reading:
        marks.append(_("in force by entry #{entry}", entry=ruling.entry) if ruling.entry else _("in force"))
    note = f" ({', '.join(marks)})" if marks else ""
    return f"{reading.id}{note}: {reading.meaning}"
