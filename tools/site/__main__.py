"""Puts the site together: the shell, Pyodide, the packed program and the pages' own static files."""

import hashlib
import json
import shutil
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from jinja2 import FileSystemLoader

from exports import html
from keelbook.web.pages.merging import LARGEST_COPY
from ledger.text.language import LANGUAGES, N_, catalogue
from tools.site import program, pyodide
from tools.site.program import ROOT

EDITION = ROOT / "keelbook" / "serve" / "browser"
SERVICE_WORKER = "service-worker.js"
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def build(site: Path, work: Path) -> None:
    """`site` does not exist yet, and `work` is an empty folder."""
    if find_spec("babel"):  # Without it, the translations are those that installing the project compiled.
        import_module("tools.translations").compile_catalogues()
    pyodide.fetch_into(work / "pyodide")
    program.gather_into(work / "sources")
    pyodide.run("node", Path(__file__).with_name("compile.mjs"), work)
    shutil.copytree(EDITION / "shell", site)
    shutil.copytree(work / "pyodide", site / "pyodide", ignore=shutil.ignore_patterns("python_stdlib.zip"))
    for name in "python.bin", "keelbook.bin":
        shutil.copy(work / name, site)
    shutil.copytree(ROOT / "keelbook" / "web" / "static", site / "app" / "static")
    shutil.copy(html.TEMPLATES / "paper.css", site / "app")
    (site / "index.html").write_text(_shell_page(), "utf-8")
    (site / "licences.txt").write_text(program.licences(pyodide.VERSION), "utf-8")
    list_files(site)


def _shell_page() -> str:
    def in_every_language(message: str, **values: object) -> dict[str, str]:
        return {language: catalogue(language).gettext(message).format(**values) for language in LANGUAGES}

    pages = html.environment().overlay(loader=FileSystemLoader(EDITION / "templates"))
    pages.globals = pages.globals | {"N_": N_, "in_every_language": in_every_language}
    return pages.get_template("shell.html").render(most_megabytes=LARGEST_COPY >> 20)


def list_files(site: Path) -> None:
    """In the service worker. A browser notices a new version by a change in that one file."""
    files, everything = {}, hashlib.sha256()
    for path in sorted(each for each in site.rglob("*") if each.is_file() and each.name != SERVICE_WORKER):
        name, content = path.relative_to(site).as_posix(), path.read_bytes()
        everything.update(content)
        about = {"size": len(content), "type": TYPES.get(path.suffix, "application/octet-stream")}
        if name == "index.html":  # Some hosts add to a page, or redirect its name.
            files[""] = about
        else:
            files[name] = about | {"integrity": pyodide.integrity(content)}
    listed = json.dumps({"version": everything.hexdigest()[:16], "files": files}, indent=1)
    script = (EDITION / "shell" / SERVICE_WORKER).read_text("utf-8")
    (site / SERVICE_WORKER).write_text(f"const BUILD = {listed};\n\n{script}", "utf-8")


@click.command(help="Build the browser edition as static files.")
@click.option(
    "-o", "--out", type=click.Path(path_type=Path, file_okay=False), required=True, metavar="FOLDER"
)
def main(out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not (out / "keelbook.bin").exists():
        raise click.ClickException(
            f"{out} holds something else. Name a new or empty folder, or an earlier build."
        )
    with TemporaryDirectory() as work:
        build(site := Path(work, "site"), Path(work).resolve())
        shutil.copytree(site, out, dirs_exist_ok=True)
    click.echo(f"Built {out}. To try it: python -m http.server --bind 127.0.0.1 --directory {out}")


if __name__ == "__main__":
    main()
