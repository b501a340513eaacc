"""Typst itself. Run as a script, it reads the arguments as JSON and writes the document."""

import json
import sys
from typing import Any


def compile_here(arguments: dict[str, Any]) -> bytes:
    import typst  # noqa: PLC0415  Most commands never need it.

    made: bytes | list[bytes] = typst.compile(**arguments)
    return made[0] if isinstance(made, list) else made


if __name__ == "__main__":
    sys.stdout.buffer.write(compile_here(json.load(sys.stdin)))
