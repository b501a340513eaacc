"""Keeps the Russian catalogues in step with the source.

    python -m tools.translations           compiles them, and lists what is untranslated or unused
    python -m tools.translations --tidy    also drops the unused messages, and sorts the rest

Each package has one .po file. Add a message to any of them: --tidy files it under its package.
"""

import ast
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
RUSSIAN = ROOT / "ledger" / "text" / "locale" / "ru"
PACKAGES = ("keelbook", "commands", "exports", "projections", "ledger")
FORMS = {"_": 1, "N_": 1, "ngettext": 2, "plural": 2}
"""How many leading arguments of each call are messages."""

MessageId = str | tuple[str, ...]


def catalogues() -> dict[Path, Catalog]:
    return {path: read_po(io.BytesIO(path.read_bytes()), "ru") for path in sorted(RUSSIAN.glob("*.po"))}


def merged() -> Catalog:
    whole = Catalog("ru", fuzzy=False)
    for catalogue in catalogues().values():
        for message in catalogue:
            if message.id:
                whole[message.id] = message
    return whole


def compile_catalogues() -> None:
    target = RUSSIAN / "LC_MESSAGES" / "keelbook.mo"
    target.parent.mkdir(exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}.mo")
    with draft.open("wb") as file:
        write_mo(file, merged())
    draft.replace(target)


def _python_messages(path: Path) -> Iterator[tuple[int, MessageId]]:
    """Through the syntax tree: on Python 3.11 Babel's own extractor misses calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and (forms := FORMS.get(getattr(node.func, "id", ""))):
            texts = tuple(arg.value for arg in node.args[:forms] if isinstance(arg, ast.Constant))
            if len(texts) == forms:
                yield node.lineno, texts[0] if forms == 1 else texts


def _template_messages(path: Path) -> Iterator[tuple[int, MessageId]]:
    from jinja2 import Environment, nodes  # Not needed to build, so not imported above.

    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        if forms := FORMS.get(getattr(call.node, "name", "")):
            texts = tuple(arg.value for arg in call.args[:forms] if isinstance(arg, nodes.Const))
            if len(texts) == forms:
                yield call.lineno, texts[0] if forms == 1 else texts


EXTRACTORS = {".py": _python_messages, ".html": _template_messages}


def source_messages() -> dict[MessageId, str]:
    """Every translatable message, with the first place that uses it."""
    found: dict[MessageId, str] = {}
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        if path.suffix in EXTRACTORS:
            for line, message in sorted(EXTRACTORS[path.suffix](path), key=lambda found: found[0]):
                found.setdefault(message, f"{path.relative_to(ROOT).as_posix()}:{line}")
    return found


def untranslated() -> dict[MessageId, str]:
    done = {message.id for message in merged() if message.string and all(message.string)}
    return {message: place for message, place in source_messages().items() if message not in done}


def unused() -> list[MessageId]:
    used = source_messages()
    return [message.id for message in merged() if message.id and message.id not in used]


def tidy() -> None:
    """In the order of the source, so that a translator meets a page's messages together."""
    known, by_package = merged(), {package: Catalog("ru", fuzzy=False) for package in PACKAGES}
    for key, place in source_messages().items():
        if message := known.get(key):
            message.flags.clear()  # Babel would add a comment above every message with a placeholder.
            by_package[place.partition("/")[0]][key] = message
    for path in RUSSIAN.glob("*.po"):
        path.unlink()
    for package, catalogue in by_package.items():
        with (RUSSIAN / f"{package}.po").open("wb") as file:
            write_po(file, catalogue, width=0, no_location=True, omit_header=True)


if __name__ == "__main__":
    if "--tidy" in sys.argv:
        tidy()
    compile_catalogues()
    for message, place in untranslated().items():
        print(f"untranslated {place}: {message!r}")
    for message in unused():
        print(f"unused: {message!r}")
