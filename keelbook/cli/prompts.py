"""The plain questions of a terminal: a line, yes or no, and a menu."""

from collections.abc import Sequence

import click

from keelbook.cli.shared import say
from ledger.text.language import _
from ledger.text.spelling import fold

YES, NO = ("y", "yes", "д", "да"), ("", "n", "no", "н", "нет")


def ask_line(prompt: str, required: bool = False) -> str:
    text: str = click.prompt(prompt, default=None if required else "", show_default=False, err=True)
    return text.strip()


def agrees(prompt: str) -> bool:
    """click.confirm understands English only."""
    while (text := fold(ask_line(f"{prompt} [{_('yes; Enter: no')}]"))) not in YES + NO:
        say(_("Answer yes or no."))
    return text in YES


def menu(options: Sequence[tuple[str, str]]) -> str:
    return ", ".join(f"{n} {label}" for n, (_value, label) in enumerate(options, 1))


def picked(text: str, options: Sequence[tuple[str, str]]) -> str:
    """Numbers from the menu become their options, unless an option has that very name."""
    values = {str(n): value for n, (value, _label) in enumerate(options, 1)} | {v: v for v, _label in options}
    parts = text.replace(",", " ").split()
    return ",".join(values[part] for part in parts) if parts and values.keys() >= set(parts) else text


def choose(prompt: str, options: Sequence[tuple[str, str]]) -> str:
    """Asks until one option is chosen. Enter chooses none of them."""
    values = {str(n): value for n, (value, _label) in enumerate(options, 1)}
    values |= {fold(label): value for value, label in options if fold(label) not in values}
    while (text := fold(ask_line(f"{prompt} [{menu(options)}]", required=True))) not in values:
        say(_("Answer with one of the numbers."))
    return values[text]
