"""A letter outlasts what a chat does to it, and a bad one is refused with nothing stored."""

import base64
import random
import re
import textwrap
import zlib

import pytest

from commands.letters.text import LONGEST_TEXT, find_letters, read_letter
from keelbook import Campaign, InvalidInput, KeelbookError
from tests.commands.letters.post import evening, forged, loot, phone_of, sent
from tests.commands.scenes import muster


def each_line(pattern, width=None):
    def change(text):
        lines = textwrap.wrap(text, width) if width else text.splitlines()
        return "\n".join(pattern.format(line) for line in lines)

    return change


CHATS = {
    "one line": lambda text: "Olga: " + text.replace("\n", " ") + " that is all: bye",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "narrow": each_line("{}", 9),
    "quoted": each_line("> > {}", 37),
    "whatsapp": each_line("[31.12.2026, 21:04:11] Olga K: {}", 60),
    "android": each_line("12/31/26, 9:04\u202fPM - Olga: {}"),
    "telegram": each_line("Olga, [31 Dec 2026 at 21:04]\n{}\n"),
    "a time behind": each_line("{} 21:04", 41),
    "formatted": each_line("*_`{}`_*\u200b\u00a0"),
}


@pytest.mark.parametrize("chat", CHATS.values(), ids=CHATS)
def test_it_survives_a_chat(phone, chat):
    letter = sent(phone, *evening())
    assert read_letter(*find_letters(chat(letter))) == read_letter(*find_letters(letter))


def test_it_holds_no_markup(club):
    club.record({"do": "rename", "warband": "Us", "name": "*Sea_Dogs* @all"})
    with phone_of(club) as phone:
        assert re.fullmatch("[A-Za-z \n]+", sent(phone, loot(5, "w:1.1"), warband="w:1.1"))


def packed(plain):
    spelt = base64.b32encode(zlib.compress(plain)).decode().translate(str.maketrans("234567", "abcdef", "="))
    return f"KEELBOOKLETTER {spelt} KEELBOOKEND"


def test_bad_ones_are_named_and_hide_no_good_one(club, phone, tmp_path):
    good, before = sent(phone, loot(5)), club.checkpoint()
    with Campaign.create(tmp_path / "foreign.keelbook") as foreign:
        muster(foreign)
        foreign.since = foreign.checkpoint()
        bad = {
            good[-90:]: "cut short",
            good[:90]: "cut short",
            good[:90] + good[98:]: "damaged",
            sent(foreign, loot(5)): "another campaign",
            packed(bytes(50 * 2**20)): "at most 300 entries and 2 MB",
            packed(b"2 later\n\nrows"): "newer Keelbook",
        }
    for letter, cause in bad.items():
        with pytest.raises(InvalidInput, match=cause):
            club.take_letters(f"{good}\n{letter}")
        first, spoilt, last = club.letters(f"{good}\n{letter}\n{good}")
        assert (first.waits, cause in spoilt.trouble, last.waits) == (True, True, True)
    for text, cause in (
        ("hello", "no letter"),
        (good + " " * LONGEST_TEXT, "1 MB"),
        (good * 101, "100 letters"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            club.take_letters(text)
    assert club.checkpoint() == before


def test_a_changed_character_never_gives_another_letter(phone):
    letter, chance = sent(phone, *evening()), random.Random(19)
    claim, refused = read_letter(*find_letters(letter)), 0
    for _try in range(300):
        at = chance.randrange(len(letter))
        spoilt = (
            letter[:at]
            + chance.choice(["", "A", "z", "Я", ":", "\n", "QQ"])
            + letter[at + chance.randrange(3) :]
        )
        try:
            assert [read_letter(each) for each in find_letters(spoilt)] == [claim]
        except InvalidInput:
            refused += 1
    assert refused > 150


ODD = [
    None,
    True,
    -1,
    0,
    3,
    10**30,
    1.5,
    "",
    "o:9.9",
    "merge",
    "0001-01-01",
    "9999-12-31",
    "<b>",
    [],
    [[]],
    {},
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("seed", range(2))
def test_well_packed_nonsense_is_refused_or_leaves_a_campaign_that_reads(club, phone, rival, seed):
    phone.take_letters(sent(rival, loot(9, "Them"), warband="Them"))
    letter, chance, taken = sent(phone, *evening()), random.Random(seed), 0

    def spoil(topic, state):
        if chance.random() < (0.12 if topic == "entry.recorded/1" else 0.005):
            holder, key = chance.choice(list(places(state)))
            holder[key] = chance.choice(ODD)

    for _try in range(60):
        with phone_of(club, "trial") as trial:
            try:
                trial.take_letters(forged(letter, spoil), prefer=["allow", "void"])
            except KeelbookError:
                assert trial.checkpoint() == club.checkpoint()
            else:
                taken += len(trial.log()) > 2
    assert 0 < taken < 60
