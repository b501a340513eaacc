"""`keelbook --help` puts first what most people need, and leaves no command out."""

import re

import pytest
from click.testing import CliRunner

from keelbook.cli import cli
from keelbook.cli.groups import grouped
from tools.reference import cli_commands

DOZEN = "launch demo init serve found battle owed answer sheet standings undo turn"


def listed(language, lines=None):
    shown = CliRunner().invoke(cli, ["--lang", language, "--help"], terminal_width=78).output
    return re.findall(r"^  ([a-z]+)  ", "\n".join(shown.splitlines()[:lines]), re.MULTILINE)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_first_screen_shows_the_dozen_commands_that_most_people_need(language):
    assert listed(language, 24) == DOZEN.split()


def test_every_command_is_listed_once():
    assert sorted(listed("en")) == sorted(cli_commands())


def test_a_new_command_is_listed_before_anybody_gives_it_a_group():
    assert grouped(["turn", "toast"])["Other commands"] == ["toast"]
