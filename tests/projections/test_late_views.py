"""A campaign that was typed late, inserted or moved reads like the same one typed in order."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from exports.as_json import to_json
from keelbook import Campaign, render
from ledger.text.language import written
from tests.commands.past.test_late_entries import COVE, FOUNDING, POINTS, REEF, TURN, late
from tests.support import do, found, man

WAYS = {
    "late": [*FOUNDING, TURN, *REEF, *late(COVE, "turn:1")],
    "inserted": [
        *FOUNDING,
        TURN,
        *REEF,
        do("correct", entry=2, insert="after", reason="x", **{"with": COVE}),
    ],
    "moved": [
        *FOUNDING,
        TURN,
        *REEF,
        *late(COVE, "end"),
        do("move", entry=6, as_of="turn:1", reason="played first"),
    ],
}
OF_THE_TYPING = {"entry", "entries", "when", "checkpoint", "id", "restated_in", "entered"}
TODAY = date.today()


@pytest.fixture
def in_order(tmp_path):
    with Campaign.create(tmp_path / "in-order.keelbook", [*FOUNDING, *COVE, TURN, *REEF]) as typed:
        yield typed


def story_of(view):
    return json.loads(
        to_json(view), object_hook=lambda part: {k: v for k, v in part.items() if k not in OF_THE_TYPING}
    )


def views(campaign, at):
    of_warbands = [
        view
        for warband in ("Us", "Them")
        for view in (
            campaign.sheet(warband, at),
            campaign.diff(warband, 2, at),
            *(campaign.why(warband, figure, at) for figure in ("gold", "luck", "captain")),
        )
    ]
    return story_of([campaign.chronicle(at), campaign.briefing(battle="Cove"), *of_warbands])


def selected(campaign, query, at=None):
    campaign.export(out := campaign.path.with_suffix(".db"), "sqlite", at)
    with closing(sqlite3.connect(out)) as database:
        assert database.execute("pragma foreign_key_check").fetchall() == []
        return database.execute(query).fetchall()


@pytest.mark.parametrize("way", WAYS)
def test_every_view_tells_the_story_in_the_order_played(campaign, in_order, way):
    campaign.apply(WAYS[way])
    for at in POINTS:
        assert views(campaign, at) == views(in_order, at), at
    for query in ("select name, turn, day from battles", "select day, change, balance from gold_lines"):
        assert selected(campaign, query) == selected(in_order, query)


@pytest.mark.parametrize("way", WAYS)
def test_the_log_and_the_chronicle_show_both_days(campaign, way):
    campaign.apply(WAYS[way])
    reef, cove = campaign.log()[3], campaign.log()[5]
    assert (cove.late, cove.remarks) == (True, [f"Played 13 March 2026, entered {written(TODAY)}."])
    assert (reef.late, reef.remarks) == (False, [])
    assert [battle.entered for battle in campaign.chronicle().battles] == [TODAY, None]
    assert f"13 March 2026 (entered {written(TODAY)})" in render(campaign.chronicle(), "md").replace("\\", "")
    assert campaign.card(6).entry == cove


@pytest.mark.parametrize("way", WAYS)
def test_as_known_at_any_entry_is_the_sheet_that_was_shown_then(campaign, way):
    campaign.apply(WAYS[way][:2])
    shown = {}
    for command in WAYS[way][2:]:
        entry = campaign.record(
            command | ({"keep_all": True} if command.get("as_of") == "turn:1" else {})
        ).entry
        shown[entry] = story_of(campaign.sheet("Us"))
    with Campaign(campaign.path) as fresh:
        for reader in (campaign, fresh):
            assert {n: story_of(reader.sheet("Us", n, as_known=True)) for n in shown} == shown


def test_a_late_battle_as_known_has_its_aftermath(campaign, in_order):
    campaign.apply(WAYS["late"])
    assert campaign.sheet("Us", "battle:Cove", as_known=True).gold == in_order.sheet("Us", "battle:Cove").gold


def test_the_heading_names_the_late_entry_that_the_sheet_ends_with(campaign):
    campaign.apply(WAYS["late"])
    assert campaign.sheet("Us", "battle:Cove").when == "After the battle “Cove”, last played 13 March 2026"
    assert campaign.sheet("Us").when == "After entry 8, last played 20 March 2026"


def test_a_late_entry_is_no_correction_but_what_it_kept_is_told(campaign):
    campaign.apply([*FOUNDING, TURN, *REEF, do("adjust", warband="Us", gold=-500, reason="mast")])
    spree = do("adjust", warband="Us", gold=-campaign.sheet("Us", 2).gold, reason="rum")
    campaign.record(spree | {"as_of": 2, "keep_all": True})
    (author,) = campaign.audit().authors
    found = {each.kind.value: each for each in author.findings if each.entry == 7}
    assert found.keys() == {"late", "override", "back-dated"}
    assert (found["late"].day, found["late"].recorded.date()) == (date(2026, 3, 1), TODAY)
    assert "Kept as played, against a rule: #6." in found["late"].text
    assert "more than the purse held. Recorded anyway" in campaign.digest()
    assert "were corrected" not in campaign.digest()


def test_the_database_has_the_order_played_and_only_the_disputes_of_its_cut(campaign):
    campaign.apply([*FOUNDING, TURN, do("dispute", entry=2, claim="no"), *REEF, *late(COVE, "turn:1")])
    ranked = selected(campaign, "select id, late from entries order by position", "turn:1")
    assert ranked == [(1, 0), (2, 0), (7, 1), (8, 1), (9, 1), (3, 0)]
    assert selected(campaign, "select id from disputes", "turn:1") == []
    assert selected(campaign, "select id from disputes") == [(4,)]


def test_a_warband_hears_of_a_late_entry_that_changed_its_own(campaign):
    campaign.apply([*FOUNDING, found("Far", "french", man("Lisle")), TURN, *REEF])
    seen = campaign.checkpoint()
    campaign.record(do("adjust", warband="Far", gold=5, reason="x", as_of=3))
    assert campaign.news(seen, ["Us"]) == []
    void = [{"entry": number, "with": []} for number in (5, 6)]
    campaign.record(do("adjust", warband="Far", gold=5, reason="x", as_of=3, also=void))
    assert [entry.entry for entry in campaign.news(seen, ["Us"])] == [8]
