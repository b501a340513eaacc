"""A campaign travels as its own file, an archive or a club file, and keeps its checkpoint."""

import base64
import gzip
import sqlite3
import textwrap
from contextlib import closing

import pytest

from keelbook import Campaign, InvalidInput, StorageError, speaking
from keelbook.taking_in import take_in
from ledger.storage import club_file
from ledger.storage.archive_lines import is_deeper
from tests.commands.letters.post import loot, phone_of, sent
from tests.commands.scenes import muster
from tests.ledger.storage.test_archive import reseal
from tests.support import do


def exported(campaign, form):
    if form == "keelbook":
        return campaign.path.read_bytes()
    campaign.export(out := campaign.path.with_name(f"exported.{form}"), form)
    return out.read_bytes()


@pytest.fixture
def take(tmp_path):
    (folder := tmp_path / "phone").mkdir()

    def taken(content):
        (source := tmp_path / "upload").write_bytes(content)
        try:
            return take_in(source, folder / "new.keelbook", "from the chat")
        except InvalidInput as error:
            assert not list(folder.iterdir()) and source.read_bytes() == content
            assert "from the chat" in error.plain
            assert not any(each in error.plain for each in ("/", "'keelbook", "Line"))
            raise

    return taken


@pytest.mark.parametrize("form", ["keelbook", "jsonl", "txt"])
def test_each_form_gives_the_same_campaign_which_can_go_on(tortuga, take, form):
    with take(exported(tortuga, form)) as taken:
        assert taken.checkpoint() == tortuga.checkpoint()
        assert (taken.log(), taken.sheet("Sea Hounds")) == (tortuga.log(), tortuga.sheet("Sea Hounds"))
        taken.record(do("title", name="Onward"))
        with Campaign(taken.path) as afresh:
            assert (afresh.name(), afresh.log()) == ("Onward", taken.log())


def test_a_club_file_is_the_archive_and_one_history_gives_one_file(tortuga, take):
    text = exported(tortuga, "txt")
    spelt = text.split(b"-----")[2]
    assert gzip.decompress(packed := base64.b64decode(spelt)) == exported(tortuga, "jsonl")
    assert packed[4:8] == bytes(4)  # Where gzip keeps the time.
    with speaking("ru"), take(text) as taken:
        assert exported(taken, "txt") == text


RESAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "a code page": lambda text: text.encode("cp1251"),
    "narrow": lambda text: textwrap.fill(text, 11).encode(),
    "one line": lambda text: " ".join(text.split()).encode(),
    "blanks": lambda text: f"\n\n{text} \n\n".encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_club_file_survives_an_editor(tortuga, take, how):
    with take(RESAVED[how](exported(tortuga, "txt").decode())) as taken:
        assert taken.checkpoint() == tortuga.checkpoint()


def wrapping(archive):
    spelt = base64.encodebytes(gzip.compress(archive, 1))
    return b"KEELBOOK CLUB FILE 1\n-----BEGIN-----\n%b-----END-----" % spelt


def unpacked(text):
    return club_file.unwrapped(text).read()


SPOILT = [
    ("cut short", lambda text: text[:30]),
    ("cut short", lambda text: text[:-5]),
    ("damaged", lambda text: text[:900] + text[904:]),
    ("damaged", lambda text: text[:900] + text[900:990].swapcase() + text[990:]),
    ("damaged", lambda text: text[:900] + b"!" + text[900:]),
    ("damaged", lambda text: text + text),
    ("newer Keelbook", lambda text: text.replace(b"FILE 1", b"FILE 2")),
    ("too large", lambda text: text + b" " * club_file.LARGEST),
    ("too large", lambda _text: wrapping(bytes(club_file.MOST_UNPACKED + 1))),
    ("not valid JSON", lambda _text: wrapping(b"\n" * club_file.MOST_UNPACKED)),
    ("neither", lambda _text: wrapping(b"")),
    ("match its seal", lambda text: wrapping(unpacked(text).replace(b"Sea Hounds", b"Sea Lions"))),
    ("not a campaign", lambda _text: b""),
    ("not a campaign", lambda _text: b"rum, powder, limes"),
    ("neither", lambda _text: b'{"do": "turn"}'),
]


@pytest.mark.parametrize(("said", "spoil"), SPOILT)
def test_a_spoilt_club_file_is_refused_in_plain_words(tortuga, take, said, spoil):
    with pytest.raises(InvalidInput) as refusal:
        take(spoil(exported(tortuga, "txt")))
    assert said in refusal.value.plain


def test_a_spoilt_campaign_file_is_refused_in_plain_words(tortuga, take, tmp_path):
    whole = exported(tortuga, "keelbook")
    for content in (whole[:9000], bytes(100) + whole[100:], whole.replace(b"Sea Hounds", b"Sea Wolves")):
        with pytest.raises(InvalidInput, match="is damaged"):
            take(content)
    with closing(sqlite3.connect(foreign := tmp_path / "foreign")) as database:
        database.execute("CREATE TABLE rum (barrels)")
    with pytest.raises(InvalidInput, match="not a Keelbook campaign"):
        take(foreign.read_bytes())


def test_well_sealed_nonsense_is_refused_in_a_campaign_file_too(tortuga, take, tmp_path, monkeypatch):
    tortuga.export(archive := tmp_path / "forged.jsonl")
    reseal(archive, 2, lambda rows: rows[-1].update(version=99))
    with monkeypatch.context() as lax:
        lax.setattr("ledger.storage.archive_check._require", lambda _holds: None)
        Campaign.restore(archive, forged := tmp_path / "forged.keelbook").close()
    with pytest.raises(InvalidInput, match="does not fit"):
        take(forged.read_bytes())


def test_nothing_is_overwritten(tortuga, take):
    with take(text := exported(tortuga, "txt")) as first:
        first.record(do("title", name="Kept"))
        with pytest.raises(StorageError, match="never overwritten"):
            take(text)
        assert first.name() == "Kept"


def test_no_club_file_is_written_that_could_not_be_opened(tortuga, tmp_path, monkeypatch):
    monkeypatch.setattr(club_file, "MOST_UNPACKED", len(exported(tortuga, "jsonl")) - 1)
    with pytest.raises(InvalidInput, match="too large for a club file"):
        tortuga.export(tmp_path / "club.txt", "txt")
    assert not (tmp_path / "club.txt").exists()


def test_a_club_file_is_merged_and_is_told_from_a_letter(campaign, take, tmp_path):
    muster(campaign)
    with phone_of(campaign) as phone:
        letter = sent(phone, loot(5), warband="Us")
        phone.export(theirs := tmp_path / "theirs.txt", "txt")
    with pytest.raises(InvalidInput, match="holds a player's letter"):
        take(letter.encode())
    with pytest.raises(InvalidInput, match="club file, not a letter"):
        campaign.letters(f"Olga: {theirs.read_text('utf-8')}")
    assert len(campaign.letters(theirs.read_text("utf-8") + letter)) == 1
    campaign.merge(theirs)
    assert [each.do for each in campaign.log()[-2:]] == ["loot", "merge"]


def test_depth_counts_lists_and_objects_alike():
    assert [is_deeper([1, {"a": [[], "b"]}], levels) for levels in (0, 3, 4)] == [True, True, False]
    assert not is_deeper("[]", 0)
