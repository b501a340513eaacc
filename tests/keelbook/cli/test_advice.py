"""What the terminal tells a person to do next is true, and is said once."""

import subprocess
import sys

import pytest

from tests.commands.past.test_late_entries import FOUNDING
from tests.keelbook.running import printed, run
from tests.support import do

LATE = "adjust --warband Us --gold -1 --reason toll --as-of 2"
UNCOMPILED = """
import pathlib, ledger.text.language
ledger.text.language.LOCALE = pathlib.Path.cwd()
from keelbook.cli import main
main()
"""


@pytest.fixture
def spent(campaign):
    campaign.apply(FOUNDING)
    campaign.record(do("buy", warband="Us", item="Compass", price=campaign.sheet("Us").gold))
    return campaign


@pytest.mark.parametrize(("flag", "typed"), [("", None), ("--dry-run", None), ("", ["no"])])
def test_keeping_all_is_advised_once_for_a_blocked_late_entry(spent, flag, typed):
    result = run(f"{LATE} {flag}", spent.path, typed=typed)
    told = " ".join(result.output.split())
    assert result.exit_code == 1
    assert [told.count(words) for words in ("as irregular", "--keep-all", "keep_all")] == [1, 1, 0]


@pytest.mark.parametrize(("language", "point"), [("en", "place:2"), ("ru", "место:2")])
def test_the_help_of_at_names_a_place_that_it_takes(spent, language, point):
    assert point.replace("2", "12") in printed(f"--lang {language} sheet --help")
    assert "Compass" not in printed(f"sheet Us --at {point}", spent.path)


@pytest.mark.parametrize("words", [["-f", "club.keelbook", "demo"], ["--lang", "ru", "--help"]])
def test_catalogues_that_are_not_compiled_are_named_as_the_cause(tmp_path, words):
    command = [sys.executable, "-c", UNCOMPILED, *words]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (said,) = result.stderr.splitlines()
    assert "not compiled" in said and "python -m tools.translations" in said
    assert (result.returncode, list(tmp_path.glob("*.keelbook*"))) == (1, [])


def test_a_candidates_dice_that_wait_do_not_read_as_unused(campaign):
    campaign.apply(FOUNDING)
    told = " ".join(printed("candidate --warband Us --dice rank=3,pattern=2", campaign.path).split())
    assert "2 (waiting for an answer)" in told and "unused" not in told
    assert campaign.log()[-1].dice[-1].unused == "waiting"
