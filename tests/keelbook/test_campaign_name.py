"""A campaign's name: given at the start, changed later, and shown in print."""

from io import BytesIO

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from keelbook import Campaign, InvalidInput, render
from keelbook.cli import cli
from tests.support import do, found, man

GULLS = found("Gulls", "dutch", man("Hale"))


def test_init_names_the_campaign_and_takes_no_entry_number(tmp_path):
    path = tmp_path / "club.keelbook"
    assert CliRunner().invoke(cli, ["-f", str(path), "init", "--name", " Red  Tide "]).exit_code == 0
    with Campaign(path) as campaign:
        assert (campaign.name(), campaign.record(GULLS).entry) == ("Red Tide", 1)
        campaign.export(tmp_path / "archive.jsonl")
    with Campaign.restore(tmp_path / "archive.jsonl", tmp_path / "back.keelbook") as restored:
        assert restored.name() == "Red Tide"


@pytest.mark.parametrize("name", ["", "x" * 201, "a\x00b"])
def test_a_bad_name_leaves_no_file(tmp_path, name):
    with pytest.raises(InvalidInput, match="campaign's name"):
        Campaign.create(tmp_path / "club.keelbook", name=name)
    assert list(tmp_path.iterdir()) == []


def test_a_new_name_is_an_entry_that_can_be_undone(campaign):
    campaign.apply([GULLS, do("title", name="Red Tide")])
    assert (campaign.name(), campaign.sheet("Gulls", 1).campaign) == ("Red Tide", None)
    campaign.record(do("undo", entry=2))
    assert campaign.name() == "club"


def test_the_name_is_on_the_sheet_the_pack_the_chronicle_and_the_digest(tmp_path):
    with Campaign.create(tmp_path / "club.keelbook", [GULLS], name="Red Tide") as campaign:
        sheet, chronicle = campaign.sheet("Gulls"), campaign.chronicle()
        texts = [
            campaign.digest(),
            *(render(view, form) for view in (sheet, chronicle) for form in ("md", "html")),
        ]
        for view, page in ((sheet, 0), (chronicle, 0), (campaign.pack(), 0), (campaign.pack(), 1)):
            texts.append(PdfReader(BytesIO(render(view, "pdf"))).pages[page].extract_text())
    assert ["Red Tide" in text for text in texts] == [True] * 9
