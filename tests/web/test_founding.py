import pytest

from commands.rules.warband.drafting import draft_warband
from ledger.model.vocabulary import Ability, Nation, Rank
from tests.support import do, man


def draft(phone, *officers, action="found", **more):
    fields = {f"{row}.{key}": value for row, each in enumerate(officers, 1) for key, value in each.items()}
    fields |= {"warband": "Gulls", "nation": "english", "gold": "300", "luck": "3"} | more
    return phone.open("/found").send(
        "found", fields, action=action, row=list(map(str, range(1, len(officers) + 1)))
    )


def test_showing_the_cost_records_nothing_and_matches_the_charge(empty_room):
    empty_room.campaign.record(do("remember", figures={"founding.price.novice": 25}))
    crew = (
        man("Hale", ability="surgeon"),
        man("Reed", ability="dodger"),
        man("Pike", "novice", ability="diligent"),
    )
    page = draft(empty_room.referee(), *crew, action="cost")
    assert [page.html.find(id=each).text for each in ("prices", "fees", "left")] == ["145", "45", "110"]
    assert "This is what would happen" in page.text
    assert empty_room.campaign.warbands() == []
    page.send("found", action="found")
    assert empty_room.campaign.sheet("Gulls").gold == 110


def test_remembered_figures_fill_the_next_draft(empty_room):
    draft(empty_room.referee(), man("Reed", "skilled"), xp="10")
    fields = empty_room.visitor().open("/found").fields("found")
    assert [fields.get(name) for name in ("gold", "luck", "xp", "remember")] == ["300", "3", "10", None]


def test_officers_come_and_go_without_losing_what_was_typed(empty_room):
    page = draft(empty_room.referee(), man("Hale"), man("Reed"), man("Pike"), action="add")
    fields = page.send("found", remove="2").fields("found")
    assert [fields[f"{row}.name"] for row in fields.getlist("row")] == ["Hale", "Pike", ""]


def test_only_legal_abilities_are_offered():
    crew = [(Rank.NOVICE, None), (Rank.NOVICE, Ability.SURGEON), (Rank.NOVICE, Ability.ZEALOT)]
    drafted = draft_warband({}, Nation.FRENCH, None, crew)
    captain, surgeon, third = (set(each.abilities) for each in drafted.officers)
    assert surgeon - third == {Ability.SURGEON}
    assert Ability.ARISTOCRAT in captain - third
    assert Ability.ZEALOT not in captain | third
    assert (drafted.fees, drafted.left) == (15, None)


def test_a_fifth_officer_is_offered_no_ability():
    wanted = [None, Ability.SURGEON, Ability.DODGER, Ability.DILIGENT, Ability.CARPENTER, Ability.TALENTED]
    drafted = draft_warband({}, Nation.DUTCH, 300, [(Rank.NOVICE, each) for each in wanted])
    assert (drafted.fees, drafted.officers[-1].abilities) == (150, ())


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "\"'&{{7*7}}"])
def test_hostile_names_stay_text(empty_room, name):
    page = draft(empty_room.player(), man(name), warband=name, action="cost")
    assert name in page.text
    assert not page.html.main.find("script")
    page.send("found", action="found")
    assert empty_room.campaign.sheet(name).captain == name


def test_a_visitor_may_not_found(room):
    assert draft(room.visitor(), man("Hale")).status == 403


def test_a_player_with_a_warband_is_offered_it_and_no_form_until_it_is_undone(empty_room):
    phone = empty_room.player()
    draft(phone, man("Hale"))
    page = phone.open("/found")
    assert not page.html.select("main form")
    assert page.html.main.find("a", string="Gulls")
    empty_room.campaign.record(do("undo", entry=1, reason="a slip"))
    assert draft(phone, man("Reed")).status == 200
    assert empty_room.campaign.sheet("Gulls").captain == "Reed"


def test_a_name_given_after_a_refusal_founds_and_binds_the_link_though_the_reply_is_lost(empty_room):
    page = draft(empty_room.player(), man("Hale"), warband="")
    assert page.html.select_one("[aria-invalid]")["name"] == "warband"
    sheet = page.send("found", warband="Terns", action="found")
    assert (sheet.status, sheet.html.select_one(".masthead a").text) == (200, "Terns")
    assert page.send("found", warband="Terns", action="found").status == 200
    assert len(empty_room.campaign.warbands()) == 1
    assert [each.warband for each in empty_room.keyring.links if not each.referee] == [empty_room.id("Terns")]


@pytest.mark.parametrize(
    ("second", "at"),
    [
        (man("Hale"), "2.name"),
        (man("Reed", secondary=""), "2.secondary"),
        (man("Reed", secondary="melee"), "2.secondary"),
        (man("Reed", ability="surgeon"), "2.ability"),
    ],
)
def test_a_refusal_names_the_officer_at_his_input(empty_room, second, at):
    page = draft(empty_room.player(), man("Hale", ability="surgeon"), second)
    assert page.html.select_one("[aria-invalid][name], [aria-invalid] input")["name"] == at
    assert second["name"] in page.html.select_one("#problem").text


@pytest.mark.parametrize(("gold", "remarks"), [("900", 1), ("250", 0)])
def test_the_receipt_and_the_audit_say_where_a_founding_differs_from_the_book(empty_room, gold, remarks):
    empty_room.campaign.record(do("remember", figures={"founding.gold": 250, "founding.luck": 3}))
    phone = empty_room.player()
    for page in (draft(phone, man("Hale"), gold=gold), phone.open("/audit")):
        assert page.text.count(f"{gold}, where the book has 250") == remarks


@pytest.mark.parametrize("field", ["gold", "nation", "1.rank", "1.ability"])
def test_a_bad_value_gets_a_message(empty_room, field):
    phone = empty_room.referee()
    assert draft(phone, man("Hale"), **{field: "many"}).status == 422
    assert phone.client.get(f"/found/cost?{field}=many&row=x").json["figures"]["prices"] == 20


def test_each_ability_says_what_it_does_before_it_is_chosen(empty_room):
    page = draft(empty_room.player(), man("Hale"), man("Reed"), action="cost", nation="dutch")
    told = {
        each["value"]: each.parent.text for each in page.html.select("[name='2.ability']:not([disabled])")
    }
    assert "Loot is 2d6 gold higher." in told["treasurer"]
    assert not {"zealot", "merchant"} & set(told)


def test_founding_leads_on_to_gear_ship_and_crew(empty_room):
    phone = empty_room.player()
    page = draft(phone, man("Hale"))
    for form, changes in (
        ("buy", {"other_item": "rope", "price": "1"}),
        ("ship", {"other_model": "sloop", "name": "Tern", "guns": "4", "price": "50", "rarity": "5+"}),
        ("sailors", {"change": "6", "price": "2"}),
    ):
        page = phone.open(page.send(form, changes).html.select_one("#onward a")["href"])
    sheet = empty_room.campaign.sheet("Gulls")
    assert (page.html.h1.text.strip(), len(sheet.hold), len(sheet.ships), sheet.sailors) == ("Gulls", 1, 1, 6)
