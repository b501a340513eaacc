from exports.chat.card import card_as_text
from tests.commands.scenes import fight, injury, muster
from tests.keelbook.running import complaint, document, printed
from tests.support import do, figures, man, refusal


def test_a_dispute_and_its_verdict_change_no_figure_and_stand_on_the_card(tortuga):
    before = figures(tortuga.sheet("Чёрная лилия"))
    tortuga.record(do("dispute", entry=38, claim="it costs two", by="Spain"))
    assert tortuga.card(44).disputes[0].verdict is None
    tortuga.record(do("settle", dispute=44, verdict="it stands", by="Referee"))
    assert figures(tortuga.sheet("Чёрная лилия")) == before
    card = tortuga.card(44)
    assert card == tortuga.card(38) == tortuga.card(45)
    (quarrel,) = card.disputes
    assert (quarrel.claimed_by, quarrel.verdict, quarrel.settled_by) == ("Spain", "it stands", "Referee")
    assert (card.before[0].luck, card.checkpoint) == (7, tortuga.checkpoint())
    (other,) = card.other_readings
    assert (other.ruling, other.reading, other.same) == ("spending-luck", "doubled", False)
    assert "spends 2 Luck" in other.lines[0]


def test_the_card_gives_the_dice_their_source_the_rules_and_the_other_order(campaign):
    muster(campaign, man("Doc", ability="surgeon"), man("Eel", ability="dodger"))
    campaign.apply([fight("Eel"), injury("Eel", 2, 5, 6, outcome="wounded", misses=1, by="Player")])
    text = printed("card 4", campaign.path)
    for expected in (
        "Entered by Player",
        "Surgeon's die 5, at the table",
        "The rules:\nSurgeon: ",
        "\nDodger: ",
        "Eel: XP 19, Dodger, injury not settled yet",
    ):
        assert expected in text
    assert "”: the Dodger first (in force: the Surgeon first):\n- Eel shrugs off" in text
    assert text.rstrip().endswith(campaign.checkpoint())
    assert document("card 4", campaign.path)["rules"] == ["surgeon", "dodger"]


def test_a_card_fits_in_a_chat_message_however_long_the_quarrel(tortuga):
    tortuga.apply([do("dispute", entry=1, claim="🏴‍☠️" * 2_000) for _claim in range(40)])
    text = card_as_text(tortuga.card(1))
    assert len(text.encode("utf-16-le")) // 2 < 4_096
    assert text.endswith(tortuga.checkpoint())


def test_every_entry_has_a_card_corrections_included(tortuga):
    tortuga.apply([do("undo"), do("ruling", id="heir", reading="anyone", since=3, reason="agreed")])
    assert [tortuga.card(number).entry.entry for number in range(1, 46)] == list(range(1, 46))


def test_what_cannot_be_disputed_or_settled_is_refused(tortuga):
    assert "future" in str(refusal(tortuga, do("dispute", entry=44, claim="no")))
    assert "did not raise a dispute" in str(refusal(tortuga, do("settle", dispute=7, verdict="no")))
    tortuga.apply([do("dispute", entry=7, claim="a 4"), do("settle", dispute=7, verdict="a 5")])
    assert "settled in entry 45" in str(refusal(tortuga, do("settle", dispute=44, verdict="a 4")))
    assert "no entry 99" in complaint("card 99", tortuga.path)


def test_a_what_if_shows_the_sheets_side_by_side(tortuga):
    text = printed("ruling --id spending-luck --reading doubled --since 1 --reason x --dry-run", tortuga.path)
    rows = [line.split() for line in text.splitlines()]
    assert ["*", "Luck", "5", "4"] in rows
    assert ["Gold", "210", "210"] in rows


def test_a_verdict_does_not_pass_to_another_dispute_when_its_own_is_voided(tortuga):
    tortuga.apply([do("dispute", entry=7, claim="a 4"), do("dispute", entry=44, claim="no quarrel")])
    tortuga.record(do("settle", dispute=44, verdict="a 5"))
    assert "#46" in str(refusal(tortuga, do("undo", entry=44)))
