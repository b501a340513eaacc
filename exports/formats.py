"""The formats of each view.

Renderers are named by string and imported when asked for: loading them all would add a quarter to a sheet.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ledger.model.vocabulary import not_one_of

PAPERS = ("a4", "letter")
RENDERERS = {
    "Sheet": {
        "text": "sheet.text.sheet_as_text",
        "json": "as_json.to_json",
        "md": "markdown.sheet_as_markdown",
        "html": "html.sheet_as_html",
        "pdf": "sheet.printed.sheet_as_pdf",
        "png": "sheet.printed.sheet_as_png",
        "csv": "sheet.spreadsheet.sheet_as_csv",
        "xlsx": "sheet.spreadsheet.sheet_as_xlsx",
    },
    "Pack": {"pdf": "sheet.printed.pack_as_pdf", "html": "sheet.printed.pack_as_html"},
}
DOCUMENTS = {
    "Card": {"png": "card.as_picture", "html": "card.as_page"},
    "Chronicle": {
        "md": "chronicle.documents.with_tables",
        "html": "chronicle.documents.with_charts",
        "pdf": "chronicle.documents.with_charts",
    },
    "Evening": dict.fromkeys(("html", "png"), "chat.evening.evening_document"),
    "Finale": {
        **dict.fromkeys(("text", "md", "html", "pdf"), "chronicle.finale.finale_document"),
        "png": "chronicle.finale.finale_picture",
    },
}
"""These make a `Document` of the view, which is then laid out. Each of their views has JSON too."""
RENDERERS |= {view: forms | {"json": "as_json.to_json"} for view, forms in DOCUMENTS.items()}


def render(view: object, form: str, *, paper: str = "a4") -> str | bytes:
    """A view in one of its formats. `paper`, "a4" or "letter", is for a PDF."""
    renderers = RENDERERS[type(view).__name__]
    for given, known in ((form, renderers), (paper, PAPERS)):
        if given not in known:
            raise not_one_of(given, known)
    renderer = _renderer(view, form)
    if form in DOCUMENTS.get(type(view).__name__, ()):
        document = renderer(view)
        if form == "text":
            made = import_module("exports.terminal.blocks").document_as_text(document)
        else:
            made = import_module("exports.document").laid_out(document, form, paper)
    else:
        made = renderer(view, paper) if form == "pdf" else renderer(view)
    rendered: str | bytes = made
    return rendered


def html_in_place_of(view: object, form: str, fill: Callable[..., str]) -> str:
    """What the view's PDF or PNG would hold, for a browser to print or draw. `fill` is an `html.Fill`."""
    if type(view).__name__ in DOCUMENTS:
        page: str = import_module("exports.document").document_as_html(_renderer(view, form)(view), fill)
    else:
        page = _renderer(view, "html")(view, fill)
    return page


def _renderer(view: object, form: str) -> Any:
    module, function = RENDERERS[type(view).__name__][form].rsplit(".", 1)
    return getattr(import_module(f"exports.{module}"), function)
