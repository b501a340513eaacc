"""Whatever was changed, waived or disputed is told with its substance: who, what it was and what it is."""

import pytest

from exports.chat.card import card_as_text
from keelbook import speaking
from tests.support import do, man

LOOT = do("loot", warband="Sea Hounds", gold=5)


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="I say so", by="Tom", **more)


def test_a_card_names_who_changed_the_entry_and_what_it_said_before(tortuga):
    tortuga.apply([LOOT, correct(44)])
    card = card_as_text(tortuga.card(44))
    assert "by Tom, only a typed name (I say so):\nStruck out by #45." in card
    assert "- Sea Hounds receives 5 gold" in card.partition("Earlier versions:")[2]


def test_a_card_gives_each_rule_in_words(tortuga):
    rules = {rule.id: rule.text for rule in tortuga.rules().rules}
    tortuga.record(do("advance", officer="Hale", dice={"advance": [1]}))
    assert f"R34: {rules['R34']}" in card_as_text(tortuga.card(41))
    assert all(f"R{n}: {rules[f'R{n}']}" in card_as_text(tortuga.card(44)) for n in (42, 43, 44))


@pytest.mark.parametrize(
    ("field", "old", "new", "was", "becomes"),
    [
        ("note", "chest", None, ["Note: chest"], []),
        ("date", "2026-03-27", "2026-03-28", ["Played on 27 March 2026."], ["Played on 28 March 2026."]),
    ],
)
def test_a_correction_shows_a_changed_day_or_note(tortuga, field, old, new, was, becomes):
    tortuga.record(LOOT | {field: old})
    (changed,) = tortuga.record(correct(44, LOOT | ({field: new} if new else {}))).preview.retold
    versions = [version.lines for version in tortuga.log()[43].versions]
    for told in ([changed.before, changed.after], versions):
        assert [list(lines[1:]) for lines in told] == [was, becomes]


def test_a_date_on_the_correction_itself_is_queried_if_nothing_else_changes(tortuga):
    tortuga.record(LOOT)
    (warning,) = tortuga.record(correct(44, LOOT, date="2026-03-28")).preview.warnings
    assert "correction's own" in warning


def test_the_digest_and_the_audit_tell_the_substance_of_waivers_and_disputes(tortuga):
    overspent = do("luck", warband="Zeeleeuwen", spend=9, reason="rerolls", override="played so")
    tortuga.apply([overspent, do("dispute", entry=11, claim="too much")])
    digest = tortuga.digest()
    assert "Luck in hand”. Recorded anyway: played so.\nDisputed: too much." in digest.replace("'", "”")
    (waiver,) = (
        each for author in tortuga.audit().authors for each in author.findings if each.kind == "override"
    )
    assert "no spending beyond the Luck in hand" in waiver.text


def test_the_chronicle_leaves_an_imported_warbands_gear_to_its_sheet(campaign):
    piet = man("Piet", gear=[{"name": "Blunderbuss"}], skills=[{"name": "Feint"}])
    campaign.record(do("opening", warband="Salts", nation="dutch", gold=1, luck=1, officers=[piet]))
    (turn,) = campaign.chronicle().turns
    assert turn.before == ("Salts joined the campaign.",)
    (told,) = turn.accounts[0].lines
    assert ("Piet joins" in told, "Blunderbuss" in told, "Feint" in told) == (True, False, False)


def test_a_figure_of_the_book_is_told_in_the_readers_words(campaign):
    with speaking("ru"):
        receipt = campaign.record(do("remember", figures={"injury.3.outcome": "wounded", "luck.cap": 7}))
    assert [any(letter.isascii() and letter.isalpha() for letter in line) for line in receipt.lines] == [
        False
    ] * 2


def test_a_search_ignores_latin_accents_and_keeps_russian_letters_apart(tortuga):
    tortuga.record(LOOT | {"note": "мой сундук"})
    assert tortuga.log(search="inigo") == tortuga.log(search="Íñigo") != []
    assert [len(tortuga.log(search=word)) for word in ("мой сундук", "мои сундук")] == [1, 0]


def test_a_hire_is_a_difference_in_the_roster(tortuga):
    tortuga.record(do("hire", warband="Sea Hounds", **man("Mark", "novice"), dice={"joining": 1}))
    (change,) = (each for each in tortuga.diff("Sea Hounds", 43, 44).changes if each.officer)
    assert (change.label, change.shown(change.before), change.shown(change.after)) == (
        "Mark: On the roster",
        "-",
        "yes",
    )
