from tests.commands.scenes import fight, injury, muster
from tests.web.test_refereeing import previewed


def test_a_die_corrected_on_the_page_writes_no_row_that_nobody_looked_up(empty_room):
    campaign = empty_room.campaign
    muster(campaign)
    campaign.apply([fight("Thug"), injury("Thug", 3, outcome="wounded", misses=2, remember=True)])
    page = previewed(empty_room, "/entry/4/correct", {"with.0.dice.injury.0": "6"})
    assert "not written in the book" in page.text and "Changes to the club" not in page.text
    page = page.send("correct", {"looked_up": "on"}, action="preview")
    assert "Changes to the club" in page.text
    page.send("correct", action="save")
    assert {"injury.3.misses", "injury.6.misses"} <= campaign.book().figures.keys()


def test_a_figure_of_the_book_is_corrected_in_a_box_of_its_own(empty_room):
    campaign = empty_room.campaign
    figures = {"founding.gold": 300, "xp.thresholds": [6, 11], "injury.3.outcome": "recovered"}
    campaign.record({"do": "remember", "figures": figures | {"loot.before_injuries": True}})
    page = empty_room.referee().open("/entry/1/correct")
    boxes = {shown: name for name, shown in page.fields("correct").items()}
    changes = {boxes["6, 11"]: "6, 12, 20", boxes["yes"]: "no"}
    page.send("correct", changes, reason="misread", action="preview").send("correct", action="save")
    assert campaign.book().figures == figures | {"xp.thresholds": [6, 12, 20], "loot.before_injuries": False}
