"""Every rule, ability, ruling and worked case has a test that names it."""

import re
from pathlib import Path

import pytest

from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability

SOURCES = [path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py")]
NAMES = [f"_{name}_" for source in SOURCES for name in re.findall(r"^def test_(\w+)", source, re.MULTILINE)]
WANTED = {
    "rules": [f"r{number}" for number in range(1, 45)],
    "cases": [f"t{number}" for number in range(1, 35)] + [f"c{number}" for number in range(1, 8)],
    "abilities": list(Ability),
    "rulings": list(Ruling),
}


def unnamed(ids):
    patterns = {each: re.compile(f"_{each.replace('-', '_')}[a-cs]?_") for each in ids}
    return [each for each, pattern in patterns.items() if not any(map(pattern.search, NAMES))]


@pytest.mark.parametrize("kind", WANTED)
def test_each_is_named_by_a_test(kind):
    assert unnamed(WANTED[kind]) == []


def test_the_check_notices_what_no_test_names():
    assert unnamed(["r45", "r34", "cook"]) == ["r45", "cook"]
