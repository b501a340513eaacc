"""What a newcomer types in a terminal, and whether the answer tells him how to go on."""

import re
from pathlib import Path

import pytest

from ledger.text.rule_names import citation
from tests.keelbook.running import complaint, printed, run
from tests.support import do, found, man, officer, refusal

BATTLE = do("battle", name="Reef", warbands=["Gulls", "Larks"], out=["Marsh"])


@pytest.fixture
def club(campaign):
    gulls = found(
        "Gulls", "english", man("Marsh"), man("Quill", ability="surgeon"), man("Reed, Jr"), gold=200
    )
    campaign.apply([gulls, found("Larks", "french", man("Lisle"))])
    return campaign


def test_commas_part_names_in_a_flag(club):
    told = printed('battle --name Reef --warbands "Gulls,Larks" --out "Marsh, Lisle"', club.path)
    assert {owed.subject for owed in club.owed()} == {"Marsh", "Lisle"}, told


@pytest.mark.parametrize("name", ["Reed, Jr", "Reed, Jr@Gulls"])
def test_a_comma_in_a_name_parts_nothing(club, name):
    printed(f'battle --name Reef --warbands "Gulls, Larks" --out "{name}"', club.path)
    assert [owed.subject for owed in club.owed()] == ["Reed, Jr"]


def test_a_typo_among_several_names_is_the_one_reported(club):
    assert "“Lakrs”. Did you mean “Larks”?" in complaint('scenario --warbands "Gulls,Lakrs"', club.path)


def test_a_refusal_cites_only_what_rules_can_look_up(club):
    assert "Rule" not in str(refusal(club, do("adjust", warband="Gulls", gold=-900, reason="debt")))
    error = refusal(club, do("scenario", warbands=["Gulls", "Larks"], reroll=["Gulls"]))
    assert str(error).endswith("(Rule: Seasoned.)")
    assert "seasoned" in printed("rules Seasoned", club.path)


def test_a_waived_check_is_told_in_words(club):
    receipt = club.record(do("adjust", warband="Gulls", gold=-900, reason="debt", override="agreed"))
    assert "the rule “no spending beyond the purse”" in " ".join(receipt.lines)


def test_a_wrong_choice_is_answered_with_the_russian_names(club):
    line = "--lang ru hire --warband Larks --name Жак --rank новичок --primary сила --secondary боцман"
    assert "Неопытный (novice), Умелый (skilled)" in complaint(line, club.path)


@pytest.mark.parametrize(("way", "gold"), [(0, -25), (1, 5)])
def test_a_blocked_correction_gives_flags_that_unblock_it(club, way, gold):
    club.apply([do("adjust", warband="Gulls", gold=change, reason="x") for change in (30, -30)])
    line = 'correct --entry 3 --with "[]" --reason typo'
    flags = re.findall(r'--also ".*?"', run(line, club.path).stderr)
    printed(f"{line} {flags[way]}", club.path)
    assert club.sheet("Gulls").gold == gold


def test_prompts_take_menu_numbers_and_a_russian_yes(club):
    captain = ["Ян", "3", "1", "2", "", "", "", "", "ага", "да", "нет"]
    printed("--lang ru found --warband Львы --gold 100 --luck 1", club.path, typed=["2", *captain])
    sheet = club.sheet("Львы")
    assert (sheet.nation, sheet.captain, sheet.gold) == ("dutch", "Ян", 40)


def test_a_question_offers_its_options_by_name_and_number(club):
    club.record(BATTLE)
    result = run("--lang ru injury --officer Marsh --dice injury=4 --decline surgeon", club.path, typed=["1"])
    assert "1 полное восстановление, 2 рана" in result.output
    assert not club.owed()


def test_roll_for_me_leaves_the_surgeon_to_the_player(club, monkeypatch):
    """Reading A4."""
    monkeypatch.setattr("random.SystemRandom.randint", lambda *_bounds: 2)
    result = run("battle --name Reef --warbands Gulls,Larks --out Marsh", club.path, typed=["r", "", ""])
    assert [owed.need for owed in club.owed()] == ["surgeon"], result.output


def test_why_takes_the_figure_in_russian(club):
    assert printed("--lang ru why Gulls удача", club.path) == printed("--lang ru why Gulls luck", club.path)


def test_the_main_help_ends_with_first_steps():
    assert "\nTo begin:\n  keelbook demo" in printed("--help")


def test_a_stock_roll_names_the_item_and_the_digest_says_who_owes_it(club):
    club.record(do("buy", warband="Larks", item="rapier"))
    assert "Wanted: Rapier. Rarity d3-1." in club.owed()[0].prompt
    digest = printed("--lang ru digest", club.path)
    assert "\nОстались открытые вопросы: Larks\n" in digest


def test_an_awarded_skill_uses_up_no_starting_roll(club):
    """Rule R41."""
    club.apply(
        [
            do("remember", figures={"generator.skills.veteran": 1}),
            do("skill", officer="Lisle", skill="Fencer"),
            do("skill", officer="Lisle", dice={"skills": 2}),
        ]
    )
    assert len(officer(club, "Lisle").skills) == 2
    assert refusal(club, do("skill", officer="Lisle", dice={"skills": 3})).rule == "R41"


def test_skills_brought_in_an_opening_balance_are_starting_skills(club):
    """Rule R41."""
    wit = man("Wit", captain=True, xp=19, skills=[{"name": "Fencer"}])
    opening = do("opening", warband="Lions", nation="dutch", gold=0, luck=0, officers=[wit])
    club.apply([do("remember", figures={"generator.skills.veteran": 1}), opening])
    assert refusal(club, do("skill", officer="Wit", dice={"skills": 3})).rule == "R41"


def test_every_rule_that_a_command_can_cite_is_in_the_rulebook(club):
    sources = (path.read_text("utf-8") for path in (Path(__file__).parents[3] / "commands").rglob("*.py"))
    rules = {rule for source in sources for rule in re.findall(r'forbid\(\s*"([\w-]+)"', source)}
    assert {"purse", "R41", "A9", "seasoned"} <= rules
    for rule in filter(citation, rules):
        assert re.search(rf"^{rule}[a-z]? ", printed(f'rules "{citation(rule)}"', club.path), re.MULTILINE), (
            rule
        )


def test_owed_lists_options_in_the_readers_language(club):
    club.apply([BATTLE, do("injury", officer="Marsh", dice={"injury": 4}, decline=["surgeon"])])
    assert "полное восстановление (recovered), рана (wounded)" in printed("--lang ru owed", club.path)


def test_an_unknown_field_with_no_near_match_gets_the_list_of_fields(club):
    assert "Есть такие поля: name, rank," in complaint('--lang ru found --officers "имя=Ян"', club.path)
