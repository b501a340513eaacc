"""House nations, house abilities and bans."""

import json
import shutil

import pytest

from exports.as_json import to_json
from exports.terminal.book_toml import book_as_toml
from keelbook import Blocked, Campaign, InvalidInput, read_book, read_roster, render, speaking
from tests.support import do, figures, found, man, officer, refusal
from tools.freeze import FROZEN

TEXT = "Rerolls one die for the wind."
LOOKOUT = {"abilities.Lookout.text": TEXT}
PORTUGAL = {"nations.Portuguese.text": "Traders from Goa."}
FIVE = ["surgeon", "dodger", "carpenter", "diligent", "inspiration"]


def remember(*tables, **more):
    return do("remember", figures=list(tables), **more)


def gulls(ability="lookout", nation="english", **more):
    return found("Gulls", nation, man("Hale"), man("Finn", ability=ability), **more)


def hire(**more):
    return do("hire", warband="Gulls", **man("Kit"), **more)


def test_a_house_ability_is_typed_in_any_case_and_marked(campaign):
    receipt = campaign.apply([remember(LOOKOUT), gulls("LOOKOUT")])[-1]
    assert "Finn has the ability Lookout [house rule]." in receipt.lines
    with Campaign(campaign.path) as reopened:
        finn = figures(reopened.sheet("Gulls"))["officers"][1]
    assert (finn["ability"], finn["house_ability"]) == ("Lookout", TEXT)


@pytest.mark.parametrize("form", ["text", "md", "html", "csv"])
def test_every_sheet_reminds_of_it(campaign, form):
    campaign.apply([remember(LOOKOUT), gulls()])
    sheet = render(campaign.sheet("Gulls"), form)
    text = sheet.decode() if isinstance(sheet, bytes) else sheet
    assert TEXT.rstrip(".") in text and "house rule" in text


def test_a_mistyped_name_is_refused_at_its_field_with_the_clubs_names(campaign):
    campaign.record(remember(LOOKOUT))
    error = refusal(campaign, gulls("lokout"))
    assert isinstance(error, InvalidInput) and error.path[:3] == ("officers", 1, "ability")
    assert "Did you mean “Lookout”?" in str(error)


@pytest.mark.parametrize(
    "key",
    ["abilities.Surgeon", "abilities.СУДОВОЙ врач", "abilities.surgeons", "nations.Англия", "nations.dutch"],
)
def test_a_name_of_the_supplement_cannot_be_taken(campaign, key):
    assert "the supplement's" in str(refusal(campaign, remember({f"{key}.text": "Mine."})))


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"abilities.Lookout.off": "wounded"}, "give its text too"),
        ({"abilities.Surgon.banned": True}, "Did you mean “Surgeon”?"),
        (LOOKOUT | {"abilities.lookout.text": "Again."}, "given twice"),
        (LOOKOUT | {"abilities.Lookout.nations": ["Danes"]}, "“Danes” is not one of"),
        (LOOKOUT | {"abilities.Lookout.off": "dead"}, "“dead” is not one of"),
        (LOOKOUT | {"abilities.Lookout.off": []}, "empty list"),
        (PORTUGAL | {"nations.Portuguese.abilities": "surgeon"}, "open to every nation"),
        ({"abilities.Cook, first class.text": "Cooks."}, "no comma"),
        ({"abilities.o:1.1.text": "Cooks."}, "looks like an id"),
        ({"abilities.Cook.text": "x" * 501}, "500 characters"),
    ],
)
def test_a_bad_figure_is_refused(campaign, table, said):
    assert said in str(refusal(campaign, remember(table)))


@pytest.mark.parametrize("name", ["St. Elmo's Eye", '<b>"Eye"</b>', "=1+{x}", "Чёрная метка", "#a *b* [c]"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_odd_name_travels_in_the_book_and_the_roster(campaign, tmp_path, name, language):
    terms = {"abilities": {name: {"text": TEXT, "nations": [name]}}, "nations": {name: {"text": "Odd."}}}
    campaign.apply([remember(terms), gulls(name.upper(), name.lower())])
    with speaking(language), Campaign.create(tmp_path / "other.keelbook") as other:
        roster = render(campaign.sheet("Gulls"), "csv")
        with pytest.raises(InvalidInput):
            other.import_roster(roster, "csv")
        other.record(remember(read_book(book_as_toml(campaign.book()))))
        other.import_roster(roster, "csv")
        assert other.book().figures == campaign.book().figures
        assert (other.sheet("Gulls").nation, officer(other, "Finn").ability) == (name, name)
        assert "<b>" not in render(other.sheet("Gulls"), "html")


def test_a_name_keeps_its_first_spelling(campaign):
    campaign.apply([remember(LOOKOUT), gulls(), remember("abilities.LOOKOUT.text=New words.")])
    assert campaign.book().figures == {"abilities.Lookout.text": "New words."}
    assert [officer(campaign, "Finn", at).house_ability for at in (2, 3)] == [TEXT, "New words."]


def test_who_may_take_it_is_the_books_to_say(campaign):
    campaign.record(remember(LOOKOUT, PORTUGAL, "abilities.lookout.nations=portuguese, Франция"))
    assert refusal(campaign, gulls()).rule == "R32"
    campaign.record(remember("abilities.lookout.captain=yes"))
    assert refusal(campaign, gulls(nation="french")).rule == "R33"
    twice = found("Gulls", "Portuguese", man("Hale", ability="Lookout"), man("Finn", ability="lookout"))
    campaign.record(do("remember", forget="abilities.lookout.captain"))
    assert refusal(campaign, twice).rule == "R31"


def test_a_house_nation_has_the_common_abilities_and_those_that_it_is_lent(campaign):
    campaign.record(remember(PORTUGAL, "nations.portuguese.abilities=Merchant"))
    assert refusal(campaign, gulls("zealot", "portuguese")).rule == "R32"
    campaign.record(
        found("Gulls", "portuguese", man("Hale", ability="merchant"), man("Finn", ability="dodger"))
    )
    sheet = figures(campaign.sheet("Gulls"))
    assert (sheet["nation"], sheet["house_nation"]) == ("Portuguese", True)


def test_a_joiner_is_offered_it_and_rolls_for_it_but_not_for_a_banned_one(campaign):
    campaign.apply([remember(LOOKOUT, "abilities.Пиротехник.banned=да"), gulls("talented")])
    question = next(q for q in campaign.record(hire(dice={"joining": 6})).owed if q.need == "options")
    assert "Lookout" in question.options and "pyrotechnician" not in question.options
    assert (
        refusal(campaign, do("answer", question=question.id, options=[*FIVE, "pyrotechnician"])).rule
        == "banned"
    )
    assert (
        refusal(campaign, do("answer", question=question.id, options=[*FIVE, "lokout"])).path[0] == "options"
    )
    (question,) = campaign.record(do("answer", question=question.id, options=[*FIVE, "lookout"])).owed
    campaign.record(do("answer", question=question.id, dice={"ability": 6}))
    assert officer(campaign, "Kit").house_ability == TEXT


def test_an_ability_banned_while_its_die_is_owed_leaves_a_blank_number(campaign):
    campaign.apply([remember(LOOKOUT), gulls("talented")])
    (question,) = campaign.record(hire(dice={"joining": 6}, options=[*FIVE, "lookout"])).owed
    campaign.record(remember("abilities.surgeon.banned=yes"))
    (again,) = campaign.record(do("answer", question=question.id, dice={"ability": 1})).owed
    assert officer(campaign, "Kit").ability is None
    campaign.record(do("answer", question=again.id, dice={"ability": 2}))
    assert officer(campaign, "Kit").ability == "dodger"


def test_a_ban_leaves_holders_and_old_entries_alone_and_gives_way_to_an_override(campaign):
    campaign.apply([gulls("surgeon"), remember("abilities.surgeon.banned=yes")])
    larks = found("Larks", "dutch", man("Piet", ability="surgeon"))
    assert refusal(campaign, larks).rule == "banned"
    campaign.record(larks | {"override": "agreed before the ban"})
    campaign.record(do("correct", entry=1, with_=[gulls("surgeon", gold=900)], reason="misread"))
    assert [officer(campaign, name).ability for name in ("Finn", "Piet")] == ["surgeon", "surgeon"]


def test_holders_keep_what_is_struck_out(campaign):
    campaign.apply(
        [remember(LOOKOUT, PORTUGAL, "abilities.lookout.nations=Portuguese"), gulls(nation="portuguese")]
    )
    assert "is kept for" in str(refusal(campaign, do("remember", forget="nations.portuguese.text")))
    campaign.record(do("remember", forget=["nations.portuguese.text", "abilities.lookout.text"]))
    assert campaign.book().figures == {}
    assert officer(campaign, "Finn", 2).house_ability == TEXT
    assert officer(campaign, "Finn").house_ability == "It is no longer in the club's book."
    assert refusal(campaign, found("Larks", "portuguese", man("Piet"))).rule == "nation"
    assert refusal(campaign, found("Larks", "dutch", man("Piet", ability="lookout"))).rule == "ability"


def test_voiding_the_entry_that_added_it_is_blocked_by_its_holder(campaign):
    campaign.apply([remember(LOOKOUT), gulls()])
    assert isinstance(refusal(campaign, do("correct", entry=1, with_=[], reason="never agreed")), Blocked)
    campaign.record(
        do("correct", entry=1, with_=[remember({"abilities.LookOut.text": "Sees."})], reason="typo")
    )
    assert (officer(campaign, "Finn").ability, officer(campaign, "Finn").house_ability) == (
        "LookOut",
        "Sees.",
    )


BEFALLS = {
    "wounded": [do("injury", officer="Finn", dice={"injury": 2}, misses=1)],
    "captive": [
        do("capture", officer="Finn", captor="Larks"),
        do("injury", officer="Finn", dice={"injury": 6}, outcome="recovered"),
    ],
    "absent": [
        do("injury", officer="Finn", dice={"injury": 6}, outcome="recovered"),
        do("absent", officer="Finn", games=1, reason="ashore"),
    ],
}


@pytest.mark.parametrize("off", BEFALLS)
@pytest.mark.parametrize("state", BEFALLS)
def test_it_is_off_just_when_the_book_says(campaign, off, state):
    campaign.apply(
        [remember(LOOKOUT, f"abilities.lookout.off={off}"), gulls(), found("Larks", "dutch", man("Piet"))]
    )
    campaign.apply(
        [
            do("battle", name="Reef", warbands=["Gulls", "Larks"], winner="Larks", out=["Finn"]),
            *BEFALLS[state],
        ]
    )
    side = campaign.briefing(["Gulls", "Larks"]).sides[0]
    assert bool(officer(campaign, "Finn").ability_off) == (off == state)
    assert [line.reminder for line in (side.off if off == state else side.active)] == [TEXT]


@pytest.mark.parametrize("path", sorted(FROZEN.glob("format-*.keelbook")), ids=lambda path: path.stem)
def test_a_frozen_campaign_is_still_corrected_from_its_first_entry(tmp_path, path):
    with Campaign(shutil.copy(path, tmp_path)) as campaign:
        bans = {f"abilities.{each}.banned": True for each in campaign.abilities()}
        campaign.record(remember(bans, {"abilities.Cabin Boy.text": TEXT, "nations.Danes.text": "Cold."}))
        first = [remember({"items.unheard-of.price": 1})]
        preview = campaign.record(
            do("correct", entry=1, insert="before", with_=first, reason="again")
        ).preview
        assert preview.changes == ()
        assert [each.entry for each in preview.changed if each.entry > 1] == []


def test_the_rules_mark_them(campaign):
    campaign.record(remember(LOOKOUT, PORTUGAL, "abilities.surgeon.banned=yes"))
    rules = json.loads(to_json(campaign.rules()))
    assert {each["id"] for each in rules["house_rules"]} == campaign.book().figures.keys()
    abilities = {each["id"]: each for each in rules["abilities"]}
    assert (abilities["Lookout"]["house_rule"], abilities["Lookout"]["text"]) == (True, TEXT)
    assert [key for key, each in abilities.items() if each["banned"]] == ["surgeon"]


def test_an_open_choice_follows_the_book(campaign):
    campaign.apply([gulls("dodger"), hire(dice={"joining": 6})])
    campaign.record(remember(LOOKOUT, "abilities.surgeon.banned=yes"))
    (question,) = campaign.owed()
    assert "Lookout" in question.options and "surgeon" not in question.options


def test_a_marked_roster_is_read_without_its_campaign(campaign):
    campaign.apply([remember(LOOKOUT, PORTUGAL), gulls(nation="portuguese")])
    campaign.record(read_roster(render(campaign.sheet("Gulls"), "csv"), "csv", {"warband": "Terns"}))
    assert campaign.sheet("Terns").officers[1].house_ability == TEXT


@pytest.mark.parametrize("forget", [[], ["abilities.lookout.text", "nations.portuguese.text"]])
def test_holders_keep_them_into_the_next_season(campaign, tmp_path, forget):
    campaign.apply([remember(LOOKOUT, PORTUGAL), gulls(nation="portuguese")])
    campaign.record(remember("abilities.dodger.banned=yes", forget=forget))
    campaign.next_season(tmp_path / "next.keelbook")
    with Campaign(tmp_path / "next.keelbook") as later:
        assert later.book().figures == campaign.book().figures
        assert (later.sheet("Gulls").nation, officer(later, "Finn").ability) == ("Portuguese", "Lookout")
