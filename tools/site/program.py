"""The Python files that the site carries: this checkout's, and the libraries as they are installed here."""

import re
import shutil
import tomllib
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

import click
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
OURS = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
PYODIDE = {
    "python_version": "3.14",
    "python_full_version": "3.14.2",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "extra": "",
}
"""For the markers of requirements."""
NOT_IN_A_BROWSER = {"colorama", "ifaddr", "limits", "pip", "typst", "tzdata", "waitress", "wakepy"}
"""They serve, print or install. The browser knows its own time zone."""
_LEFT_OUT = re.compile(
    r"__pycache__|\.(so|pyd|pyi|po|typ)$|(^|/)tests/|^\.\./|^wtforms/locale/|^dateutil/zoneinfo/.*gz$"
    r"|^keelbook/(cli|web/static|serve/(host|laptop|browser/shell))/"
)
"""Each compiled module has a twin in Python, which its library then uses."""


def libraries() -> list[Distribution]:
    wanted = list(PROJECT["project"]["dependencies"])
    found: dict[str, Distribution] = {}
    while wanted:
        requirement = Requirement(wanted.pop())
        name, applies = (
            canonicalize_name(requirement.name),
            not requirement.marker or requirement.marker.evaluate(PYODIDE),
        )
        if name in NOT_IN_A_BROWSER or name in found or not applies:
            continue
        try:
            found[name] = distribution(name)
        except PackageNotFoundError:
            raise click.ClickException(
                f"{name} is not installed. Run 'python -m pip install . {name}' first."
            ) from None
        wanted += found[name].requires or []
    return [found[name] for name in sorted(found)]


def _sources() -> Iterator[tuple[str, Path]]:
    for package in OURS:
        yield from (
            (each.relative_to(ROOT).as_posix(), each)
            for each in (ROOT / package).rglob("*")
            if each.is_file()
        )
    for library in libraries():
        for each in library.files or ():
            if ".dist-info/" not in each.as_posix():
                yield each.as_posix(), Path(each.locate())


def gather_into(folder: Path) -> None:
    for name, source in _sources():
        if not _LEFT_OUT.search(name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    _keep_the_icons_in_use(folder / "lucide" / "lucide.zip")


def _keep_the_icons_in_use(icons: Path) -> None:
    """Any that our files name in quotes, or number as "dice-%d" does. Each use reads the zip's list."""
    ours = (
        each for package in OURS for each in (ROOT / package).rglob("*") if each.suffix in (".py", ".html")
    )
    named = {
        name
        for each in ours
        for name in re.findall(r"""(?<=["'])[a-z0-9-]+(?=["'%{])""", each.read_text("utf-8"))
    }
    with zipfile.ZipFile(icons) as every:
        used = {name: every.read(name) for name in every.namelist() if named & {name[:-4], name[:-5]}}
    with zipfile.ZipFile(icons, "w") as fewer:
        for name, drawing in used.items():
            fewer.writestr(zipfile.ZipInfo(name), drawing)


def licences(pyodide: str) -> str:
    said = [
        f"Pyodide {pyodide}: Mozilla Public License 2.0. Its source: https://github.com/pyodide/pyodide\n"
        "It holds CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html"
    ]
    for library in libraries():
        about = library.metadata
        named = about.get("License-Expression") or (about.get("License") or "").partition("\n")[0]
        files = (
            each for each in library.files or () if re.search(r"dist-info/.*(LICEN|COPYING)", each.as_posix())
        )
        said.append(
            "\n\n".join([f"{library.name} {library.version} {named}", *(each.read_text() for each in files)])
        )
    said += [each.read_text("utf-8") for each in sorted(ROOT.glob("keelbook/web/static/fonts/*LICENSE*"))]
    return f"\n\n{'=' * 80}\n\n".join(said)
