"""The club's book: what a new club needs first, a page for each chapter, and the league's settings."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import Book, InvalidInput, read_book
from keelbook.web.context import club, overview
from keelbook.web.forms import posted, refuse, screen, submit
from keelbook.web.forms.book import Chapter, chapter_asked_for, chapter_of, line_at, submit_chapters
from keelbook.web.forms.uploads import upload
from ledger.text.language import N_, _
from projections.book.keys import stored_key
from projections.book.view import key_in_words, value_in_words

page = Blueprint("book", __name__)

TO_BEGIN = ("founding.gold", "founding.luck", "xp.skilled", "xp.thresholds")
SHELVES = {
    N_("For the first battle"): {"injury": "heart-crack", "luck": "clover", "skills": "graduation-cap"},
    N_("For the shop"): {"items": "sword", "ships": "sailboat", "modifications": "wrench", "prices": "coins"},
    N_("When it comes up"): {
        "generator": "user-plus",
        "scenarios": "map",
        "caps": "arrow-up-to-line",
        "loot": "gem",
        "gear": "package",
        "founding": "flag",
    },
}
"""The chapters and their icons, in the order in which a club comes to need them."""
OF_THE_LEAGUE = ("points", "rating", "underdog", "tallies")


@page.route("/book", methods=["GET", "POST"])
def book() -> ResponseReturnValue:
    now = club().book()
    shelved = [id for shelf in SHELVES.values() for id in shelf]
    chapters = {each.id: chapter_of(each, now) for each in now.sections if each.id in shelved}
    if chapter := chapter_asked_for(chapters):
        return submit_chapters([chapter]) or screen(
            "book_chapter.html",
            chapter=chapter,
            within=_("The club's book"),
            note=_("From your own rulebook. A change holds for later entries."),
        )
    start = Chapter("start", _("To begin with"), [("", [line_at(key, now) for key in TO_BEGIN])])
    file, differences = None, None
    try:
        if posted("load"):
            file = upload()
            figures = read_book(file.content)
            if done := submit([{"do": "remember", "figures": figures}], ask_first=True):
                return done
            differences = _differences(now, figures)
    except InvalidInput as error:
        refuse(InvalidInput(str(error)), at="file")  # With the line of the file.
    return submit_chapters([start]) or screen(
        "book.html", start=start, shelves=SHELVES, chapters=chapters, file=file, differences=differences
    )


@page.route("/standings/settings", methods=["GET", "POST"])
def league() -> ResponseReturnValue:
    now = club().book()
    chapters = [chapter_of(each, now) for each in now.sections if each.id in OF_THE_LEAGUE]
    return submit_chapters(chapters) or screen(
        "league_settings.html",
        chapters=chapters,
        scored=[row for row in overview().standings if row.points is not None and not row.retired],
    )


def _differences(now: Book, figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    return [
        (
            key_in_words(key),
            value_in_words(key, now.figures[stored_key(key)]) if stored_key(key) in now.figures else "-",
            value_in_words(key, value),
        )
        for key, value in figures.items()
        if now.figures.get(stored_key(key)) != value
    ]
