"""Tries the installed Keelbook away from the checkout, which would supply whatever the wheel lacks."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from pypdf import PdfReader

KEELBOOK = [sys.executable, "-I", "-m", "keelbook"]
PAGES = {"/": "Storm Gulls", "/static/app.js": "document", "/paper.css": "font", "/rules/R34": "Капитан"}


def expect(words: str, text: str, place: str) -> None:
    if words.lower() not in text.lower():
        sys.exit(f"{place} lacks {words!r}")


def try_printing(folder: str) -> None:
    sheet = Path(folder, "sheet.pdf" if find_spec("typst") else "sheet.html")
    for words in (["--lang", "en", "demo"], ["--lang", "ru", "sheet", "Storm Gulls", "-o", sheet.name]):
        subprocess.run([*KEELBOOK, *words], cwd=folder, stdout=subprocess.PIPE, check=True)
    text = PdfReader(sheet).pages[0].extract_text() if sheet.suffix == ".pdf" else sheet.read_text("utf-8")
    expect("Капитан", text, sheet.name)


def try_serving(folder: str) -> None:
    command = [*KEELBOOK, "serve", "--port", "0", "--no-browser"]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    browser.addheaders = [("Accept-Language", "ru")]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            address = next(filter(None, links))[0]
            for page, words in PAGES.items():
                with browser.open(address + page, timeout=60) as reply:
                    expect(words, reply.read().decode(), page)
        finally:
            server.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["KEELBOOK_CONFIG"] = str(Path(scratch, "config"))
        os.environ["KEELBOOK_FILE"] = "demo.keelbook"
        try_printing(scratch)
        try_serving(scratch)
    print("The installed Keelbook prints and serves.")
