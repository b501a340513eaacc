"""A download of a past point is named by it, so that it is not taken for today's."""

import pytest
from werkzeug.http import parse_options_header


def name_of(room, file, **query):
    sent = room.visitor().client.get(f"/download/{file}", query_string=query)
    return parse_options_header(sent.headers["Content-Disposition"])[1]["filename"]


@pytest.mark.parametrize("file", ["chronicle.md", "chronicle.html", "pack.pdf", "pocket.html"])
def test_a_past_download_is_named_by_its_point(room, file):
    stem, extension = file.split(".")
    assert name_of(room, file, at="2") == f"{room.campaign.name()}-{stem} - After entry 2.{extension}"


def test_todays_download_and_one_that_takes_no_point_keep_their_names(room):
    assert name_of(room, "chronicle.md") == f"{room.campaign.name()}-chronicle.md"
    assert name_of(room, "archive.jsonl", at="2") == f"{room.campaign.name()}-archive.jsonl"
