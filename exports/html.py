"""HTML through Jinja, with everything escaped. The web pages use the same templates and styles."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from exports.flags import flag_svg
from exports.icons import icon
from exports.qr import qr_svg
from exports.sheet import wording
from ledger.text.language import _, current_language, ngettext, written
from projections.warband.sheet import Sheet

TEMPLATES = Path(__file__).with_name("templates")
Fill = Callable[..., str]
"""Fills a template, as `render_html` does. A document's template takes a `layout` in place of alone.html."""
GLOBALS = {
    "_": _,
    "ngettext": ngettext,
    "language": current_language,
    "written": written,
    "wording": wording,
    "icon": icon,
    "flag_svg": flag_svg,
    "qr_svg": qr_svg,
}


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(GLOBALS)
    return made


def render_html(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


def sheet_as_html(sheet: Sheet, fill: Fill = render_html) -> str:
    return fill("sheet.html", sheet=sheet)
