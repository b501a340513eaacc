"""Run by Pyodide during the build. It compiles all that a phone would otherwise compile at every start.

From /work/sources it makes the pack that `pack.js` reads, and the standard library again as bytecode.
"""

import gzip
import json
import marshal
import re
import sys
import warnings
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path

WORK, APP = Path("/work"), Path("/app")
OURS = ("keelbook", "commands", "exports", "projections", "ledger")
NEVER_IMPORTED = (
    "_pyrepl|doctest|ftplib|imaplib|mailbox|multiprocessing|pdb|pickletools|poplib|smtplib|unittest|xmlrpc"
)
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that stands without its source."""


def bytecode(source: bytes, name: str, *, plain: bool = False) -> bytes:
    """Unless `plain`, without docstrings and assertions."""
    return _UNCHECKED + marshal.dumps(
        compile(source, name, "exec", dont_inherit=True, optimize=0 if plain else 2)
    )


def compile_standard_library() -> None:
    """The zip is packed whole, which is smaller than file by file, and quicker to import from."""
    with (
        zipfile.ZipFile(WORK / "pyodide" / "python_stdlib.zip") as old,
        zipfile.ZipFile(made := BytesIO(), "w") as new,
    ):
        for name in sorted(each for each in old.namelist() if not re.match(rf"({NEVER_IMPORTED})[./]", each)):
            content = old.read(name)
            if name.endswith(".py"):  # Pyodide's own modules read their docstrings.
                name, content = f"{name}c", bytecode(content, name, plain="pyodide" in name)
            new.writestr(zipfile.ZipInfo(name), content)
    (WORK / "python.bin").write_bytes(gzip.compress(made.getvalue(), mtime=0))


def compile_program() -> None:
    for source in sorted((WORK / "sources").rglob("*")):
        path = APP / (name := source.relative_to(WORK / "sources"))
        if source.is_dir():
            path.mkdir(parents=True)
        elif source.suffix == ".py":
            path.with_suffix(".pyc").write_bytes(
                bytecode(source.read_bytes(), str(path), plain=name.parts[0] in OURS)
            )
        else:
            path.write_bytes(source.read_bytes())


def pack() -> None:
    paths = [APP, *sorted(APP.rglob("*"))]
    index = [(str(each), None if each.is_dir() else each.stat().st_size) for each in paths]
    content = b"".join(
        [json.dumps(index).encode(), b"\n", *(each.read_bytes() for each in paths if each.is_file())]
    )
    (WORK / "keelbook.bin").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    warnings.simplefilter("ignore", SyntaxWarning)
    APP.mkdir()
    compile_standard_library()
    compile_program()
    sys.path.insert(0, str(APP))
    import_module("keelbook.serve.browser.device").compile_templates()
    pack()
