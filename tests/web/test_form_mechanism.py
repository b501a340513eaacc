"""Where a refusal shows, what lapses, and what is offered to whom."""

from io import BytesIO

import pytest
from flask import render_template_string

from keelbook.typed import command_summaries
from keelbook.web.forms import filled, number, posted, submit, text
from keelbook.web.forms.offers import why_not
from tests.support import do, found, man

STALL = """{% import "fields.html" as f %}{% call f.form("stall") %}
{{ f.text("item", "Item") }}{{ f.number("price", "Price", meant=["item"]) }}{{ f.button("Buy") }}
{% endcall %}"""


@pytest.fixture
def gulls(empty_room):
    """With a page of its own at /stall, which asks first."""
    empty_room.campaign.apply(
        [
            found("Gulls", "dutch", man("Hale"), man("Reed", "novice"), gold=500),
            found("Larks", "english", man("Joost")),
        ]
    )

    @empty_room.app.route("/stall", methods=["GET", "POST"])
    def stall():
        command = filled(do="buy", warband="Gulls", item=text("item"), price=number("price"))
        return (posted() and submit([command], ask_first=True)) or render_template_string(STALL)

    return empty_room


def marked(page):
    return [each["name"] for each in page.html.select("[aria-invalid]")]


def buttons(page):
    return [each.get_text() for each in page.html.select("main form button")]


def entries(room):
    return len(room.campaign.log())


def test_a_form_that_asks_first_records_only_what_it_previewed(gulls):
    asked = gulls.referee().open("/stall").send("stall", item="Rope", price="25")
    changed = asked.send("stall", price="40")
    assert ("40" in changed.html.select_one("[data-preview]").text, entries(gulls)) == (True, 2)
    changed.send("stall")
    assert gulls.campaign.log()[-1].commands[0]["price"] == 40


def test_a_price_lapses_with_its_item_and_is_asked_for_at_its_input(gulls):
    page = gulls.referee().open("/stall").send("stall", item="Rope", price="25").send("stall", item="Map")
    assert (marked(page), page.fields("stall")["price"], entries(gulls)) == (["price"], "", 2)


@pytest.mark.parametrize(("warband", "recorded"), [("Gulls", False), ("Larks", True)])
def test_a_preview_lapses_if_the_campaign_changes_its_figures(gulls, warband, recorded):
    asked = gulls.referee().open("/stall").send("stall", item="Rope", price="25")
    gulls.campaign.record(do("loot", warband=warband, gold=11))
    page = asked.send("stall")
    assert entries(gulls) == 3 + recorded
    if not recorded:
        page.send("stall")
        assert entries(gulls) == 4


def test_a_reason_to_override_stays_in_sight_and_lapses_with_its_command(gulls):
    page = gulls.referee().open("/do/adjust").send("command", warband="Gulls", gold="-900", reason="rum")
    gulls.campaign.record(do("loot", warband="Gulls", gold=1))
    page = page.send("command", {"extra.1.override": "on credit"})
    assert page.html.select_one("[name='extra.1.override']:not([type=hidden])")["value"] == "on credit"
    assert (page.send("command", gold="-9000").status, entries(gulls)) == (422, 3)


def test_an_empty_plain_form_has_its_input_marked_and_one_button(gulls):
    page = gulls.referee().open("/do/loot").send("command")
    assert (marked(page), buttons(page), "(warband)" in page.text) == (["warband"], ["Record"], False)


def test_a_mistake_deep_in_a_correction_is_shown_at_its_input_with_the_officer(gulls):
    name = "with.0.officers.1.rank.0"
    page = gulls.referee().open("/entry/1/correct").send("correct", {name: ""}, reason="x", action="preview")
    notice = page.html.find(id="problem")
    assert (marked(page), "Reed" in notice.text, "with[" in page.text) == ([name], True, False)
    assert all(each.has_attr("open") for each in notice.find_parents("details"))


def test_a_corrections_figures_and_save_go_when_an_input_changes(gulls):
    page = gulls.referee().open("/entry/1/correct")
    page = page.send("correct", {"with.0.gold.0": "777"}, reason="x", action="preview")
    for each in page.html.select("[data-preview]"):
        each.extract()
    assert (buttons(page), "previewed" in page.fields("correct")) == (["Preview"], False)


def test_a_reading_without_a_reason_is_adopted_at_the_second_press(gulls):
    page = gulls.referee().open("/rulings/spending-luck/doubled").send("ruling", action="save")
    assert (marked(page), buttons(page).count("Adopt this reading"), entries(gulls)) == (["reason"], 1, 2)
    page.send("ruling", reason="agreed", action="save")
    assert entries(gulls) == 3


def test_a_player_is_told_why_he_gets_no_form(gulls):
    gulls.campaign.apply([do("loot", warband="Gulls", gold=1, by="Ann"), do("undo", by="Ann")])
    phone = gulls.player("Gulls", "Ann")
    for path in ("/turn", "/entry/4/undo", "/do/ruling", "/do/found", "/import"):
        page = phone.open(path)
        assert (buttons(page), "referee" in page.text) == ([], True), path
    assert not phone.open("/entry/4").html.select("a[href*=undo]")


def test_every_command_tells_a_newcomer_whether_it_is_his(gulls):
    with (phone := gulls.player()).client:
        phone.client.get("/turn")
        assert {verb for verb in command_summaries() if not why_not(verb)} == {
            "found",
            "opening",
            "dispute",
            "undo",
        }


def test_a_newcomer_founds_by_the_plain_form_though_he_forgot_the_name(gulls):
    captain = man("Luc", captain=True)
    row = {
        f"each.officers.0.{key}.0": each[0] if isinstance(each, list) else str(each)
        for key, each in captain.items()
    }
    phone = gulls.player()
    page = phone.open("/do/found").send("command", row, nation="french", gold="300", luck="1")
    assert marked(page) == ["warband"]
    page.send("command", warband="Terns")
    assert [each.name for each in gulls.campaign.sheet("Terns").officers] == ["Luc"]
    assert "already have a warband" in phone.open("/do/found").text


def test_an_import_records_no_gold_that_was_typed_after_its_preview(gulls):
    roster = b"Name,Rank,Primary list,Secondary list\nLuc,veteran,melee,pistols\n"
    given = {"warband": "Terns", "nation": "french", "gold": "5", "luck": "1"}
    page = gulls.referee().open("/import")
    assert not page.html.select("[accept]")
    page = page.send("import", given, file=(BytesIO(roster), "r.csv"), action="preview")
    page = page.send("import", gold="500", action="save")
    assert entries(gulls) == 2
    page.send("import", action="save")
    assert gulls.campaign.sheet("Terns").gold == 500
