"""The archive: out and back in, refusals, and the manual's stand-alone checker."""

import json
import subprocess
import sys

import pytest

from keelbook import Campaign, KeelbookError
from ledger.storage import archive_lines
from ledger.storage.seals import BEFORE_OPENING, Checkpoint, seal
from tests.keelbook.running import complaint, printed
from tests.ledger.storage.test_file import ROWS, sql
from tests.support import do, found, man
from tests.test_docs import ROOT, blocks


@pytest.fixture
def archive(tortuga, tmp_path):
    tortuga.export(path := tmp_path / "saved.jsonl")
    return path


def rewrite(archive, change):
    archive.write_bytes(b"".join(change(archive.read_bytes().splitlines(keepends=True))))


def refused(archive):
    return complaint(f"restore '{archive}'", archive.with_name("new.keelbook"))


def checker(*words):
    (source,) = blocks(ROOT / "docs/developers/format.md", "py")
    return subprocess.run([sys.executable, "-I", "-S", "-c", source, *words], capture_output=True, text=True)


def test_a_corrected_campaign_comes_back_row_for_row_and_goes_on(tortuga, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    late = tortuga.record(found("Late", "dutch", man("Joost"))).entry
    tortuga.record(do("dispute", entry=late, claim="Too late"))
    tortuga.record(do("correct", entry=late, with_=[found("Later", "dutch", man("Jan"))], reason="Names"))
    printed("export -o saved.jsonl", tortuga.path)
    assert printed("export -o -", tortuga.path) == (tmp_path / "saved.jsonl").read_text("utf-8")
    assert printed("restore saved.jsonl").strip() == tortuga.checkpoint()
    assert sql("saved.keelbook", ROWS) == sql(tortuga.path, ROWS)
    with Campaign("saved.keelbook") as restored:
        restored.record(do("luck", warband="Later", gain=1, reason="Omen"))
        assert restored.verify(tortuga.checkpoint()).relation == "extension"


def test_notes_dropped_every_note_is_readable_in_the_archive(campaign, tmp_path):
    notes = ["Отряд из Кадиса", "Hired\u2028in a tavern", "Fog 🌫 all day"]
    campaign.apply(
        [
            found("A", "dutch", man("Jan"), note=notes[0]),
            found("B", "english", man("Tom")),
            do("xp", officer="Jan", gain=1, note=notes[1]),
            do("battle", name="Reef", warbands=["A", "B"], note=notes[2]),
        ]
    )
    campaign.export(out := tmp_path / "notes.jsonl")
    assert [note for note in notes if note not in out.read_text("utf-8")] == []
    assert checker(out).stdout.strip() == campaign.checkpoint()


def test_crlf_a_bom_and_empty_lines_change_nothing(archive, tortuga, tmp_path):
    archive.write_bytes(b"\xef\xbb\xbf" + archive.read_bytes().replace(b"\n", b"\r\n\r\n"))
    with Campaign.restore(archive, tmp_path / "new.keelbook") as restored:
        assert restored.checkpoint() == tortuga.checkpoint() == checker(archive).stdout.strip()


def test_the_checker_gives_the_checkpoint_as_of_an_earlier_entry(archive, tortuga):
    assert tortuga.verify(checker(archive, "20").stdout).relation == "extension"


@pytest.mark.parametrize("kept", [0, 1, 2, 20, 45])
@pytest.mark.parametrize("more", [0, 15], ids=["between lines", "within a line"])
def test_half_an_archive_is_refused_at_its_line_and_leaves_no_file(archive, kept, more):
    rewrite(archive, lambda lines: [*lines[:kept], lines[kept][:more]])
    assert refused(archive).startswith(f"Line {kept + 1}:")
    assert checker(archive).returncode == 1


def on_line(number, old, new):
    return lambda lines: [*lines[: number - 1], lines[number - 1].replace(old, new, 1), *lines[number:]]


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (on_line(9, b"2026", b"2025"), 9),
        (on_line(9, b'"seal":"', b'"seal":"0'), 9),
        (on_line(9, b'"stream":', b'"stream":"other","stream":'), 9),
        (on_line(9, b'"version":7', b'"version":7.5'), 9),
        (on_line(9, b'"stream":"', b'"stream":"\\ud800'), 9),
        (on_line(46, b"-43-", b"-42-"), 46),
        (lambda lines: lines[:8] + lines[9:], 9),
        (lambda lines: [*lines[:8], lines[9], lines[8], *lines[10:]], 9),
        (lambda lines: lines[:44] + lines[45:], 45),
    ],
)
def test_restore_and_the_checker_name_an_edited_line(archive, change, line):
    rewrite(archive, change)
    assert refused(archive).startswith(f"Line {line}:")
    assert checker(archive).stderr.startswith(f"Line {line}:")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (on_line(1, b"1", b"2"), "Upgrade"),
        (lambda lines: [b'{"do":"turn"}'], "not a Keelbook archive"),
        (lambda lines: [*lines, b"null"], "Line 47: Nothing may follow"),
        (lambda lines: [b"[" * 65 + b"]" * 65], "deeper than 64"),
        (lambda lines: [b"[" * 100_000], "deeper than 64"),
    ],
)
def test_what_is_not_an_archive_of_this_version_gets_its_own_message(archive, change, said):
    rewrite(archive, change)
    assert said in refused(archive)


def test_a_line_too_long_is_neither_read_nor_written(archive, tortuga, monkeypatch):
    monkeypatch.setattr(archive_lines, "LONGEST_LINE", 100)
    assert "Line 2: An archive's line may not be longer" in refused(archive)
    assert "longer" in complaint(f"export -o '{archive}'", tortuga.path)


def reseal(archive, entry, change):
    header, *entries, _closing = map(json.loads, archive.read_bytes().splitlines())
    campaign_id = entries[0]["rows"][0]["state"]["fact"]["id"]
    change(entries[entry]["rows"])
    head = BEFORE_OPENING
    for line in entries:
        rows = [
            (r["stream"], r["version"], r["topic"], archive_lines.compact(r["state"])) for r in line["rows"]
        ]
        head = seal(head, rows)
        line["seal"] = head.seal
    closing = {"checkpoint": str(Checkpoint.of(campaign_id, head))}
    archive.write_bytes(b"".join(map(archive_lines.written, [header, *entries, closing])))


@pytest.mark.parametrize("entry", [0, 1, 43])
@pytest.mark.parametrize(
    "change",
    [
        list.clear,
        lambda rows: rows.pop(0),
        lambda rows: rows.append(rows[-1]),
        lambda rows: rows[-1].update(version=10**30),
        lambda rows: rows[-1].update(stream="journal"),
        lambda rows: rows[-1].update(stream="w:99.1", version=1),
        lambda rows: rows[-1].update(topic="ship.sunk/1"),
        lambda rows: rows[-1].update(state={}),
        lambda rows: rows[-1]["state"]["stamp"].update(entry=99),
    ],
)
def test_well_sealed_nonsense_gets_a_message_at_its_line(archive, entry, change):
    reseal(archive, entry, change)
    assert refused(archive).startswith(f"Line {entry + 2}:")


def test_no_campaign_is_overwritten_and_a_missing_archive_is_named(archive, tortuga):
    assert "never overwritten" in complaint(f"restore '{archive}'", tortuga.path)
    assert "never takes one" in complaint(f"export --format jsonl -o '{tortuga.path}'", tortuga.path)
    assert "gone.jsonl cannot be read" in refused(archive.with_name("gone.jsonl"))
    with pytest.raises(KeelbookError, match="not one of: jsonl"):
        tortuga.export(archive, "xml")
