"""An archive is refused and leaves no file, or it gives a campaign that can be read."""

import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exports.sheet.text import sheet_as_text
from keelbook import Campaign, KeelbookError
from ledger.storage.club_file import wrapped
from ledger.streams import is_id
from tests.bad_input.fuzzing import damaged, fuzz, mutated, places
from tests.ledger.storage.test_archive import reseal
from tools.generator import generate

DANGLING = ["w:99.1", "o:99.1", "b:99.1", "w:2.1", "o:2.1", "campaign", "nobody"]


@pytest.fixture(scope="module")
def saved(played, tmp_path_factory):
    played.export(path := tmp_path_factory.mktemp("saved") / "saved.jsonl")
    return path.read_bytes()


def restores(content, entry=None, rows=None):
    """With `rows`, these take the place of the entry's own, and the archive is sealed again."""
    with TemporaryDirectory() as folder:
        (archive := Path(folder) / "saved.jsonl").write_bytes(content)
        if rows is not None:
            reseal(archive, entry, lambda old: old.__setitem__(slice(None), rows))
        try:
            campaign = Campaign.restore(archive, archive.with_suffix(".keelbook"))
        except KeelbookError:
            assert list(Path(folder).iterdir()) == [archive]
            return False
        with campaign, suppress(KeelbookError):
            campaign.log()
            campaign.chronicle()
            for warband in campaign.warbands():
                sheet_as_text(campaign.sheet(warband))
        return True


def entries_of(content):
    return [json.loads(line)["rows"] for line in content.splitlines()[1:-1]]


def test_the_archive_that_is_fuzzed_restores_when_resealed_unchanged(saved):
    assert restores(saved, 2, entries_of(saved)[2])


def test_no_id_that_a_command_records_is_taken_for_a_dangling_one(campaign, tmp_path):
    campaign.apply(generate(500))
    campaign.export(archive := tmp_path / "saved.jsonl")
    assert restores(archive.read_bytes())


@pytest.mark.parametrize(
    ("topic", "field", "value"),
    [
        ("officer.joined/1", "warband", "w:99.1"),
        ("officer.captured/1", "captor", "o:2.1"),
        ("gold.moved/1", "battle", "campaign"),
        ("officer.died/1", "cause", "odd"),
        ("question.raised/1", "need", "odd"),
    ],
)
def test_a_well_sealed_id_or_cause_that_means_nothing_is_refused(saved, topic, field, value):
    number, rows, container = next(
        (number, rows, container)
        for number, rows in enumerate(entries_of(saved))
        for container, key in places([row for row in rows if row["topic"] == topic])
        if key == field
    )
    container[field] = value
    assert not restores(saved, number, rows)


@fuzz(10)
@given(st.data())
def test_any_damage(saved, data):
    restores(data.draw(damaged(saved)))


@fuzz(12)
@given(st.data())
def test_any_well_sealed_dangling_id(saved, data):
    entries = entries_of(saved)
    ids = [
        (number, container, key)
        for number, rows in enumerate(entries)
        for container, key in places(rows)
        if isinstance(container[key], str) and is_id(container[key])
    ]
    number, container, key = data.draw(st.sampled_from(ids))
    container[key] = data.draw(st.sampled_from(DANGLING))
    restores(saved, number, entries[number])


@fuzz(12)
@given(st.data())
def test_any_well_sealed_value(saved, data):
    number, rows = data.draw(st.sampled_from(list(enumerate(entries_of(saved)))))
    row = data.draw(st.sampled_from(rows))
    row["state"] = data.draw(
        mutated(row["state"], st.sampled_from(["", "odd", 0, -1, 99, 10**30, [], {}, None]))
    )
    restores(saved, number, rows)


@fuzz(20)
@given(st.data())
def test_any_damage_to_a_club_file(saved, data):
    restores(data.draw(damaged(wrapped([saved]))))


@fuzz(10)
@given(st.data())
def test_any_damage_inside_a_club_file(saved, data):
    restores(wrapped([data.draw(damaged(saved))]))
