"""PDF and PNG through typst. Data goes in as one JSON string, so that nobody's text can become typst code."""

import json
from pathlib import Path
from typing import Any, Literal

from ledger.errors import KeelbookError
from ledger.text.language import _, current_language

TEMPLATES = Path(__file__).with_name("typst")
PAPERS = {"a4": "a4", "letter": "us-letter"}


def typeset(
    template: str,
    data: dict[str, Any],
    paper: str = "a4",
    form: Literal["pdf", "png"] = "pdf",
    ppi: int = 144,
) -> bytes:
    """The template reads `json(bytes(sys.inputs.data))`, with `paper` and `lang` added. A PNG is one page."""
    try:
        import typst  # Not installed on Windows on ARM, where everything else must still work.
    except ImportError as error:
        raise _unavailable() from error

    inputs = {"data": json.dumps(data | {"paper": PAPERS[paper], "lang": current_language()})}
    made = typst.compile(
        str(TEMPLATES / f"{template}.typ"),
        root=str(TEMPLATES),
        format=form,
        ppi=ppi,
        sys_inputs=inputs,
        ignore_system_fonts=True,  # The bundled fonts have Cyrillic, and give the same page on every machine.
    )
    return made[0] if isinstance(made, list) else made


def _unavailable() -> KeelbookError:
    return KeelbookError(
        _(
            "PDF and PNG are unavailable on the computer that runs Keelbook: they need the typst library, "
            "which is missing there (it has no build for Windows on ARM). "
            "Save the sheet or the chronicle as HTML, and print that from a browser."
        )
    )
