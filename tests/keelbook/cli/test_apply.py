"""Scripts: all or none, however the file was saved."""

import json

import pytest

from tests.keelbook.running import complaint, document, run
from tests.support import CAMPAIGNS, found, man

FOUNDING = json.dumps(found("Чайки", "dutch", man("Íñigo")), ensure_ascii=False)


def test_each_line_is_one_entry(campaign):
    receipts = document("apply -", stdin=(CAMPAIGNS / "tortuga.jsonl").read_bytes())
    assert [receipt["entry"] for receipt in receipts] == list(range(1, 44))


def test_a_dry_run_shows_the_change_and_stores_nothing(campaign):
    result = run("apply - --dry-run", stdin=FOUNDING)
    assert "Чайки is founded" in result.stdout and "Dry run" in result.stderr
    assert campaign.log() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_in_any_unicode_encoding(campaign, tmp_path, encoding, end):
    (tmp_path / "evening").write_bytes(end.join(["# Friday", "", FOUNDING, ""]).encode(encoding))
    assert len(document("apply evening")) == 1
    assert campaign.sheet("Чайки").captain == "Íñigo"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"do": "luck", "warband": "Чайки", "spend": 9, "reason": "x"}', "cannot spend 9."),
        ('{"do": "xp", "officer": "Íñigo", "gain": "2"}', "In gain: It must be a whole number"),
        ('{"do": "xp", "officer": "Íñigo", "gain": 2.9}', "In gain: It must be a whole number"),
        ('{"do": "xp", "officer": "Íñigo", "gain": true}', "In gain: It must be a whole number"),
        ('{"do": "xp", "officer": "Íñigo", "gian": 2}', "Did you mean “gain”?"),
        ('{"do": "xp", "officer": "Íñigo"}', "“gain” is missing"),
        ('{"do": "loot", "warband": "Чайки", "gold": 1, "dice": {"treasurer": [7, 1]}}', "no face “7”"),
        ('{"do": "turn", "dice": {"injury": 1}}', "no die “injury”"),
        ('{"do": "turn", "roll": "false"}', "true or false"),
        ('{"do": "turn", "date": "06/03/2026"}', "day first or month first"),
        ('{"do": "turn", "note": "\\u001b[2J"}', "U+001B"),
        ('{"do": "turn", "note": "a", "note": "b"}', "given twice"),
        ('{"do": "trun"}', "Did you mean “turn”?"),
        ('{"do": "turn"', "not valid JSON at column 14"),
        ("[1]", "A command is an object"),
        pytest.param("[" * 200_000, "nested too deeply", id="nesting"),
    ],
)
def test_a_bad_line_is_named_with_its_cause_and_undoes_the_good_ones(campaign, line, cause):
    message = complaint("apply - --format json", campaign.path, stdin=f"{FOUNDING}\n\n{line}\n")
    assert message.startswith("Line 3: ") and cause in message


def test_bytes_that_are_not_text_are_refused_with_their_line(campaign):
    assert complaint("apply -", campaign.path, stdin=b'{"do": "turn"}\n\x98\xff').startswith("Line 2: ")


def test_a_missing_script_is_named(campaign):
    assert "evening.jsonl cannot be read" in complaint("apply evening.jsonl", campaign.path)
