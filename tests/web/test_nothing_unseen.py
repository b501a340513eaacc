"""Nothing enters the book, and nobody dies, from a form that did not show what was at stake."""

import pytest

from exports.terminal.battles import briefing_as_text
from tests.keelbook.running import run
from tests.support import do, found, man, officer
from tests.web.phones import Room
from tests.web.test_advancing import last_step


@pytest.fixture
def club(campaign, tmp_path):
    crew = man("Pike", ability="surgeon"), man("Reed", ability="dodger"), man("Finn", ability="recruiter")
    campaign.apply(
        [
            found("Hounds", "french", man("Hale"), *crew),
            found("Lions", "dutch", man("Wit"), man("Kees")),
        ]
    )
    return Room(campaign, tmp_path)


def shop(club, phone=None, view="gear"):
    return (phone or club.player("Hounds")).open(f"/w/{club.id('Hounds')}/shop?view={view}")


@pytest.mark.parametrize(
    "terms",
    [
        {"price": "1", "rarity": "common", "remember": "on"},
        {"price": "19", "remember": "on"},
        {"rarity": "2+"},
    ],
)
def test_a_player_cannot_depart_from_the_supplement(club, terms):
    before = club.campaign.checkpoint()
    page = shop(club).send("buy", terms, item="Superior rapier")
    assert (page.status, club.campaign.checkpoint()) == (403, before)
    assert "Only the referee may depart from the supplement" in page.text


def test_the_referee_makes_the_house_rule_and_a_player_may_then_repeat_it(club):
    terms = {"item": "Superior rapier", "price": "1", "rarity": "common", "remember": "on"}
    shop(club, club.referee()).send("buy", terms)
    assert club.campaign.book().figures["items.superior-rapier.price"] == 1
    gold = club.campaign.sheet("Hounds").gold
    shop(club).send("buy", terms)
    assert club.campaign.sheet("Hounds").gold == gold - 1


def test_a_player_still_fills_a_blank_from_the_base_rulebook(club):
    shop(club).send("buy", other_item="spyglass", price="9", remember="on")
    assert club.campaign.book().figures == {"items.spyglass.price": 9}


def test_buying_minus_two_sailors_is_refused(club):
    club.campaign.record(do("sailors", warband="Hounds", change=5, price=1))
    page = shop(club, view="crew").send("sailors", sign="plus", change="-2")
    assert (page.status, club.campaign.sheet("Hounds").sailors) == (422, 5)
    page.send("sailors", sign="minus")
    assert club.campaign.sheet("Hounds").sailors == 3


def test_the_shop_tells_ordered_modifications_from_those_of_the_class(club):
    club.campaign.record(do("remember", figures=["modifications.nets.price=7", "modifications.oars.price=9"]))
    gold = club.campaign.sheet("Hounds").gold
    ship = {"name": "Swift", "model": "Brig", "guns": "4", "price": "50"}
    shop(club, view="ship").send("ship", ship, modifications="nets", built_in="oars")
    assert club.campaign.sheet("Hounds").gold == gold - 50 - 7


def owed_page(club, *commands, phone=None):
    club.campaign.apply(commands)
    (owed,) = club.campaign.owed()
    return (phone or club.player(owed.warband)).open("/owed"), f"answer-{owed.id}"


def hurt(name, **dice):
    battle = do("battle", name="Reef", warbands=["Hounds", "Lions"], out=[name])
    return [battle, *([do("injury", officer=name, dice=dice)] if dice else [])]


GALLOWS = [do("capture", officer="Reed", captor="Lions"), do("hang", officer="Reed")]
TABLE = do("remember", figures={"injury.4.outcome": "table", "injury.4.table.2.outcome": "death"})


@pytest.mark.parametrize(
    ("commands", "stake"),
    [
        (GALLOWS, "Reed is being hanged. Roll his Dodger's die: on 5+ he lives."),
        (hurt("Kees"), "Death on: 1."),
        ([do("remember", figures={"injury.3.outcome": "death"}), *hurt("Kees")], "Death on: 1, 3."),
        (hurt("Hale", injury=1), "result is 1, and 5+ raises it by one. Death on: 1, 2, 3, 4, or if you"),
        (hurt("Reed", injury=1, surgeon=2), "result 1 stands. Death on: 1, 2, 3, 4, or if you decline."),
        ([TABLE, *hurt("Kees", injury=4)], "Death on: 2."),
        ([GALLOWS[0], do("escape", officer="Reed")], "Otherwise he stays a captive."),
        (
            [do("buy", warband="Hounds", item="superior rapier")],
            "Rarity 5+. If it is on offer, it is bought at 20",
        ),
    ],
)
def test_a_question_says_what_is_at_stake(club, commands, stake):
    assert stake in owed_page(club, *commands)[0].text


def test_a_question_that_cannot_kill_does_not_speak_of_death(club):
    assert "Death" not in owed_page(club, *hurt("Hale", injury=2))[0].text


def test_a_player_is_not_offered_to_remember_a_row_of_the_clubs_own_table(club):
    page, form = owed_page(club, TABLE, *hurt("Kees", injury=4, further=5))
    assert "remember" not in page.fields(form)
    assert "remember" in club.referee().open("/owed").fields(form)
    page.send(form, answer="recovered")
    assert club.campaign.owed() == []
    assert "injury.4.table.5.outcome" not in club.campaign.book().figures


def test_after_a_reroll_the_face_is_shown_under_which_the_list_is_remembered(club):
    faces = {"rank": 1, "pattern": 1, "primary": 2, "secondary": 4}
    page, form = owed_page(
        club,
        do("candidate", warband="Hounds", dice=faces, rank="novice", primary="melee", secondary="speed"),
        do("reroll", warband="Hounds", candidate=1, die="pattern", dice={"recruiter": 3, "pattern": 3}),
    )
    assert "The die showed: 4." in page.text
    assert "For the whole club: The ship skill list, by face (4)." in page.text
    page.send(form, answer="gunner")
    assert club.campaign.book().figures == {"generator.ship.4": "gunner"}


def test_an_answer_remembers_only_its_own_figure(club):
    faces = {"rank": 1, "pattern": 1, "primary": 2, "secondary": 4}
    page, form = owed_page(club, do("candidate", warband="Hounds", dice=faces))
    page = page.send(form, answer="veteran", remember=[])
    page.send(f"answer-{club.campaign.owed()[0].id}", answer="melee")
    assert club.campaign.book().figures == {"generator.combat.2": "melee"}


def test_a_list_that_is_a_choice_is_not_offered_to_the_book(club):
    faces = {"rank": 1, "pattern": 1, "primary": 2, "secondary": 2}
    page, form = owed_page(
        club, do("candidate", warband="Hounds", dice=faces, rank="novice", primary="melee")
    )
    assert "remember" not in page.fields(form)


@pytest.mark.parametrize(("result", "listed"), [(2, ["Result 2: full recovery."]), (4, [])])
def test_the_house_rules_list_only_what_applies(club, result, listed):
    row = {"outcome": "lasting", "lasting": "Lost eye", "lowers": "shooting", "misses": 1}
    club.campaign.record(do("remember", figures={"injury": {str(result): row}}))
    assert "Lost eye" in club.visitor().open("/house-rules").text
    club.campaign.record(do("remember", figures={f"injury.{result}.outcome": "recovered"}))
    rules = club.visitor().open("/house-rules").html.select("#in-force .what > :first-child")
    assert [each.text for each in rules if "no house rules" not in each.text] == listed
    assert "does not count now" in club.visitor().open("/book?part=injury").text


def test_a_further_table_that_no_roll_leads_to_is_not_listed(club):
    club.campaign.apply([TABLE, do("remember", figures={"injury.4.outcome": "recovered"})])
    assert "no house rules" in club.visitor().open("/house-rules").text


def test_the_book_says_that_league_points_rescore_past_games(club):
    page = club.referee().open("/standings/settings")
    assert "for past games too" in page.text
    assert "later entries only" not in page.text
    receipt = club.campaign.record(do("remember", figures={"points.win": 3, "prices.gun": 5}))
    assert ["past games" in line for line in receipt.lines] == [True, False]


def test_revoking_a_link_asks_first(club):
    club.player("Hounds", "Ann")
    page = club.referee().open("/links").send("player-1", action="revoke")
    assert "Revoke the link of Ann?" in page.text
    assert club.keyring.named("Ann")
    page.send("player-1", action="revoke-now")
    assert not club.keyring.named("Ann")


def test_the_last_advance_is_in_sight_of_the_next_die(club):
    hale = club.campaign.sheet("Hounds").officers[0].id
    phone, address = club.player("Hounds"), f"/o/{hale}/advance"
    assert not phone.open(address).html.select("#last-advance")
    phone.open(address).send("advance", advance="1")
    page = phone.open(address).send("advance", advance="4")
    page = page.send("advance", last_step(page, answer="primary"))
    page.send("advance", last_step(page, named="Feint"))
    shown = phone.open(address).html.select("#last-advance a")
    assert [each["href"] for each in shown] == ["/entry/4", "/entry/5", "/entry/6"]


def test_a_retired_warband_is_briefed_as_retired(club):
    club.campaign.record(do("retire", warband="Lions"))
    briefing = club.campaign.briefing(["Lions"])
    assert (briefing.sides[0].retired, briefing.sides[0].fighting) == (True, ())
    assert briefing_as_text(briefing).endswith("It has retired, and plays no more games.")


@pytest.mark.parametrize(
    ("commands", "name", "answer"),
    [
        (GALLOWS, "Reed", {"die.1": "decline"}),
        (GALLOWS, "Reed", {"die.1": "4"}),
        (hurt("Kees"), "Kees", {"die.1": "1"}),
        (hurt("Hale"), "Hale", {"die.1": "1", "surgeon": "decline"}),
        (hurt("Hale", injury=1), "Hale", {"die.1": "3"}),
        (hurt("Reed", injury=1, surgeon=2), "Reed", {"die.1": "decline"}),
        ([TABLE, *hurt("Kees", injury=4)], "Kees", {"die.1": "2"}),
    ],
)
def test_a_fatal_answer_is_shown_before_it_is_recorded(club, commands, name, answer):
    page, form = owed_page(club, *commands)
    page = page.send(form, answer)
    assert "Not recorded yet" in page.text
    assert officer(club.campaign, name).status != "dead"
    page.send(form)
    assert officer(club.campaign, name).status == "dead"


def test_a_fatal_answer_among_several_holds_them_all_back(club):
    club.campaign.record(do("battle", name="Reef", warbands=["Hounds", "Lions"], out=["Wit", "Kees"]))
    wit, kees = (each.id for each in club.campaign.owed())
    form = f"answers-{club.id('Lions')}"
    page = club.player("Lions").open("/owed").send(form, {f"{wit}:die.1": "5", f"{kees}:die.1": "1"})
    assert "Kees dies of his wounds." in page.text
    assert [each.id for each in club.campaign.owed()] == [wit, kees]
    page.send(form)
    assert officer(club.campaign, "Kees").status == "dead"


def test_an_answer_that_saves_him_takes_one_send(club):
    page, form = owed_page(club, *GALLOWS)
    page.send(form, {"die.1": "5"})
    assert officer(club.campaign, "Reed").status == "fit"


@pytest.mark.parametrize(("typed", "status"), [(["x", "yes"], "dead"), (["x", "no", ""], "captive")])
def test_a_terminal_shows_a_fatal_answer_first(club, typed, status):
    club.campaign.apply(GALLOWS)
    done = run("answer", club.campaign.path, typed=typed)
    said = done.output
    assert done.exit_code == 0
    assert "Reed is being hanged" in said
    assert "This answer costs Reed his life." in said
    assert officer(club.campaign, "Reed").status == status


def test_a_terminal_names_the_fatal_faces_of_a_question_that_it_has_just_raised(club):
    line = "battle --name Reef --warbands Hounds --warbands Lions --out Kees"
    assert "Kees. Death on: 1. [1-6;" in run(line, club.campaign.path, typed=[""]).output


def test_a_scripts_receipt_tells_a_death_once(club):
    club.campaign.apply(GALLOWS)
    receipt = club.campaign.record(do("answer", question=club.campaign.owed()[0].id, decline=["dodger"]))
    assert "Reed is hanged." in receipt.lines
    assert "costs" not in " ".join(receipt.lines)
