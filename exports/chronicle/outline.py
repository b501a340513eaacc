"""The chronicle in words, as a run of blocks that Markdown, HTML and PDF each lay out in their own way."""

from collections.abc import Iterable, Iterator, Sequence

from exports.chat.card import quarrel_in_words
from exports.document import Block, listing, parts
from exports.league.columns import (
    Column,
    league_columns,
    order_in_words,
    purse_columns,
    tally_columns,
    titled,
)
from exports.sheet import wording
from ledger.text.language import _, ngettext, written
from projections.chronicle.careers import Career
from projections.chronicle.the_dead import Death
from projections.chronicle.turns import BattleSummary, Series, Turn
from projections.chronicle.view import Chronicle


def heading(chronicle: Chronicle) -> tuple[str, str]:
    battles = sum(len(turn.battles) for turn in chronicle.turns)
    days = [battle.day for turn in chronicle.turns for battle in turn.battles]
    span = " – ".join(map(written, sorted({min(days), max(days)}))) if days else ""
    said = (_("Turn {turn}", turn=chronicle.turn), _battles(battles), span)
    title, *under = filter(None, (chronicle.campaign, _("Chronicle of the campaign"), *said))
    return title, " · ".join(under)


def outline(chronicle: Chronicle, over_time: Iterable[Block]) -> Iterator[Block]:
    """`over_time` shows Luck and gold, which not every format can draw."""
    yield from _notes(map(str, chronicle.follows[:1]))
    if not chronicle.standings:
        yield Block("text", _("Nothing has been played yet."))
    rulings = [f"#{ruling.entry} {ruling.text}" for ruling in chronicle.rulings]
    titled_parts = [
        (_("Standings"), _standings(chronicle)),
        (_("Luck and gold"), over_time),
        (_("The season"), (block for turn in chronicle.turns for block in _turn(turn))),
        (_("The roll of the dead"), listing([_death(death) for death in chronicle.dead])),
        (_("Careers"), _careers(chronicle)),
        (_("Disputes"), _disputes(chronicle)),
        (_("Rulings"), listing(rulings)),
    ]
    yield from parts(titled_parts)


def measures(chronicle: Chronicle, at_once: int) -> Iterator[tuple[str, Sequence[Series]]]:
    """Luck and gold in turn, for so many warbands at a time."""
    for first in range(0, len(chronicle.luck), at_once):
        yield _("Luck"), chronicle.luck[first : first + at_once]
        yield _("Gold"), chronicle.gold[first : first + at_once]


def _notes(notes: Iterable[str]) -> list[Block]:
    return [Block("note", note) for note in notes]


def _battles(n: int) -> str:
    return ngettext("{n} battle", "{n} battles", n)


def _standings(chronicle: Chronicle) -> Iterator[Block]:
    """In two tables, so that each fits a page or a phone."""
    if not (rows := chronicle.standings):
        return

    flags = {titled(row): chronicle.flags[row.warband] for row in rows}

    def table(columns: Sequence[Column]) -> Block:
        cells = [[titled(row), *(column.cell(row) for column in columns)] for row in rows]
        headings = [_("Warband"), *(column.title for column in columns)]
        return Block("table", lines=headings, rows=cells, flags=flags)

    yield table(league_columns(rows))
    yield Block("aside", order_in_words(rows))
    men = [Column("serving", _("Officers")), Column("dead", _("Fallen"))]
    yield table([*purse_columns(), *men, *tally_columns(rows)])


def _turn(turn: Turn) -> Iterator[Block]:
    yield Block("chapter", _("Turn {turn}", turn=turn.number))
    yield from listing(turn.before)
    for battle in turn.battles:
        yield from _battle(battle)
    if turn.after:
        yield from (Block("head", _("Between battles")), *listing(turn.after))


def _battle(battle: BattleSummary) -> Iterator[Block]:
    yield Block("head", battle.name)
    days = (
        _("{day} (entered {later})", day=battle.day, later=battle.entered) if battle.entered else battle.day
    )
    said = (written(days), wording.listed(battle.sides), "" if battle.ended else _("not finished yet"))
    yield Block("aside", " · ".join(filter(None, said)))
    yield from _notes(battle.notes)
    yield from (Block("text", line) for line in battle.lines)


def _death(death: Death) -> str:
    if death.cause == "earlier":  # His day is that of the import, and the cause is not known.
        return f"{death.name} ({death.warband}): {_('died before his warband joined the campaign')}."
    how = _("hanged") if death.cause == "hanged" else _("died of his wounds")
    return f"{death.name} ({death.warband}): {wording.listed(filter(None, (how, death.battle, death.day)))}."


def _careers(chronicle: Chronicle) -> Iterator[Block]:
    for company in chronicle.companies:
        yield Block("chapter", company.warband, flags={company.warband: chronicle.flags[company.warband]})
        yield from _notes(company.notes)
        for career in company.careers:
            yield from _career(career)


def _career(career: Career) -> Iterator[Block]:
    officer = career.officer
    said = (
        _("Captain") if officer.captain else "",
        f"{officer.rank.label} {officer.profile}",
        officer.ability.label if officer.ability else "",
        wording.labelled_xp(officer),
        _battles(career.battles),
        wording.status(officer),
    )
    yield Block("head", officer.name)
    yield Block("aside", " · ".join(filter(None, said)))
    yield from _notes(career.notes)
    yield from listing([f"{wording.listed(filter(None, (d.day, d.battle)))}: {d.text}" for d in career.deeds])


def _disputes(chronicle: Chronicle) -> Iterator[Block]:
    for quarrel in chronicle.disputes:
        yield Block("head", _("About entry #{entry}", entry=quarrel.entry))
        yield from listing(quarrel_in_words(quarrel))
