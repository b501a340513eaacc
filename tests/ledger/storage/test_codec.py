"""Stored rows are read exactly, or not at all."""

import re
from contextlib import closing

import pytest

from keelbook import StorageError
from ledger.storage.application import Ledger
from ledger.storage.codec import EventMapper, decode
from ledger.storage.strict import WrongType, strict_converter
from ledger.storage.topics import TOPICS
from ledger.streams import JOURNAL

ROW = b'{"stamp":{"entry":1,"place":[1,0,0],"day":"2026-03-13"},"fact":{"rule":"R1","reason":"agreed"}}'


def test_every_stored_row_is_written_back_to_the_same_bytes(tortuga):
    with closing(Ledger(tortuga.path)) as ledger:
        rows = [row for row in ledger.rows(-1, ledger.check().entry) if row[0] != JOURNAL]
    assert len(rows) > 43
    assert [EventMapper().to_stored_event(decode(*row)).state for row in rows] == [row[3] for row in rows]


def test_every_topic_is_a_versioned_name():
    assert [topic for topic in TOPICS if not re.fullmatch(r"[a-z.-]+/\d+", topic)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"R1"', b"null"),
        (b'"R1"', b'"R1","more":1'),
        (b'"rule":"R1",', b""),
        (b'"entry":1', b'"entry":1.5'),
        (b"[1,0,0]", b"[1,0]"),
        (b'"2026-03-13"', b"13"),
    ],
)
def test_a_row_of_another_shape_is_not_guessed_at(old, new):
    assert decode("w1", 1, "rule.waived/1", ROW).fact.rule == "R1"
    with pytest.raises(StorageError, match="Upgrade Keelbook"):
        decode("w1", 1, "rule.waived/1", ROW.replace(old, new))


@pytest.mark.parametrize(
    ("value", "kind"),
    [("false", bool), (2.9, int), (True, int), (None, str), ("abc", tuple[str, ...]), ([], dict[str, int])],
)
def test_a_value_is_never_converted_to_another_type(value, kind):
    with pytest.raises(WrongType):
        strict_converter(detailed=False).structure(value, kind)


def test_a_mapping_is_checked_every_time_and_not_only_the_first():
    converter = strict_converter(detailed=False)
    for _time in range(2):
        with pytest.raises(WrongType):
            converter.structure([1], dict[str, int])
