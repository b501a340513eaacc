"""The club's book: its figures by section, and loading them from a file."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import Book, InvalidInput, read_book
from keelbook.web.context import club
from keelbook.web.forms import posted, refuse, screen, submit
from keelbook.web.forms.book import chapter_of, submit_chapters
from keelbook.web.forms.uploads import upload
from projections.book.keys import stored_key
from projections.book.view import key_in_words, value_in_words

page = Blueprint("book", __name__)


@page.route("/book", methods=["GET", "POST"])
def book() -> ResponseReturnValue:
    now = club().book()
    chapters = [chapter_of(section, now) for section in now.sections]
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
    return submit_chapters(chapters) or screen(
        "book.html", chapters=chapters, file=file, differences=differences
    )


def _differences(now: Book, figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    return [
        (
            key_in_words(key),
            value_in_words(key, now.figures.get(stored_key(key), "-")),
            value_in_words(key, value),
        )
        for key, value in figures.items()
        if now.figures.get(stored_key(key)) != value
    ]
