"""The season's finale."""

from flask import Blueprint, render_template

from exports.chronicle.finale import finale_document
from exports.document import illustrated
from keelbook.web.context import club
from keelbook.web.pages.sheet import point

page = Blueprint("finale", __name__)


@page.get("/finale")
def finale() -> str:
    at = point()
    return render_template(
        "finale.html",
        finale=illustrated(finale_document(club().finale(at))),
        query={"at": at} if at else {},
        when=club().point_in_words(at) if at else None,
    )
