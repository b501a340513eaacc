"""What a merge puts to the referee. His decisions travel, so merging back asks nothing."""

import pytest

from keelbook import InvalidInput, MergeInQuestion
from tests.commands.merging.support import asked, correct, game, gold, merge_both_ways
from tests.commands.scenes import hire, injury
from tests.support import do, found, man, officer


def gained(campaign, warband="Us"):
    return campaign.sheet(warband).gold - campaign.sheet(warband, 3).gold


def games(campaign):
    return sorted(
        each.commands[0]["name"] for each in campaign.log() if each.do == "battle" and not each.void
    )


@pytest.mark.parametrize(
    "choice, names, won",
    [("ours", ["Cove"], 30), ("theirs", ["The cove"], 35), ("both", ["Cove", "The cove"], 65)],
)
def test_a_game_typed_in_both_copies_is_a_likely_double(club, home, choice, names, won):
    for copy, name, loot in (club, "Cove", 30), (home, "The cove", 35):
        copy.apply([game(name, 13, "Us", "Them", out=["Thug"]), injury("Thug", 6, outcome="recovered")])
        copy.record(do("loot", warband="Us", gold=loot))
    club.record(do("loot", warband="Them", gold=7, battle="Cove"))
    before = club.checkpoint()
    with pytest.raises(MergeInQuestion) as caught:
        club.merge(home.path)
    (question,) = caught.value.merge.questions
    assert club.checkpoint() == before and len(question.ours) == len(question.theirs) == 3
    merge_both_ways(club, home, decide={question.id: choice})
    assert (games(club), gained(club), gained(club, "Them")) == (names, won, 7)


def test_the_aftermath_of_a_dropped_double_answers_the_game_that_stays(club, home):
    club.record(game("Cove", 13, "Us", "Them", out=["Thug"]))
    home.record(game("The cove", 13, "Us", "Them", out=["Thug"]))
    home.record(do("answer", question=home.owed()[0].id, dice={"injury": 3}, outcome="wounded", misses=1))
    merge_both_ways(club, home, prefer="ours")
    assert officer(club, "Thug").status == "wounded" and not club.owed()


def test_of_two_games_with_one_name_the_later_is_renamed(club, home):
    club.apply([game("Cove", 20, "Us", "Them"), do("loot", warband="Us", gold=5, battle="Cove")])
    home.record(game("Cove", 13, "Us", "Dutch"))
    assert "Cove (2)" in merge_both_ways(club, home).notes[0]
    assert games(home) == ["Cove", "Cove (2)"] and club.log()[4].battle == "Cove (2)"


@pytest.mark.parametrize("choice, won", [("ours", 11), ("theirs", 0)])
def test_an_entry_changed_differently_in_both_is_a_conflict(club, copy_of, choice, won):
    club.record(gold(10))
    home = copy_of(club, "home")
    club.record(correct(4, gold(11)))
    home.record(do("undo"))
    assert asked(club, home) == ["entry-4"]
    merge_both_ways(club, home, decide={"entry-4": choice}, by="Ref")
    assert gained(home) == won
    assert [each.by for each in home.log() if "Reason: changed in both copies" in each.lines] == ["Ref"]


def test_the_same_correction_in_both_is_none(club, copy_of):
    club.record(gold(10))
    home = copy_of(club, "home")
    for copy in club, home:
        copy.record(correct(4, gold(11), by=copy.path.stem))
    merge_both_ways(club, home)
    assert gained(club) == 11


@pytest.mark.parametrize("choice, in_first_turn", [("ours", 10), ("theirs", 0)])
def test_an_entry_moved_differently_in_both_is_a_conflict(club, copy_of, choice, in_first_turn):
    club.apply([do("turn"), do("turn"), gold(10)])
    home = copy_of(club, "home")
    for copy, turn in (club, 1), (home, 2):
        copy.record(do("move", entry=6, as_of=f"turn:{turn}", reason="earlier"))
    merge_both_ways(club, home, decide={"place-6": choice})
    for copy in club, home:
        assert copy.sheet("Us", "turn:1").gold - copy.sheet("Us", 3).gold == in_first_turn


@pytest.mark.parametrize("choice, start", [("ours", 500), ("theirs", 600)])
def test_a_warband_founded_in_both_is_one_and_has_what_both_gave_it(club, home, choice, start):
    for copy, purse, change in (club, 500, 1), (home, 600, 10):
        copy.apply([found("New", "french", man("Luc"), gold=purse), gold(change, "New")])
    costs = 501 - club.sheet("New").gold
    merge_both_ways(club, home, decide={"warband-4": choice})
    assert club.sheet("New").gold == start - costs + 11


@pytest.mark.parametrize("choice, status", [("ours", "fit"), ("theirs", "wounded")])
def test_a_question_answered_in_both_takes_one_answer(club, copy_of, choice, status):
    club.record(game("Cove", 13, "Us", "Them", out=["Thug"]))
    home = copy_of(club, "home")
    club.record(injury("Thug", 6, outcome="recovered"))
    home.record(injury("Thug", 3, outcome="wounded", misses=1))
    merge_both_ways(club, home, decide={"answer-5": choice})
    assert officer(club, "Thug").status == status


def test_one_command_sent_to_both_copies_counts_once(club, home):
    for copy, change in (club, 1), (home, 2):
        copy.apply([gold(10, key="same"), gold(change, key="clash")])
    assert asked(club, home) == ["key-5"]
    merge_both_ways(club, home, prefer="both")
    assert gained(club) == 13


@pytest.mark.parametrize(
    "choice, reading, purse", [("ours", "not-captive", 300), ("theirs", "fit-only", 400)]
)
def test_a_ruling_or_a_figure_set_differently_is_asked(club, home, choice, reading, purse):
    for copy, read, figures in (
        (club, "not-captive", ["founding.gold=300", "founding.luck=2"]),
        (home, "fit-only", ["founding.gold=400"]),
    ):
        copy.apply([do("ruling", id="heir", reading=read, reason="agreed"), do("remember", figures=figures)])
    assert asked(club, home) == ["ruling-heir", "figure-founding.gold"]
    merge_both_ways(club, home, prefer=choice)
    for copy in club, home:
        with copy._connection.history() as history:
            held = history.now().campaign
        assert (held.readings["heir"], held.book) == (reading, {"founding.gold": purse, "founding.luck": 2})


@pytest.mark.parametrize("choice, text", [("ours", "Sees far."), ("theirs", "Hears well.")])
def test_a_house_ability_added_in_both_copies_is_one_whatever_its_case(club, home, choice, text):
    for copy, name, said in ((club, "Lookout", "Sees far."), (home, "LOOKOUT", "Hears well.")):
        copy.record(do("remember", figures={f"abilities.{name}.text": said}))
    home.record(found("Terns", "dutch", man("Joost", ability="lookout")))
    assert asked(club, home) == ["figure-abilities.lookout.text"]
    merge_both_ways(club, home, prefer=choice)
    for copy in club, home:
        assert (officer(copy, "Joost").house_ability, len(copy.book().figures)) == (text, 1)


@pytest.mark.parametrize("merges", ["club", "home"])
def test_a_house_ability_serves_those_who_took_it_before_the_chosen_text_was_typed(club, home, merges):
    home.record(do("remember", figures={"abilities.Lookout.text": "Hears well."}, date="2026-03-05"))
    home.record(found("Terns", "dutch", man("Joost", ability="lookout"), date="2026-03-05"))
    club.record(do("remember", figures={"abilities.Lookout.text": "Sees far."}, date="2026-03-06"))
    if merges == "club":
        merge_both_ways(club, home, prefer="ours")
    else:
        merge_both_ways(home, club, prefer="theirs")
    assert officer(club, "Joost").house_ability == "Sees far."


@pytest.mark.parametrize(
    "answers", [{"prefer": "keep"}, {"decide": {"blocked-5": "keep"}}, {"prefer": "void"}]
)
def test_gold_spent_in_both_copies_blocks_the_later_purchase(club, home, answers):
    purse = club.sheet("Us").gold
    for copy, name, day in (club, "Finn", "2026-03-05"), (home, "Sean", "2026-03-06"):
        copy.record(hire(name, price=purse, date=day, dice={"joining": 1}))
    (question,) = club.merge(home.path, dry_run=True).questions
    assert (question.id, question.choices) == ("blocked-5", ("keep", "void")) and "Sean" in question.theirs[0]
    merge_both_ways(club, home, **answers)
    kept = answers != {"prefer": "void"}
    assert (club.sheet("Us").gold, club.log()[4].irregular) == (-purse if kept else 0, kept)


def test_an_entry_about_a_man_whom_the_other_copy_struck_out_can_only_be_void(club, copy_of):
    club.record(hire(dice={"joining": 1}))
    home = copy_of(club, "home")
    club.record(do("undo"))
    home.record(do("xp", officer="Finn", gain=1))
    assert asked(club, home, prefer="keep") == ["blocked-6"]
    merge_both_ways(club, home, prefer=["keep", "void"])
    assert [man.name for man in home.sheet("Us").officers] == ["Cap", "Mate"]


@pytest.mark.parametrize(
    "answers",
    [{"decide": {"key-4": "keep"}}, {"decide": {"key-4": "ours", "key-9": "ours"}}, {"prefer": "mine"}],
)
def test_an_answer_that_fits_no_question_is_refused(club, home, answers):
    club.record(gold(1, key="clash"))
    home.record(gold(2, key="clash"))
    with pytest.raises(InvalidInput):
        club.merge(home.path, **answers)
    assert len(club.log()) == 4
