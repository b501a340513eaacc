"""The reader's language changes nothing that is stored, and no reader is shown a code."""

import json
import re
import shutil

import pytest

from keelbook import Campaign
from ledger.text.language import speaking
from ledger.text.phrases import Phrase, in_codes, worded
from tests.support import do
from tests.web.phones import Room
from tests.web.test_halves import FIRST, GULLS, MUSTER, RATS, choose, half, slip
from tests.web.test_refereeing import GOLD, previewed

_DIFFERS_EACH_TIME = re.compile(r'"(recorded|key|seal|previous)": "[^"]*"')


class RoomIn(Room):
    """Every phone in it reads one language."""

    def __init__(self, language, campaign, folder):
        super().__init__(campaign, folder)
        self.language = language

    def visitor(self):
        phone = super().visitor()
        phone.open(f"/lang/{self.language}")
        return phone


def an_evening(room):
    """Everything for which the program supplies the words."""
    club = room.campaign
    choose(room, slip(room, {"Rats.loot": "25"}, page=half(room, FIRST | {"name": "Cove"})), "disputed")
    room.player(RATS, "Vera").open(f"/b/{club.battles()[0].id}/confirm").send("dispute-4")
    loot = club.record(do("adjust", warband=GULLS, gold=5, reason="a find")).entry
    previewed(room, f"/entry/{loot}/correct", {GOLD: "7"}).send("correct", action="compensate")
    purse = club.sheet(GULLS).gold
    spent = club.record(do("adjust", warband=GULLS, gold=-purse, reason="rum")).entry
    club.record(do("adjust", warband=GULLS, gold=-1, reason="dues", as_of=spent - 1, keep_all=True))


def rows_of(campaign, folder):
    campaign.export(folder / "rows.jsonl")
    lines = (folder / "rows.jsonl").read_text(encoding="utf-8").splitlines()[1:-1]
    return [_DIFFERS_EACH_TIME.sub("", json.dumps(json.loads(line), ensure_ascii=False)) for line in lines]


@pytest.fixture
def rooms(campaign, tmp_path):
    campaign.apply(MUSTER)
    played = {}
    for language in ("en", "ru"):
        (folder := tmp_path / language).mkdir()
        played[language] = RoomIn(language, Campaign(shutil.copy(campaign.path, folder)), folder)
        with speaking(language):
            an_evening(played[language])
    yield played
    for room in played.values():
        room.campaign.close()


def test_one_evening_is_stored_alike_in_english_and_in_russian(rooms, tmp_path):
    assert rooms["ru"].referee().open("/").html.select_one(".who").text == "Судья"
    english, russian = (rows_of(room.campaign, tmp_path / language) for language, room in rooms.items())
    assert english == russian
    used = (Phrase.DURING_THE_GAME, Phrase.FIGURES_DISPUTED, Phrase.KEPT_AFTER_A_LATE_ENTRY)
    assert [phrase for phrase in used if phrase.code not in "".join(english)] == []


def test_what_was_recorded_in_russian_is_read_in_english_and_no_page_shows_a_code(rooms):
    room = rooms["ru"]
    room.language = "en"
    entries = [f"/entry/{each.entry}{more}" for each in room.campaign.log() for more in ("", "/correct")]
    phone = room.referee()
    shown = " ".join(str(phone.open(path).html) for path in ("/", "/log", "/audit", *entries))
    assert "keelbook:" not in shown
    for words in ("during the game", "kept after a late entry", "Loot, gold: 25", "to make up for #"):
        assert words in shown


@pytest.mark.parametrize(
    "words", ["during the game", "keelbook:", "keelbook:{", 'keelbook:["en"]', "keelbook:5"]
)
def test_a_persons_words_are_shown_as_he_typed_them(words):
    with speaking("ru"):
        assert worded(words) == words


def test_reasons_that_were_once_stored_in_words_compare_as_their_code():
    with speaking("ru"):
        russian = Phrase.KEPT_IN_A_MERGE.words
    stored = [
        do("correct", by=by, also=[{"with": [do("loot", override=reason, note=russian)]}])
        for by, reason in (("Referee", "kept in a merge"), ("Судья", russian))
    ]
    today = do("loot", override=Phrase.KEPT_IN_A_MERGE.code, note=russian)
    assert in_codes(stored) == [do("correct", by="Referee", also=[{"with": [today]}])] * 2
