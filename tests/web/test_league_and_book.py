"""The League tab, and how the book's figures are spread over its pages. Every figure is made up."""

import re

from projections.book.keys import SECTIONS
from projections.book.view import key_in_words
from tests.projections.league.club import FIVE, PUBLISH, fight
from tests.support import do

RUSSIAN = {"Accept-Language": "ru"}


def chapters(phone, **more):
    listing = [phone.open(path, **more) for path in ("/book", "/house-rules", "/standings/settings")]
    links = [a["href"] for page in listing for a in page.html.select('main a[href*="part="]')]
    return listing + [phone.open(path, **more) for path in links]


def test_each_of_four_tallies_stands_beside_its_own_name(empty_room):
    names = {"kills": 7, "ports": 1, "prizes": 12, "duels": 4}
    kept = {name: {"of": "warband", "column": True} for name in names}
    empty_room.campaign.apply([*FIVE, do("remember", figures={"tallies": kept})])
    empty_room.campaign.apply(
        [do("tally", name=name, warband="Larks", change=n) for name, n in names.items()]
    )
    page = empty_room.visitor().open("/standings")
    (row,) = (each for each in page.html.select("#tallies a") if "Larks" in each.text)
    assert {tag.text for tag in row.select(".tag")} == {"Kills 7", "Ports 1", "Prizes 12", "Duels 4"}


def test_the_turns_games_are_listed_with_or_without_pairings(empty_room):
    empty_room.campaign.apply([*FIVE, fight("Cove", "Gulls", "Larks")])

    def games():
        return empty_room.visitor().open("/standings").html.select_one("#games").text

    assert ("Gulls – Larks" in games(), "Otters" in games()) == (True, False)
    empty_room.campaign.record(PUBLISH)
    assert re.search(r"Otters – Terns\s+Not played yet", games())


def test_a_new_club_gives_its_first_figures_in_one_form(empty_room):
    page = empty_room.referee().open("/book")
    names = [each["name"] for each in page.html.select("#start .field input")]
    page.send("start", dict(zip(names, ("310", "3", "7", "4, 9"), strict=True)))
    assert empty_room.campaign.book().figures == {
        "founding.gold": 310,
        "founding.luck": 3,
        "xp.skilled": 7,
        "xp.thresholds": [4, 9],
    }


def test_every_section_of_the_book_has_a_form_on_some_page(empty_room):
    forms = {form["id"] for page in chapters(empty_room.referee()) for form in page.html.select("form[id]")}
    assert set(SECTIONS) - forms == {"xp", "passages"}  # In the first form, and on each rule's page.
    assert empty_room.referee().open("/book?part=rum").status == 404


def test_the_russian_book_log_and_house_rules_show_no_id(empty_room):
    figures = {
        "modifications.reinforced-armament.price": 31,
        "modifications.roomy-hold.rarity": "common",
        "items.rapier.rarity": "common",
        "items.superior-rapier.price": 24,
        "injury.1.outcome": "recovered",
    }
    empty_room.campaign.record(do("remember", figures=figures))
    for phone in empty_room.referee(), empty_room.visitor():
        pages = chapters(phone, headers=RUSSIAN)
        pages += [phone.open(path, headers=RUSSIAN) for path in ("/log", "/entry/1")]
        assert not re.findall("reinforced|roomy|rapier|common|recovered", " ".join(p.text for p in pages))
    assert key_in_words("modifications.roomy-hold.price") == "What the modification costs (Roomy hold)"


def test_a_house_rule_is_told_as_a_player_would(campaign):
    told = campaign.record(
        do("remember", figures={"hire.price.veteran": 75, "abilities.zealot.banned": True})
    )
    assert set(told.lines) == {"House rule: a Veteran costs 75, not 60.", "House rule: Zealot is banned."}


def test_the_house_injury_table_lists_its_rows_before_one_is_chosen(empty_room):
    page = empty_room.referee().open("/house-rules/injury")
    assert (len(page.html.select("#results a")), "Result 2 serious wound" in page.text) == (6, True)


def test_half_points_and_a_penalty_are_corrected_on_the_page(empty_room):
    campaign = empty_room.campaign
    docked = do("points", warband="Gulls", change=-0.5, reason="late")
    campaign.apply([*FIVE, do("remember", figures={"points.draw": 0.5}), docked])
    for entry, was, typed in ((6, "0.5", "1½"), (7, "-0.5", "−2,5")):
        page = empty_room.referee().open(f"/entry/{entry}/correct")
        (box,) = (name for name, shown in page.fields("correct").items() if shown == was)
        page.send("correct", {box: typed}, reason="misread", action="preview").send("correct", action="save")
    assert (campaign.book().figures, campaign.standings()[-1].points) == ({"points.draw": 1.5}, -2.5)
