"""What a program written against a release may rely on.

    python -m tools.surface    adds what is new to tests/frozen/surface.json, and refuses to drop anything

A surface maps each thing, such as a function or a command, to its parts. A required part ends in "!".
"""

import inspect
import json
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from attrs import fields, has
from click.testing import CliRunner

import keelbook
from commands.engine.registry import COMMANDS
from keelbook.cli import cli
from keelbook.typed import command_fields
from keelbook.web import create_app
from keelbook.web.keyring import Keyring
from ledger.events import Fact
from ledger.model.rulings import Ruling
from tools.reference import cli_commands, fields_within

SNAPSHOT = Path(__file__).resolve().parent.parent / "tests" / "frozen" / "surface.json"
BUILT_BY_CALLERS = ("Campaign", "Player")
"""The other classes are only handed out, so their constructors may change."""

JSON_OUTPUTS = (
    'sheet "Storm Gulls"',
    'sheet "Crimson Lark"',
    'sheet "Sea Otters"',
    'sheet "Storm Gulls" --at "before:Widow\'s Reef"',
    "log",
    'diff "Storm Gulls" turn:1 turn:3',
    "owed",
    """request --warband "Sea Otters" --commands "do=loot, warband=Sea Otters, gold=1, key=late" """,
    "waiting",
    "battles",
    "standings",
    "pairings --published",
    'tallies "Storm Gulls"',
    'why "Storm Gulls" rating',
    "season --dry-run",
    'why "Crimson Lark" luck',
    'why "Storm Gulls" gold',
    'why "Sea Otters" captain',
    "card 44",
    "card 45",
    "card 46",
    "audit",
    "rules",
    "book",
    'briefing "Storm Gulls" "Crimson Lark" "Sea Otters" --terrain land',
    "chronicle",
    "digest",
    "checkpoint",
    "verify",
    "apply - --dry-run",
    "import {roster} --dry-run",
    "ruling --id spending-luck --reading doubled --since 1 --reason trial --dry-run",
    'grenade --range short --dice "direction=3 short-scatter=1" --near "name=Pike, distance=0.5"',
    "melee --totals 8,7 --against 6 --rapier penetration --fencer --dice penetration=3,4",
    "save --dice save=6",
    "repair --carpenter --boatswain --dice repair=4",
    'wind --direction s --strength 3 --turn 3 --dice "check=1 wind=2 delay=4"',
    "soldiers --players 3 --odd musket",
    'orders --loaded 2 --targets "name=Pike, distance=4, range=short"',
    'candidate --warband "Sea Otters" --rank novice --primary pistols --secondary gunner --dice pattern=3',
    'candidates "Sea Otters"',
    'hire --warband "Sea Otters" --name Finn --rank novice --primary pistols --secondary speed',
    "merge {home} --prefer theirs --dry-run",
    "merge {home} --prefer theirs",
    "backups",
    "salvage -o {roster}.keelbook",
)
"""Run in order on the demo. The verbs that are left out all print a receipt, as `hire` does."""

Surface = dict[str, list[str]]
Things = Iterator[tuple[str, list[str]]]


def _part(name: str, required: bool) -> str:
    return f"{name}!" if required else name


def parameters(function: Callable[..., Any]) -> list[str]:
    parts = []
    taken = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(taken, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            parts.append("*" if each.kind is each.VAR_POSITIONAL else "**")
            continue
        parts.append(_part(each.name, each.default is each.empty))
        if each.kind is not each.KEYWORD_ONLY:
            parts.append(f"{each.name} at {place}")
    return parts


def _members(name: str, kind: type) -> Things:
    ours = [base for base in kind.__mro__ if base.__module__ != "builtins"]
    members = {key for base in ours for key in vars(base) if not key.startswith("_")}
    if has(kind):
        members |= {field.name for field in fields(kind) if not field.name.startswith("_")}
    else:
        members |= {key for base in ours for key in re.findall(r"self\.([a-z]\w*)", inspect.getsource(base))}
    members |= {key for key in ("__enter__", "__exit__") if hasattr(kind, key)}
    if issubclass(kind, Fact):
        members -= {"evolve", "topic"}  # How a fact is stored and replayed is not a caller's business.
    bases = [f"is a {base.__name__}" for base in ours[1:] if base.__name__ in keelbook.__all__]
    yield f"python {name}", [*members, *bases]
    if name in BUILT_BY_CALLERS:
        yield f"python {name}()", parameters(kind)
    for key in members:
        if inspect.isroutine(method := getattr(kind, key, None)) and not key.startswith("_"):
            yield f"python {name}.{key}()", parameters(method)


def _python() -> Things:
    for name in keelbook.__all__:
        if inspect.isclass(exported := getattr(keelbook, name)):
            yield from _members(name, exported)
        elif callable(exported):
            yield f"python {name}()", parameters(exported)
        else:
            yield f"python {name}", []


def _flags(command: click.Command) -> Iterator[str]:
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        yield from (_part(name, each.required) for name in names)
        yield from (f"{names[-1]}={choice}" for choice in getattr(each.type, "choices", ()))
        if each.multiple or each.nargs < 0:
            yield f"{names[-1]}..."


def _command_line() -> Things:
    for name, command in {"keelbook": cli, **cli_commands()}.items():
        parts = _flags(command)
        # A verb's flags all repeat as far as click knows; the command's fields say which are lists.
        yield f"cli {name}", [part for part in parts if name not in COMMANDS or not part.endswith("...")]


def _scripts() -> Things:
    for do, command in COMMANDS.items():
        things = {f"script {do}": [f"dice.{purpose}" for purpose in command.purposes]}
        for path, field in fields_within(command_fields(do)):
            holder, _dot, key = f"script {do}.{path}".rpartition(".")
            parts = things.setdefault(holder, [])
            parts += [_part(key, field.required), *([f"{key}..."] if field.many else [])]
            if not field.common:
                parts += [f"{key}={term}" for term in field.choices]
        yield from things.items()
    yield "script ruling", [f"reading={ruling}:{each}" for ruling in Ruling for each in ruling.readings]


def key_paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from key_paths(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from key_paths(member, f"{path}[]")


def _run(demo: Path, *words: str) -> str:
    arguments = ["-f", str(demo), "--lang", "en", *words]
    result = CliRunner().invoke(cli, arguments, input='{"do": "turn"}', catch_exceptions=False)
    if result.exit_code:
        raise RuntimeError(f"keelbook {shlex.join(words)} failed: {result.output}")
    return result.stdout


def _json(demo: Path) -> Things:
    roster = demo.with_name("roster.csv")
    _run(demo, "import", "--template", "-o", str(roster))
    home = Path(shutil.copy(demo, demo.with_name("home.keelbook")))
    for copy, gold in (demo, "1"), (home, "2"):  # A merge then has a question, and changes a figure.
        _run(
            copy, "adjust", "--warband", "Sea Otters", "--gold", gold, "--reason", "a wager", "--key", "wager"
        )
    for line in JSON_OUTPUTS:
        words = [word.format(roster=roster, home=home) for word in shlex.split(line)]
        yield f"json {words[0]}", list(key_paths(json.loads(_run(demo, *words, "--format", "json"))))


def _routes(demo: Path) -> Things:
    with keelbook.Campaign(demo) as campaign:
        app = create_app(campaign, Keyring("surface", demo.parent))
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<[^>]*>", "<>", rule.rule)  # A variable's name is no part of an address.
        yield f"route {path}", list(rule.methods - {"HEAD", "OPTIONS"})


def surface() -> Surface:
    found: dict[str, set[str]] = {}
    with TemporaryDirectory() as folder:
        demo = Path(folder) / "demo.keelbook"
        _run(demo, "demo")
        for thing, parts in (*_python(), *_command_line(), *_scripts(), *_json(demo), *_routes(demo)):
            found.setdefault(thing, set()).update(parts)
    return {thing: sorted(found[thing]) for thing in sorted(found)}


def breaks(promised: Surface, today: Surface) -> list[str]:
    """What would stop a program that was written against `promised`."""
    found = [f"{thing} is gone" for thing in promised if thing not in today]
    for thing in promised.keys() & today.keys():
        before, now = promised[thing], today[thing]
        names = {part.removesuffix("!") for part in now}
        found += [f"{thing}: {part} is gone" for part in before if part.removesuffix("!") not in names]
        found += [f"{thing}: {p[:-1]} is newly required" for p in now if p.endswith("!") and p not in before]
    return sorted(found)


def snapshot() -> Surface:
    return json.loads(SNAPSHOT.read_bytes())


if __name__ == "__main__":
    current = surface()
    if SNAPSHOT.exists() and (broken := breaks(snapshot(), current)):
        sys.exit("\n".join(broken))
    lines = (f"{json.dumps(thing)}: {json.dumps(parts)}" for thing, parts in current.items())
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
