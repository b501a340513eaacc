"""PDF and PNG through typst. Data goes in as one JSON string, so that nobody's text can become typst code."""

import json
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Literal

from exports.typst_process import compile_here
from ledger.errors import KeelbookError
from ledger.text.language import _, current_language

TEMPLATES = Path(__file__).with_name("typst")
PAPERS = {"a4": "a4", "letter": "us-letter"}
COMPILER = ContextVar("compiler", default=compile_here)
"""A host puts its own here."""


def has_typst() -> bool:
    """It has no build for Windows on ARM or for a browser, where everything else must still work."""
    try:
        import typst  # noqa: F401
    except ImportError:
        return False
    return True


def typeset(
    template: str,
    data: dict[str, Any],
    paper: str = "a4",
    form: Literal["pdf", "png"] = "pdf",
    ppi: int = 144,
) -> bytes:
    """The template reads `json(bytes(sys.inputs.data))`, with `paper` and `lang` added. A PNG is one page."""
    inputs = {"data": json.dumps(data | {"paper": PAPERS[paper], "lang": current_language()})}
    if not has_typst():
        raise _unavailable()
    return COMPILER.get()(
        {
            "input": str(TEMPLATES / f"{template}.typ"),
            "root": str(TEMPLATES),
            "format": form,
            "ppi": ppi,
            "sys_inputs": inputs,
            # The bundled fonts have Cyrillic, and give the same page on every machine.
            "ignore_system_fonts": True,
        }
    )


def _unavailable() -> KeelbookError:
    return KeelbookError(
        _(
            "PDF and PNG are unavailable here: they need the typst library, which is missing "
            "(it has no build for Windows on ARM). Save it as HTML, and print that from a browser. "
            "The pages of 'keelbook serve' print and make pictures without typst."
        )
    )
