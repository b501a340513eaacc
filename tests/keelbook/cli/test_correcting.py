"""What the terminal says of a correction."""

import pytest

from tests.keelbook.running import printed, run
from tests.support import do, found, man

FATAL = 'correct --entry 4 --with "do=injury, officer=Reed, dice.injury=1" --reason misread'


@pytest.fixture
def file(campaign):
    """Reed survives entry 4, fights in entry 5 and goes out in entry 6. Entry 8 spends the loot of 7."""
    sides = ["Gulls", "Larks"]
    campaign.apply(
        [
            found("Gulls", "english", man("Hale"), man("Reed")),
            found("Larks", "french", man("Lisle", ability="aristocrat")),
            do("battle", name="Reef", warbands=sides, out=["Reed"]),
            do("injury", officer="Reed", dice={"injury": 4}, outcome="recovered"),
            do("battle", name="Cape", warbands=sides),
            do("battle", name="Bay", warbands=sides, out=["Reed"]),
            do("loot", warband="Larks", gold=5000),
            do("adjust", warband="Larks", gold=-5000, reason="a mast"),
        ]
    )
    return campaign.path


def test_a_blocked_entry_is_quoted_and_keeping_is_offered_only_where_it_works(file):
    impossible = run(FATAL, file).stderr
    assert ("Bay" in impossible, '--also "entry=6, with=[]"' in impossible) == (True, True)
    assert 'keep"' not in impossible
    less = 'correct --entry 7 --with "do=loot, warband=Larks, gold=5" --reason misread'
    assert '--also "entry=8, keep"' in run(less, file).stderr
    printed(f'{less} --also "entry=8, keep"', file)


def test_an_entry_that_reads_the_same_is_named_and_not_printed_twice(file):
    told = printed(f'{FATAL} --also "entry=6, with=[]"', file)
    assert ("with the same wording: #5" in told, "Cape" in told) == (True, False)


@pytest.mark.parametrize("flag", ["--dry-run", ""])
def test_another_kind_of_command_is_warned_of(file, flag):
    told = printed(f'correct --entry 8 --with "do=xp, officer=Hale, gain=1" --reason misread {flag}', file)
    assert "Check the entry number: entry 8 is of one kind (“Add gold to the purse" in told


def test_a_cited_ruling_says_what_its_reading_means(file):
    told = " ".join(printed("luck --warband Larks --spend 1 --reason reroll", file).split())
    assert "By the ruling “An Aristocrat spending Luck”: not doubled." in told
