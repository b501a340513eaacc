"""`verify --against` with a whole chat message."""

import json

import pytest

from tests.keelbook.running import document, run
from tests.support import do

FOREIGN = "kb1-1a2b3c4d-43-" + "0123456789abcdef" * 2
KEYS = {"ok", "entries", "checkpoint", "relation", "message", "corrections", "season"}


@pytest.fixture
def codes(tortuga):
    earlier = tortuga.checkpoint()
    tortuga.record(do("loot", warband="Sea Hounds", gold=1))
    return earlier, tortuga.checkpoint()


def test_every_code_in_the_text_is_answered(tortuga, codes):
    line = f'verify --against "Friday: {codes[0]}, and today {codes[1]}"'
    result = run(line, tortuga.path)
    first, second, now = result.stdout.split("\n\n")
    assert first.startswith(codes[0]) and "It extends" in first
    assert second.startswith(codes[1]) and "exactly the history" in second
    assert (result.exit_code, now.split()[-1]) == (0, codes[1])
    answer = document(line, tortuga.path)
    assert list(answer.pop("answers")) == list(codes)
    assert answer == document(f"verify --against {codes[0]}", tortuga.path)


def test_a_later_code_that_fails_fails_the_command(tortuga, codes):
    result = run(f'verify --against "{codes[1]} {FOREIGN}" --format json', tortuga.path)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["ok"], answer["relation"]) == (1, False, "other-campaign")
    assert [each["ok"] for each in answer["answers"].values()] == [True, False]
    assert "found: 2. Of these, not matching: 1." in result.stderr


def test_one_code_keeps_its_json_and_one_cut_short_is_counted(tortuga, codes):
    result = run(f'verify --against "{codes[0][:-1]} {codes[1]} {codes[1]}" --format json', tortuga.path)
    assert (result.exit_code, set(json.loads(result.stdout))) == (0, KEYS)
    assert "cut short or mistyped: 1 more" in result.stderr
