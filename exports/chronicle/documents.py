"""The chronicle as Markdown, as one HTML file and as a PDF."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict

from exports.chronicle.charts import PENS, chart_svg
from exports.chronicle.outline import Block, heading, measures, outline
from exports.flags import flag_svg
from exports.html import render_html
from exports.markdown import bullets, escaped, table
from exports.typeset import typeset
from ledger.text.language import _
from projections.chronicle.view import Chronicle

WARBANDS_IN_A_TABLE = 8
_MARKS = {"part": "## ", "chapter": "### ", "head": "#### ", "note": "> "}


def chronicle_as_markdown(chronicle: Chronicle) -> str:
    title, subtitle = heading(chronicle)
    blocks = map(_markdown, outline(chronicle, _tables(chronicle)))
    return "\n\n".join([f"# {escaped(title)}", escaped(subtitle), *blocks, f"`{chronicle.checkpoint}`"])


def chronicle_as_html(chronicle: Chronicle) -> str:
    return render_html("chronicle.html", **_illustrated(chronicle))


def chronicle_as_pdf(chronicle: Chronicle, paper: str = "a4") -> bytes:
    return typeset("chronicle", _illustrated(chronicle, alone=True), paper)


def _markdown(block: Block) -> str:
    if block.kind == "table":
        return table(block.lines, block.rows)
    return bullets(block.lines) if block.kind == "list" else _MARKS.get(block.kind, "") + escaped(block.text)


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


def _illustrated(chronicle: Chronicle, *, alone: bool = False) -> dict[str, Any]:
    title, subtitle = heading(chronicle)
    blocks = [
        asdict(block, recurse=False)
        | {"flags": {name: flag_svg(flag, alone=alone) for name, flag in block.flags.items()}}
        for block in outline(chronicle, chart_blocks(chronicle))
    ]
    return {"title": title, "subtitle": subtitle, "blocks": blocks, "checkpoint": chronicle.checkpoint}
