"""The command line. A subcommand's module is imported only when it runs."""

import copy
import gc
import gettext
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from keelbook.cli.console import standard_streams
from keelbook.cli.groups import grouped
from ledger.errors import KeelbookError
from ledger.text.language import LANGUAGES, LOCALE, N_, CatalogueMissing, _, current_language, speaking
from ledger.text.spelling import did_you_mean, quoted

HOMES = {
    "starting": ("init", "demo"),
    "serving": ("serve", "launch", "host"),
    "sheet": ("sheet",),
    "reading": ("log", "diff", "why", "owed", "candidates"),
    "waiting": ("waiting",),
    "applying": ("apply",),
    "checking": ("card", "audit", "checkpoint", "verify"),
    "rules": ("rules", "quote", "book"),
    "league": ("battles", "standings", "tallies", "briefing"),
    "pairing": ("pairings",),
    "sharing": ("pack", "chronicle", "digest"),
    "importing": ("import",),
    "safekeeping": ("backups", "salvage", "export", "restore"),
    "merging": ("merge",),
    "letters": ("letter",),
    "seasons": ("finale", "season"),
}
TOOLS = {name: module for module, names in HOMES.items() for name in names}

FIRST_STEPS = {
    "keelbook demo": N_("Look at an example."),
    "keelbook launch": N_("Keep a campaign in the browser."),
    "keelbook init": N_("Keep a campaign in the terminal."),
    "keelbook found --help": N_("Each command has its own help, with an example."),
}


def translated(command: click.Command) -> click.Command:
    """Help is declared in English, and put into the reader's language here."""
    command = copy.copy(command)
    command.help = _(command.help) if command.help else None
    command.epilog = f"\b\n{_('Example:')}\n  {command.epilog}"
    command.params = [copy.copy(parameter) for parameter in command.params]
    for parameter in command.params:
        if isinstance(parameter, click.Option) and parameter.help:
            parameter.help = _(parameter.help)
    return command


class Keelbook(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from keelbook.cli.verbs import verb_names

        return [*TOOLS, *verb_names()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in TOOLS:
            module = import_module(f"keelbook.cli.{TOOLS[cmd_name]}")
            return translated(getattr(module, f"{cmd_name}_command"))
        from keelbook.cli.verbs import verb, verb_names

        if cmd_name in verb_names():
            return translated(verb(cmd_name))
        if ctx.resilient_parsing:
            return None
        raise click.UsageError(
            _("There is no command {do}.", do=quoted(cmd_name))
            + did_you_mean(cmd_name, self.list_commands(ctx)),
            ctx,
        )

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        worded = translated(self)
        worded._help_option = None  # click worded its own before --lang was read.
        click.Group.format_help(worded, ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """click's own indent would make the examples look like more of the commands above them."""
        with formatter.section(_("To begin")):
            formatter.write_dl([(line, _(purpose)) for line, purpose in FIRST_STEPS.items()])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The most used commands come before the options, and the other groups after them."""
        for place, (title, names) in enumerate(grouped(self.list_commands(ctx)).items()):
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(_(title)):
                formatter.write_dl([(name, each.help or "") for name, each in commands.items() if each])
            if place == 0:
                click.Command.format_options(self, ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name not in ("-f", "--file", "--lang"):
                raise
            hint = _("Put {option} before the command, right after 'keelbook'.", option=error.option_name)
            raise click.UsageError(hint, error.ctx) from None
        except KeelbookError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


def _speak(ctx: click.Context, _parameter: click.Parameter, language: str | None) -> None:
    ctx.with_resource(speaking(language))
    if gettext.textdomain() == "keelbook":  # click words its own messages through the process's gettext.
        os.environ["LANGUAGE"] = current_language()


@click.group(
    "keelbook",
    cls=Keelbook,
    help=N_("The campaign ledger: every roll and decision, sealed and replayable."),
    epilog="keelbook demo",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option(
    "-f",
    "--file",
    type=click.Path(path_type=Path),
    envvar="KEELBOOK_FILE",
    metavar="FILE",
    help=N_("The campaign. By default KEELBOOK_FILE, else the only *.keelbook in this folder."),
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    is_eager=True,
    expose_value=False,
    callback=_speak,
    help=N_("The language. By default the system's."),
)
@click.version_option(package_name="keelbook", help=N_("Show the version and exit."))
@click.pass_context
def cli(ctx: click.Context, file: Path | None) -> None:
    ctx.obj = file


def main() -> None:
    # A command builds many objects that all live until it exits, so frequent collections find nothing.
    gc.set_threshold(200_000)
    gettext.bindtextdomain("keelbook", LOCALE)
    gettext.textdomain("keelbook")
    os.environ["LANGUAGE"] = current_language()
    # click would expand wildcards and %variables% in names and notes on Windows.
    try:
        with standard_streams():
            cli(prog_name="keelbook", windows_expand_args=False)
    except CatalogueMissing as missing:
        raise SystemExit(str(missing)) from None
    finally:
        gc.freeze()  # Spares the interpreter a last search through objects that are about to go anyway.
