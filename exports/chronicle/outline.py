"""The chronicle in words, as a run of blocks that Markdown, HTML and PDF each lay out in their own way."""

from collections.abc import Iterable, Iterator, Sequence

from exports.chat.card import quarrel_in_words
from exports.chronicle.finale import finale_blocks
from exports.document import Block, listing, parts
from exports.league.columns import (
    Column,
    league_columns,
    purse_columns,
    tally_columns,
    titled,
)
from exports.sheet import wording
from ledger.text.language import _, ngettext, written
from projections.chronicle.careers import Career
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
        return
    yield from finale_blocks(chronicle.finale)
    yield from parts(
        [
            (_("The season"), (block for turn in chronicle.turns for block in _turn(turn))),
            (_("Careers"), _careers(chronicle)),
            (_("Disputes"), _disputes(chronicle)),
            (_("Rulings"), listing(f"#{ruling.entry} {ruling.text}" for ruling in chronicle.rulings)),
            (_("Appendix: the figures"), [*_figures(chronicle), *over_time]),
            (_("Appendix: the accounts"), (block for turn in chronicle.turns for block in _accounts(turn))),
        ]
    )


def measures(chronicle: Chronicle, at_once: int) -> Iterator[tuple[str, Sequence[Series]]]:
    """Luck and gold in turn, for so many warbands at a time."""
    for first in range(0, len(chronicle.luck), at_once):
        yield _("Luck"), chronicle.luck[first : first + at_once]
        yield _("Gold"), chronicle.gold[first : first + at_once]


def _notes(notes: Iterable[str]) -> list[Block]:
    return [Block("note", note) for note in notes]


def _battles(n: int) -> str:
    return ngettext("{n} battle", "{n} battles", n)


def _figures(chronicle: Chronicle) -> Iterator[Block]:
    """In two tables, so that each fits a page or a phone."""
    rows = chronicle.standings
    flags = {titled(row): chronicle.flags[row.warband] for row in rows}

    def table(columns: Sequence[Column]) -> Block:
        cells = [[titled(row), *(column.cell(row) for column in columns)] for row in rows]
        headings = [_("Warband"), *(column.title for column in columns)]
        return Block("table", lines=headings, rows=cells, flags=flags)

    yield table(league_columns(rows))
    men = [Column("serving", _("Officers")), Column("dead", _("Fallen"))]
    yield table([*purse_columns(), *men, *tally_columns(rows)])


def _turn(turn: Turn) -> Iterator[Block]:
    if not (turn.before or turn.battles or turn.after or turn.lead):
        return
    yield Block("chapter", _("Turn {turn}", turn=turn.number))
    yield from _paragraph(turn.before)
    for battle in turn.battles:
        yield from _battle(battle)
    if afterwards := _paragraph([*turn.after, *filter(None, [turn.lead])]):
        yield from (Block("head", _("Afterwards")), *afterwards)


def _paragraph(sentences: Sequence[str]) -> list[Block]:
    return [Block("text", " ".join(sentences))] if sentences else []


def _battle(battle: BattleSummary) -> Iterator[Block]:
    yield Block("head", battle.name)
    late = battle.entered and battle.entered != battle.day
    days = _("{day} (entered {later})", day=battle.day, later=battle.entered) if late else written(battle.day)
    yield Block("aside", days)
    yield from _notes(battle.notes)
    yield from _paragraph(battle.lines)


def _accounts(turn: Turn) -> Iterator[Block]:
    if turn.accounts:
        yield Block("chapter", _("Turn {turn}", turn=turn.number))
    for accounts in turn.accounts:
        yield from (Block("head", accounts.battle or _("Between battles")), *listing(accounts.lines))


def _careers(chronicle: Chronicle) -> Iterator[Block]:
    rows = {row.id: row for row in chronicle.standings}
    for company in chronicle.companies:
        row = rows[company.id]
        yield Block("chapter", company.warband, flags={company.warband: chronicle.flags[company.warband]})
        player = row.player and _("Player: {name}", name=row.player)
        yield Block("aside", " · ".join(filter(None, (row.nation.label, player))))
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
        wording.status(officer),
    )
    yield Block("head", officer.name)
    yield Block("aside", " · ".join(filter(None, said)))
    yield from _notes(career.notes)
    yield Block("text", career.record)
    yield from listing(f"{wording.listed(filter(None, (d.day, d.battle)))}: {d.text}" for d in career.deeds)


def _disputes(chronicle: Chronicle) -> Iterator[Block]:
    for quarrel in chronicle.disputes:
        yield Block("head", _("About entry #{entry}", entry=quarrel.entry))
        yield from listing(quarrel_in_words(quarrel))
