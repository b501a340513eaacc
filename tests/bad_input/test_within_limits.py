"""What lies within the limits works, and the manual states the limits that the code has."""

import json
import re
from pkgutil import resolve_name

import pytest

from commands.engine import fields
from commands.engine import limits as sizes
from commands.rules.recruiting.ranks import MOST_OFFICERS
from keelbook import Campaign, KeelbookError
from keelbook.serve.host.quotas import MEMBERS, ONLOOKERS
from keelbook.serve.rate_limits import REQUESTS
from ledger.storage import archive_lines
from tests.keelbook.running import printed
from tests.support import do, found, man, refusal
from tests.test_docs import ROOT

UNITS = {"MiB": 2**20, "KiB": 2**10, "MB": 10**6, "": 1}
CONSTANTS = [
    "commands.inputs.script.LARGEST_SCRIPT",
    "commands.inputs.script.MOST_LINES",
    "commands.inputs.script.LONGEST_LINE",
    "commands.inputs.script.DEEPEST",
    "commands.engine.fields.LONGEST_NAME",
    "commands.engine.fields.LONGEST_TEXT",
    "commands.engine.fields.LARGEST_NUMBER",
    "commands.engine.fields.LONGEST_LIST",
    "commands.rules.recruiting.ranks.MOST_OFFICERS",
    "commands.rules.market.gear.MOST_ITEMS",
    "ledger.model.dice.MOST_DICE",
    "commands.rules.battle.soldiers.MOST_SOLDIERS",
    "commands.tabletop.measures.MOST_FIGHTERS",
    "commands.engine.limits.MOST_CHANGES",
    "commands.engine.limits.CHANGES_A_COMMAND",
    "commands.engine.limits.LARGEST_ENTRY",
    "commands.inputs.roster_file.grid.LARGEST_ROSTER",
    "commands.inputs.roster_file.grid.LARGEST_UNPACKED",
    "commands.inputs.roster_file.grid.MOST_ROWS",
    "commands.inputs.roster_file.grid.MOST_COLUMNS",
    "commands.inputs.roster_file.grid.MOST_CELLS",
    "commands.inputs.roster_file.lists.LONGEST_LIST_CELL",
    "commands.inputs.book_file.LARGEST_BOOK",
    "commands.inputs.book_file.MOST_DOTS",
    "commands.inputs.book_figures.LONGEST_KEY",
    "commands.inputs.book_figures.MOST_FIGURES",
    "keelbook.web.pages.merging.LARGEST_COPY",
    "ledger.storage.club_file.LARGEST",
    "ledger.storage.club_file.MOST_UNPACKED",
    "commands.letters.text.LONGEST_TEXT",
    "commands.letters.text.MOST_LETTERS",
    "commands.letters.text.MOST_ENTRIES",
    "commands.letters.text.MOST_UNPACKED",
    "ledger.storage.archive_lines.LONGEST_LINE",
    "ledger.storage.archive_lines.DEEPEST",
    "keelbook.web.guards.MOST_BYTES",
    "keelbook.web.guards.MOST_FIELDS",
    "keelbook.serve.rate_limits.REQUESTS",
    "keelbook.serve.rate_limits.LINKS_TRIED",
    "keelbook.serve.rate_limits.REQUESTS",
    "keelbook.serve.rate_limits.LINKS_TRIED",
    "keelbook.serve.bodies.LARGEST_FROM_A_STRANGER",
    "keelbook.serve.host.running.CONNECTIONS",
    "keelbook.web.sizes.LARGEST_HOSTED",
    "keelbook.serve.host.keys.MOST_LINKS",
    "keelbook.web.forms.uploads.MOST_KEPT",
    "keelbook.web.forms.uploads.MOST_BYTES_KEPT",
    "keelbook.serve.host.typesetting.MOST_SECONDS",
    "keelbook.serve.host.clubs.MOST_BYTES_OPEN",
]
"""What holds each limit, in the order of the manual's rows."""


def rows_under(heading):
    """The cells of each row, in the manual's tables of limits that have this heading."""
    page = (ROOT / "docs/reference/limits.md").read_text("utf-8")
    tables = re.findall(rf"^{re.escape(heading)}\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    assert tables
    return [row[2:-2].split(" | ") for table in tables for row in table.splitlines()]


def figure_in(cell):
    figure, unit = re.match(r"([\d,]+) ?(MiB|KiB|MB|)", cell).groups()
    return int(figure.replace(",", "")) * UNITS[unit]


def test_the_manual_states_each_limit_as_the_code_has_it():
    for (what, most), constant in zip(rows_under("| What | At most |"), CONSTANTS, strict=True):
        limit = resolve_name(constant)
        assert figure_in(most) == (limit.amount if most.endswith("a minute") else limit), what


@pytest.mark.parametrize(("column", "share"), [(1, MEMBERS), (2, ONLOOKERS)])
def test_the_manual_states_a_hosts_shares_as_the_code_has_them(column, share):
    stated = [figure_in(row[column]) for row in rows_under("| What | Members | Onlookers | Past it |")]
    seconds = [share.each.amount / 1_000, share.together.amount / 1_000]
    assert stated == [*seconds, share.working, share.under_way, REQUESTS.amount]


def test_a_warband_of_1000_officers_fights_prints_and_is_corrected(campaign, tmp_path):
    crew = [man(f"Man {n}", captain=not n, status="dead" if n % 2 else "fit") for n in range(MOST_OFFICERS)]
    horde = do("opening", warband="Horde", nation="dutch", gold=5, luck=1, officers=crew)
    campaign.apply(
        [
            horde,
            found("Few", "english", man("Tom")),
            do("battle", name="Reef", warbands=["Horde", "Few"], out=["Man 998"]),
            do("correct", entry=1, with_=[horde | {"gold": 7}], reason="misread"),
        ]
    )
    sheet = json.loads(printed("sheet Horde --format json", campaign.path))
    assert (sheet["gold"], len(sheet["officers"])) == (7, MOST_OFFICERS)
    assert "Man 998" in printed("sheet Horde", campaign.path)
    assert "Man 999" in printed("log", campaign.path)
    printed(f"sheet Horde --format pdf -o '{tmp_path / 'horde.pdf'}'", campaign.path)
    assert (tmp_path / "horde.pdf").read_bytes().startswith(b"%PDF")


def test_the_largest_entry_that_is_stored_fits_an_archives_line(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(sizes, "LARGEST_ENTRY", 2**20)
    monkeypatch.setattr(archive_lines, "LONGEST_LINE", 2**20)
    campaign.apply([found("A", "dutch", man("Jan")), do("find", warband="A", item="nail", count=100)])
    lose = do("lose", warband="A", item="nail", reason="🌫" * fields.LONGEST_TEXT)
    assert "entry would be larger" in refusal(campaign, lose | {"count": 26}).message
    campaign.record(lose | {"count": 25})
    campaign.export(archive := tmp_path / "saved.jsonl")
    with Campaign.restore(archive, tmp_path / "new.keelbook") as restored:
        assert restored.checkpoint() == campaign.checkpoint()


@pytest.mark.parametrize("key", ["injury.3.outcome", "items.nail.rarity", "founding.gold"])
def test_a_number_too_long_to_print_is_refused_in_words(campaign, key):
    with pytest.raises(KeelbookError, match=f"In {key}: It must be"):
        campaign.load_book(f"{key} = 0x" + "f" * 5_000)
