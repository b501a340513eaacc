"""A letter is merged as a copy is, but only its commands are read, and with a player's rights."""

import pytest

from keelbook import Campaign, InvalidInput, MergeInQuestion, Refused
from ledger.entries import COMMAND_VERSION
from tests.commands.letters.post import evening, forged, gold, loot, phone_of, sent
from tests.commands.merging.support import sheets
from tests.commands.scenes import fight, hire, injury
from tests.keelbook.running import complaint, printed, run
from tests.support import do, found, man
from tools.generator import generate


def asked(club, letter):
    before = club.checkpoint()
    with pytest.raises(MergeInQuestion) as refusal:
        club.take_letters(letter, prefer=["keep", "theirs", "both"])
    assert club.checkpoint() == before
    return {each.id: [str(choice) for choice in each.choices] for each in refusal.value.merge.questions}


def fates(club, letter):
    (read,) = club.letters(letter)
    return [str(each.fate) for each in read.entries]


def test_an_evening_fits_one_message_and_needs_no_answer(club, phone):
    letter = sent(phone, *evening())
    club.record(loot(3, "Them", date="2020-01-01"))
    merge = club.take_letters(letter, by="Referee")
    assert len(letter) <= 4096
    assert gold(club) == [gold(phone)[0], gold(phone)[1] + 3]
    assert [(man.name, man.status) for man in club.sheet("Us").officers] == [
        (man.name, man.status) for man in phone.sheet("Us").officers
    ]
    brought = [club.card(each.entry).entry for each in merge.entries]
    assert {(each.by, each.by_link) for each in brought} == {("Olga", False)}
    assert all("Came by letter from Us" in " ".join(each.lines) for each in brought)
    assert {str(die.source) for each in brought for die in each.dice} == {"table", "phone"}
    assert "Takes a letter from Us: 8 entries" in printed("log", club.path)
    printed(f"verify --against {phone.checkpoint()}", club.path)


def test_repeats_and_overlaps_count_once_in_any_order(club, phone):
    start = gold(club)[0]
    first = sent(phone, loot(5))
    after_first = phone.checkpoint()
    both = sent(phone, loot(7))
    second = phone.letter(after_first, "Us")
    with pytest.raises(InvalidInput, match="An earlier letter is missing"):
        club.take_letters(second)
    club.take_letters(f"{second}\nand before that\n{first}\n{first}")
    assert gold(club)[0] == start + 5 + 7
    done = club.checkpoint()
    assert [club.take_letters(each).entries for each in (first, second, both)] == [(), (), ()]
    assert (club.merge(phone.path).entries, club.checkpoint()) == ((), done)
    club.take_letters(sent(phone, loot(1)))
    assert gold(club)[0] == start + 5 + 7 + 1


def test_it_may_start_from_a_copy_that_was_merged_in(club, phone):
    club.record(loot(3, "Them"))
    phone.record(hire("Finn"))
    club.merge(phone.path)
    phone.since = phone.checkpoint()
    finn = phone.sheet("Us").officers[-1].id
    club.take_letters(sent(phone, do("dismiss", officer=finn)))
    assert [man.name for man in club.sheet("Us").officers if man.serving] == ["Cap"]


def test_its_sender_may_have_merged_the_clubs_newer_file(club, phone):
    phone.record(loot(5))
    club.apply([loot(3, "Them"), do("turn")])
    phone.merge(club.path)
    phone.since = club.checkpoint()
    club.take_letters(sent(phone, loot(7)))
    assert gold(club) == gold(phone)


@pytest.mark.parametrize(
    "beyond",
    [
        loot(9, "Them"),
        do("turn"),
        do("buy", warband="Us", item="Galleon", price=9000, rarity="common", override="I want it"),
        do("correct", entry=3, reason="more", **{"with": [loot(500)]}),
        do("undo", entry=3),
    ],
)
def test_what_goes_beyond_a_players_rights_is_the_referees_to_decide(club, beyond):
    club.record(loot(2, "Them", by="Olga"))
    with phone_of(club) as phone, phone_of(club, "strict") as strict:
        start, letter = gold(club), sent(phone, beyond, do("luck", warband="Us", gain=1, reason="omen"))
        assert asked(club, letter) == {"letter-4": ["allow", "void"]}
        club.take_letters(letter, decide={"letter-4": "allow"})
        assert gold(club) == gold(phone)
        strict.take_letters(letter, decide={"letter-4": "void"})
        assert (gold(strict), strict.sheet("Us").luck) == (start, phone.sheet("Us").luck)
        assert fates(strict, letter) == ["void", "taken"]
        assert len(strict.take_letters(sent(phone, loot(1))).entries) == 1
        assert gold(strict) == [start[0] + 1, start[1]]
        for line in ("log", "card 4", "audit", "chronicle", f"export -o {strict.path}.jsonl"):
            printed(line, strict.path)
        Campaign.restore(f"{strict.path}.jsonl", f"{strict.path}.again").close()


def test_a_player_may_undo_what_he_sent(club, phone):
    start = gold(club)
    club.take_letters(sent(phone, loot(5)))
    with phone_of(club, "newer") as newer:
        club.take_letters(sent(newer, do("undo", entry=3), loot(8), do("undo")))
    assert gold(club) == start


def test_it_confirms_for_its_own_side_and_never_for_a_rival(club, phone):
    confirms = [do("confirm", battle="Reef", warband=name) for name in ("Us", "Them")]
    letter = sent(phone, fight(winner="Us"), *confirms)
    assert asked(club, letter) == {"letter-5": ["void"]}
    club.take_letters(letter, prefer=["allow", "void"])
    assert [entry.void for entry in club.log() if entry.do == "confirm"] == [False, True]


def test_nothing_but_its_commands_is_believed(club, phone, rival):
    start = gold(club)
    theirs = sent(rival, loot(9, "Them"), warband="Them")
    (entry,) = club.letters(theirs)[0].entries

    def lie(topic, state):
        if topic == "gold.moved/1":
            state["fact"] = {key: 5000 if each == 5 else each for key, each in state["fact"].items()}
        if topic == "entry.recorded/1":
            state["fact"] |= {"by_link": True, "origin": {"copy": "club", "entry": 3, "seal": entry.seal}}
            state["fact"]["step"]["version"] = 1

    club.take_letters(forged(sent(phone, loot(5)), lie))
    club.take_letters(theirs)
    assert gold(club) == [start[0] + 5, start[1] + 9]
    with club._connection.history() as history:
        record = history.story.entry(3)
    assert (record.by_link, record.step.version, record.origin.copy) == (False, COMMAND_VERSION, "Us")


def test_a_face_that_no_die_has_does_not_stand(club, phone):
    def load(topic, state):
        if topic == "die.rolled/1":
            state["fact"]["face"] = 7

    letter = sent(phone, fight("Cap", winner="Us"), do("injury", officer="Cap", roll=True))
    assert asked(club, forged(letter, load)) == {"letter-4": ["void"]}


@pytest.mark.parametrize("first", ["carrier", "rival"])
def test_a_rivals_letter_within_it_counts_once(club, phone, rival, first):
    phone.record(do("luck", warband="Us", gain=1, reason="omen"))
    game = [fight("Cap", winner="Them"), injury("Cap", 5), loot(30)]
    theirs = sent(
        rival, *game, do("buy", warband="Them", item="Rope", price=2, rarity="common"), warband="Them"
    )
    phone.take_letters(theirs)
    ours = sent(phone, do("buy", warband="Us", item="Sabre", price=7, rarity="common"))
    if first == "carrier":
        merge = club.take_letters(ours)
        assert "entries of Them. They are left for that warband's own letter" in merge.notes[0]
        assert not any("Rope" in " ".join(each.lines) for each in club.log())
    club.take_letters(theirs)
    club.take_letters(ours)
    assert (gold(club), len(club.battles())) == (gold(phone), 1)


@pytest.mark.parametrize("answer", ["allow", "void"])
def test_a_rivals_entries_that_the_sender_needs_are_one_question(club, phone, rival, answer):
    hires = [hire(name) | {"warband": "Them"} for name in ("Ivan", "Pedro")]
    theirs = sent(rival, *hires, warband="Them")
    phone.take_letters(theirs)
    ours = sent(phone, fight("Ivan", winner="Us"))
    (question,) = club.take_letters(ours, dry_run=True).questions
    assert ("a letter of Them" in question.prompt, question.about) == (True, (3, 4))
    club.take_letters(ours, prefer=[answer, "void"])
    club.take_letters(theirs)
    assert (len(club.sheet("Them").officers), len(club.battles())) == (4, answer == "allow")


def test_two_phones_may_pass_letters_to_and_fro(club, phone, rival):
    for gain in (1, 2, 3):
        phone.take_letters(sent(rival, loot(gain, "Them"), warband="Them"))
        rival.take_letters(sent(phone, loot(10 * gain)))
    club.take_letters(sent(rival, warband="Them"), prefer="allow")
    club.take_letters(sent(phone))
    assert gold(club) == gold(phone) == gold(rival)
    assert club.verify(rival.checkpoint()).relation == "merged"


def test_one_game_in_two_letters_is_one_question_and_both_are_taken(club, phone, rival):
    start, game = gold(club), [fight(winner="Us"), loot(30)]
    ours, theirs = sent(phone, *game), sent(rival, *game, loot(4, "Them"), warband="Them", by="Bob")
    (question,) = club.take_letters(f"{ours}\n{theirs}", dry_run=True).questions
    club.take_letters(f"{ours}\n{theirs}", decide={question.id: "ours"})
    assert (gold(club), fates(club, theirs)) == ([start[0] + 30, start[1] + 4], ["taken"] * 3)
    club.take_letters(sent(rival, do("xp", officer="Foe", gain=1, battle="Reef"), warband="Them"))
    assert (len(club.battles()), gold(club)) == (1, [start[0] + 30, start[1] + 4])


def test_a_letter_that_was_undone_is_judged_afresh(club, phone):
    start, letter = gold(club), sent(phone, loot(5), loot(9, "Them"))
    club.record(do("undo", entry=club.take_letters(letter, prefer="allow").entry))
    assert (gold(club), fates(club, letter)) == (start, ["new", "new"])
    assert asked(club, letter) == {"letter-4": ["allow", "void"]}
    club.take_letters(letter, prefer="void")
    assert gold(club) == [start[0] + 5, start[1]]


def test_a_rivals_letter_that_the_sender_undid_still_counts_when_it_comes_itself(club, phone, rival):
    start, theirs = gold(club), sent(rival, loot(9, "Them"), warband="Them")
    phone.record(do("undo", entry=phone.take_letters(theirs).entry))
    club.take_letters(sent(phone, loot(5)), prefer="allow")
    assert gold(club) == [start[0] + 5, start[1]]
    club.take_letters(theirs)
    assert gold(club) == [start[0] + 5, start[1] + 9]


@pytest.mark.parametrize("seed", range(3))
def test_any_play_that_is_allowed_gives_the_senders_sheets(campaign, seed):
    moves = generate(120, seed=seed)
    campaign.apply(moves[:20])
    with phone_of(campaign) as phone:
        for start in (20, 70):
            phone.apply(moves[start : start + 50])
            campaign.take_letters(phone.letter(phone.since, phone.warbands()[0]), prefer=["allow", "void"])
        assert sheets(campaign) == sheets(phone)


def test_a_newcomer_founds_one_warband(club, phone):
    letter = sent(
        phone, found("New", "dutch", man("Piet")), found("More", "dutch", man("Jan")), warband="New"
    )
    assert asked(club, letter) == {"letter-4": ["allow", "void"]}
    club.decline_letters(letter, "one each")
    assert "a letter from New: one each" in printed("log", club.path)


def test_a_decline_is_stored_and_holds_for_a_later_letter_too(club, phone):
    start, letter = gold(club)[0], sent(phone, loot(500))
    club.decline_letters(letter, "nobody saw that", by="Referee")
    (entry,) = club.letters(letter)[0].entries
    assert (entry.fate, entry.entry, entry.reason) == ("declined", 3, "nobody saw that")
    assert "nobody saw that" in club.unread("Us", "Olga").entries[0].lines[0]
    with pytest.raises(Refused, match="nothing that waits"):
        club.decline_letters(letter, "again")
    later = sent(phone, loot(4))
    assert (fates(club, later), asked(club, later)) == (["declined", "new"], {"letter-3": ["allow", "void"]})
    club.record(do("undo"))
    club.take_letters(later)
    assert gold(club)[0] == start + 500 + 4


def test_a_terminal_writes_takes_and_declines(club, phone, rival, tmp_path):
    assert "nothing to send" in complaint(f"letter --since {phone.since} --warband Us", phone.path)
    start, chat = gold(club), tmp_path / "chat.txt"
    phone.record(loot(5))
    letter = printed(f"letter --since {phone.since} --warband us", phone.path)
    assert "line 2 cannot be taken" in complaint("merge -", club.path, stdin=letter[:-40])
    assert "Taken in #4" in printed("merge -", club.path, stdin=f"Привет!\n{letter}bye")
    chat.write_text(sent(rival, loot(9, "Them"), warband="Them"), encoding="utf-16")
    assert "will not take" in printed(f"merge {chat} --decline 'not played'", club.path)
    assert "letter-3=allow" in run(f"merge {chat}", club.path).stderr
    club.merge(chat, decide={"letter-3": "allow"})
    assert gold(club) == [start[0] + 5, start[1] + 9]
