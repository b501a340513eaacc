"""The one release of Pyodide that the site runs. Some have crashed on iOS alone, so it is pinned."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from platformdirs import user_cache_path

VERSION = "314.0.8"
INTEGRITY = "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
"""As `npm view pyodide@VERSION dist.integrity` gives it."""
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def integrity(content: bytes) -> str:
    return f"sha512-{base64.b64encode(hashlib.sha512(content).digest()).decode()}"


def run(program: str, *arguments: object, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise click.ClickException(f"{program} was not found. Install Node.js 20 or newer, which has it.")
    done = subprocess.run(
        [found, *map(str, arguments)], cwd=folder, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise click.ClickException(f"{program} failed:\n{done.stderr.strip()[-4000:]}")


def fetch_into(folder: Path) -> None:
    """As npm has it. The download is kept for the next build."""
    kept = user_cache_path("keelbook", appauthor=False, ensure_exists=True) / f"pyodide-{VERSION}.tgz"
    if not kept.exists() or integrity(kept.read_bytes()) != INTEGRITY:
        with TemporaryDirectory(dir=kept.parent) as scratch:
            run("npm", "pack", f"pyodide@{VERSION}", folder=Path(scratch))
            if integrity((fetched := Path(scratch, kept.name)).read_bytes()) != INTEGRITY:
                raise click.ClickException(f"What npm gave for pyodide@{VERSION} is not the pinned release.")
            fetched.replace(kept)
    folder.mkdir(parents=True)
    with tarfile.open(kept) as package:
        for name in FILES:
            (folder / name).write_bytes(package.extractfile(f"package/{name}").read())
