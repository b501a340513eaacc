"""The formats of a sheet. Each renderer is imported only when it is asked for."""

from importlib import import_module

from projections.sheet import Sheet

RENDERERS = {
    "text": ("exports.sheet_text", "sheet_as_text"),
    "json": ("exports.as_json", "to_json"),
    "md": ("exports.markdown", "sheet_as_markdown"),
}


def render_sheet(sheet: Sheet, form: str) -> str | bytes:
    module, function = RENDERERS[form]
    rendered: str | bytes = getattr(import_module(module), function)(sheet)
    return rendered
