"""Checks that Keelbook installs without a compiler: `python -m tools.wheels [PYTHON_VERSION ...]`.

uv resolves the dependencies as each system would. pip's --platform cannot: it judges markers by this machine.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
SYSTEMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS ARM": "aarch64-apple-darwin",
    "Linux x64": "x86_64-unknown-linux-gnu",
    "Linux ARM": "aarch64-unknown-linux-gnu",
}
RESOLVE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]


def resolve(target: str, python: str, *options: str) -> set[str]:
    """Every package that would be installed, as NAME==VERSION."""
    command = [*RESOLVE, str(PYPROJECT), "--python-platform", target, "--python-version", python, *options]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def trouble(target: str, python: str) -> str | None:
    try:
        with_wheels = resolve(target, python, "--only-binary", ":all:")
        # That goes back to an older release to find a wheel, where pip would compile the newest.
        lacking = resolve(target, python) - with_wheels
    except subprocess.CalledProcessError as error:
        return str(error.stderr).strip()
    return f"no wheel for {', '.join(sorted(lacking))}" if lacking else None


def main(pythons: list[str]) -> int:
    failed = False
    for python in pythons:
        with ThreadPoolExecutor() as pool:
            troubles = list(pool.map(trouble, SYSTEMS.values(), repeat(python)))
        for system, found in zip(SYSTEMS, troubles, strict=True):
            failed |= found is not None
            print(f"Python {python}, {system}: {found or 'every dependency has a wheel'}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or [f"{sys.version_info.major}.{sys.version_info.minor}"]))
