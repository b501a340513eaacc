"""The list of all other pages, and those that only show: charts and the audit."""

from flask import Blueprint, render_template

from exports.chronicle.documents import chart_blocks
from keelbook.typed import command_summaries
from keelbook.web.context import club

page = Blueprint("more", __name__)


@page.get("/charts")
def charts() -> str:
    return render_template("charts.html", blocks=list(chart_blocks(club().chronicle())))


@page.get("/audit")
def audit() -> str:
    return render_template("audit.html", audit=club().audit())


@page.get("/more")
def more() -> str:
    return render_template("more.html", commands=command_summaries())
