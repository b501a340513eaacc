"""The list of all other pages, and those that only show: charts, rules and the audit."""

from flask import Blueprint, render_template, request

from exports.chronicle.documents import chart_blocks
from exports.terminal.rulebook import rulebook_sections
from keelbook import InvalidInput
from keelbook.typed import command_summaries
from keelbook.web.context import club
from projections.rulebook.search import about

page = Blueprint("more", __name__)


@page.get("/charts")
def charts() -> str:
    return render_template("charts.html", blocks=list(chart_blocks(club().chronicle())))


@page.get("/rules")
def rules() -> str:
    book, trouble = club().rules(), None
    if topic := request.args.get("search", "").strip():
        try:
            book = about(book, topic)
        except InvalidInput as error:
            trouble = error.plain
    return render_template("rules.html", sections=list(rulebook_sections(book, ids=False)), trouble=trouble)


@page.get("/audit")
def audit() -> str:
    return render_template("audit.html", audit=club().audit())


@page.get("/more")
def more() -> str:
    return render_template("more.html", commands=command_summaries())
