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
    assert [each.text for each in page.html.select("#cost dd")] == ["145", "45", "110"]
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


def test_neither_a_visitor_nor_a_player_with_a_warband_may_found(room):
    assert [draft(each, man("Hale")).status for each in (room.visitor(), room.player("Sea Hounds"))] == [
        403,
        403,
    ]
    assert "Gulls" not in room.campaign.warbands()


@pytest.mark.parametrize("field", ["gold", "nation", "1.rank", "1.ability"])
def test_a_bad_value_gets_a_message(empty_room, field):
    phone = empty_room.referee()
    assert draft(phone, man("Hale"), **{field: "many"}).status == 422
    assert phone.client.get(f"/found/cost?{field}=many&row=x").json["figures"]["prices"] == 20
