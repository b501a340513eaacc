"""The chronicle as a document: with charts, or with tables where nothing can be drawn."""

from collections.abc import Iterator

from exports.chronicle.charts import PENS, chart_svg
from exports.chronicle.outline import heading, measures, outline
from exports.document import Block, Document
from ledger.text.language import _
from projections.chronicle.view import Chronicle

WARBANDS_IN_A_TABLE = 8


def with_charts(chronicle: Chronicle) -> Document:
    return Document(*heading(chronicle), outline(chronicle, chart_blocks(chronicle)), chronicle.checkpoint)


def with_tables(chronicle: Chronicle) -> Document:
    return Document(*heading(chronicle), outline(chronicle, _tables(chronicle)), chronicle.checkpoint)


def _tables(chronicle: Chronicle) -> Iterator[Block]:
    for title, series in measures(chronicle, WARBANDS_IN_A_TABLE):
        turns = enumerate(zip(*(each.by_turn for each in series), strict=True), 1)
        rows = [[str(turn), *("" if n is None else str(n) for n in figures)] for turn, figures in turns]
        yield Block("chapter", _("{figure}, turn by turn", figure=title))
        yield Block("table", lines=[_("Turn"), *(each.warband for each in series)], rows=rows)


def chart_blocks(chronicle: Chronicle) -> Iterator[Block]:
    drawn = [
        (title, chart_svg(title, [(each.warband, each.by_battle) for each in series]))
        for title, series in measures(chronicle, len(PENS))
    ]
    if any(turn.battles for turn in chronicle.turns):
        yield Block("aside", _("Along the bottom: the number of battles fought in the campaign."))
        yield Block("charts", rows=drawn)
