"""Writes docs/reference/commands.md from the registry and the command line's own help.

python -m tools.reference
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from attrs import has

from commands.engine.common_fields import Common
from commands.engine.registry import COMMANDS
from keelbook.cli import TOOLS, cli
from keelbook.cli.verbs import example_of
from keelbook.typed import Field, command_fields, fields_of, flag_of
from ledger.model.dice import Purpose
from ledger.text.language import speaking
from projections.book.keys import PATTERNS

PAGE = Path(__file__).resolve().parent.parent / "docs/reference/commands.md"
TEMPLATE = Path(__file__).with_name("reference.md")
FEW_TERMS = 4
"""Longer sets of ids are listed once, under Terms."""

Row = tuple[str, ...]


def cli_commands() -> dict[str, click.Command]:
    context = click.Context(cli)
    with speaking("en"):
        return {name: cli.get_command(context, name) for name in cli.list_commands(context)}


def example_in(command: click.Command) -> str:
    return command.epilog.splitlines()[-1].strip()


def fields_within(known: dict[str, Field], prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each field, followed by those of the object that it holds."""
    for key, field in known.items():
        yield prefix + key, field
        if has(field.kind):
            yield from fields_within(fields_of(field.kind), f"{prefix}{key}.")


def _own_fields(do: str) -> list[tuple[str, Field]]:
    return list(fields_within({key: f for key, f in command_fields(do).items() if not f.common}))


def _codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _table(headings: Row, rows: Iterable[Row]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _option_row(option: click.Option) -> Row:
    choices = _codes(getattr(option.type, "choices", ()))
    value = "" if option.is_flag or choices else " " + (option.metavar or option.type.name.upper())
    names = _codes(name + value for name in option.opts)
    return names, option.help + (f" One of {choices}." if choices else "")


def _option_rows(parameters: Iterable[click.Parameter]) -> list[Row]:
    return [_option_row(each) for each in parameters if isinstance(each, click.Option)]


def _options(rows: list[Row]) -> str:
    return _table(("Option", "Meaning"), rows) if rows else ""


def _shared_rows(tools: list[click.Command]) -> list[Row]:
    """The options that several commands take, at most one of each name."""
    counts = Counter(row for tool in tools for row in _option_rows(tool.params))
    commonest = {row[0]: row for row, count in reversed(counts.most_common()) if count > 2}
    return sorted(commonest.values())


def _section(name: str, *paragraphs: str) -> str:
    return "\n\n".join(filter(None, (f"### {name}", *paragraphs)))


def _tool(command: click.Command, shared: list[Row]) -> str:
    context, rows = click.Context(command), _option_rows(command.params)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    usage = " ".join(piece for each in arguments for piece in each.get_usage_pieces(context))
    takes = ", ".join([*([f"`{usage}`"] if usage else []), *(row[0] for row in rows if row in shared)])
    return _section(
        command.name,
        command.help + (f" Takes {takes}." if takes else ""),
        _options([row for row in rows if row not in shared]),
        f"    {example_in(command)}",
    )


def _kind(field: Field) -> str:
    if len(field.choices) > FEW_TERMS:
        kind = f"[{field.kind.__name__}](#{'dice' if field.kind is Purpose else 'terms'})"
    elif field.choices:
        kind = _codes(field.choices)
    elif field.is_object:
        kind = "object"
    else:
        kind = {bool: "flag", int: "number", float: "number"}.get(field.kind, "text")
    return f"list of {kind}" if field.many else kind


def _fields(found: Iterable[tuple[str, Field]]) -> str:
    rows = [(f"`{key}`" + (" \\*" if f.required else ""), _kind(f), f.about) for key, f in found]
    return _table(("Field", "Kind", "Meaning"), rows) if rows else ""


def _dice(purposes: tuple[Purpose, ...]) -> str:
    if set(purposes) == set(Purpose):
        return "Dice: those of the question."
    return f"Dice: {_codes(purposes)}." if purposes else ""


def _verb(do: str) -> str:
    command = COMMANDS[do]
    about = f"{command.summary} {_dice(command.purposes)}".strip()
    return _section(do, about, _fields(_own_fields(do)), f"    {example_of(do)}")


def _terms() -> str:
    kinds = {f.kind for do in COMMANDS for _key, f in _own_fields(do) if len(f.choices) > FEW_TERMS}
    return _table(("Kind", "Ids"), sorted((kind.__name__, _codes(kind)) for kind in kinds - {Purpose}))


def _purposes() -> str:
    def names(sides: int, optional: bool) -> str:
        return _codes(each for each in Purpose if (each.sides, each.optional) == (sides, optional))

    dice = sorted({each.sides for each in Purpose})
    rows = [(f"d{sides}", names(sides, False), names(sides, True)) for sides in dice]
    return _table(("Die", "Purposes", "Purposes that can be declined"), rows)


def _index(names: Iterable[str]) -> str:
    return ", ".join(f"[{name}](#{name})" for name in names)


def reference() -> str:
    commands, verbs = cli_commands(), sorted(COMMANDS)
    tools = [commands[name] for name in TOOLS]
    shared = _shared_rows(tools)
    flags = set(map(flag_of, command_fields("turn")))
    return TEMPLATE.read_text("utf-8").format(
        tool_index=_index(TOOLS),
        verb_index=_index(verbs),
        global_options=_options(_option_rows(cli.params)),
        common_fields=_fields(fields_of(Common).items()),
        verb_options=_options(_option_rows(p for p in commands["turn"].params if p.opts[0] not in flags)),
        shared_options=_options(shared),
        purposes=_purposes(),
        terms=_terms(),
        book_keys=_table(("Key", "Holds"), ((f"`{each.key}`", each.about) for each in PATTERNS)),
        tools="\n\n".join(_tool(tool, shared) for tool in tools),
        verbs="\n\n".join(map(_verb, verbs)),
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
