"""Where Windows differs, played on any system that can list a process's open files."""

import ctypes
import errno
import io
import mimetypes
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from keelbook import Campaign, KeelbookError, StorageError
from keelbook.cli.console import standard_streams
from keelbook.web import create_app
from keelbook.web.keyring import Keyring
from ledger.storage import atomic_files
from ledger.text import language
from tests.keelbook.running import Keyboard, complaint, printed, process
from tests.support import do, found, man

DESCRIPTORS = Path("/proc/self/fd")
GULLS = found("Gulls", "dutch", man("Hale"))


def is_open(path):
    for descriptor in DESCRIPTORS.iterdir():
        with suppress(OSError):
            if descriptor.samefile(path):
                return True
    return False


@pytest.fixture
def refused(monkeypatch):
    """As on Windows, an open file is neither renamed, replaced nor deleted. It lists the attempts."""
    if not DESCRIPTORS.is_dir():
        pytest.skip("needs /proc")
    attempts = []

    def strict(act):
        def checked(*paths, **options):
            if held := [path for path in paths if is_open(path)]:
                attempts.extend(held)
                raise PermissionError(errno.EACCES, "Access is denied")
            return act(*paths, **options)

        return checked

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, strict(getattr(Path, name)))
    monkeypatch.setattr(atomic_files, "WAITS", (0, 0))
    return attempts


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_nothing_is_open_when_it_is_renamed_or_deleted(refused, tmp_path):
    with Campaign.create("club.keelbook", [GULLS]) as club:
        for _ in range(14):  # Enough for the backups to be thinned.
            club.record(do("turn"))
        Keyring("c0ffee00", tmp_path / "config").invite("Anna")
    for name in ("club.jsonl", "club.sqlite") * 2:
        printed(f"export -o {name}")
    printed("-f again.keelbook restore club.jsonl")
    assert refused == []
    assert len(names(tmp_path / "club.backups")) < 14
    assert [path for path in tmp_path.rglob("*") if is_open(path) or path.name.startswith(".")] == []


def test_a_failure_leaves_nothing_open_and_no_draft(refused, tortuga, tmp_path):
    tortuga.export("cut.jsonl", "jsonl")
    Path("cut.jsonl").write_bytes(Path("cut.jsonl").read_bytes()[:-500])
    Path("edited.keelbook").write_bytes(tortuga.path.read_bytes().replace(b"Hounds", b"Hinds!"))
    before = names(tmp_path)
    for attempt in (
        lambda: Campaign.create("new.keelbook", [GULLS, GULLS]),
        lambda: Campaign.restore("cut.jsonl", "new.keelbook"),
        lambda: Campaign("edited.keelbook"),
    ):
        with pytest.raises(KeelbookError):
            attempt()
    assert (refused, names(tmp_path), is_open("edited.keelbook")) == ([], before, False)


def test_an_export_that_is_open_in_a_viewer_is_kept_and_the_cause_named(refused, tortuga):
    printed("export -o club.jsonl")
    with Path("club.jsonl").open("rb"):
        assert "another program is using it" in complaint("export -o club.jsonl", tortuga.path)
        assert "мешает другая программа" in complaint("--lang ru export -o club.jsonl", tortuga.path)


def test_a_draft_that_a_virus_scanner_holds_for_a_moment_is_waited_for(refused, tmp_path, monkeypatch):
    with atomic_files.draft_in(tmp_path) as draft, draft.open("rb") as scanner:
        monkeypatch.setattr(atomic_files, "time", SimpleNamespace(sleep=lambda seconds: scanner.close()))
        atomic_files.put_in_place(draft, tmp_path / "sheet.pdf")
    assert (refused, names(tmp_path)) == ([draft], ["sheet.pdf"])


def test_a_campaign_that_cannot_take_its_name_leaves_the_name_free(tmp_path, monkeypatch):
    def refuse(draft, path):
        raise OSError(errno.EIO, "The device is not ready.")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(StorageError, match=r"cannot be created: The device is not ready\.$"):
        Campaign.create("club.keelbook")
    assert names(tmp_path) == []


def test_a_draft_reaches_the_disk_before_it_takes_its_name(campaign, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, out.exists())))
    campaign.export(out := Path("club.jsonl"), "jsonl")
    assert synced[0] == (out.stat().st_size, False)


ODD_NAMES = ["Игры клуба", "a#b", "100%25 & co"]
if sys.platform != "win32":
    ODD_NAMES += ["what?mode=memory", "file:club", ":memory:"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_no_part_of_a_path_is_read_as_a_uri(name):
    Path(name).mkdir()
    with Campaign.create(Path(name, f"{name}.keelbook"), [GULLS]) as club:
        club.record(do("turn"))
        (backup,) = Path(name, f"{name}.backups").iterdir()
        with Campaign(backup) as copy:
            assert copy.checkpoint() == club.checkpoint()


@pytest.mark.parametrize(
    ("variable", "display", "expected"),
    [
        ("ru_RU.UTF-8", 0x409, "ru"),
        ("de_DE", 0x419, "en"),
        ("uk:ru:en", 0x409, "ru"),
        ("rup_MK", 0x409, "en"),
        ("", 0x419, "ru"),
        ("", 0x819, "ru"),
        ("", 0x409, "en"),
    ],
)
def test_the_language_follows_a_variable_then_the_display_language(monkeypatch, variable, display, expected):
    for name in ("KEELBOOK_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", variable)
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="win32"))
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert language.system_language.__wrapped__() == expected


def windows_streams(monkeypatch, buffer):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(buffer(), "cp1251", newline="\r\n"))


def test_a_pipe_gets_the_same_bytes_on_every_system(monkeypatch):
    windows_streams(monkeypatch, io.BytesIO)
    with standard_streams():
        print("Чайки", flush=True)
    assert sys.stdout.buffer.getvalue() == "Чайки\n".encode()


def test_a_windows_console_is_told_to_show_styles(monkeypatch):
    told = []
    windows_streams(monkeypatch, Keyboard)
    monkeypatch.setitem(
        sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: told.append(1))
    )
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with standard_streams():
            assert told == [1]


def test_a_reader_that_has_left_ends_the_command_quietly(monkeypatch):
    windows_streams(monkeypatch, io.BytesIO)
    with pytest.raises(SystemExit), standard_streams():
        raise OSError(errno.EINVAL, "Invalid argument")
    assert sys.stderr.buffer.getvalue() == b""


def test_output_that_cannot_be_written_gets_one_message(campaign):
    Path("out.txt").touch()
    with Path("out.txt").open("rb") as unwritable:
        command = [sys.executable, "-m", "keelbook", "checkpoint"]
        done = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, message.startswith(b"The output was cut short")) == (1, True)


def test_a_users_own_modules_do_not_stand_in_for_ours(campaign, tmp_path):
    for name in ("ledger.py", "commands.py"):
        Path(name).write_text("raise SystemExit('not ours')")
    done = process("apply", "-", folder=tmp_path, stdin='{"do": "turn"}\r\n'.encode("utf-16"))
    assert (done.returncode, done.stderr, len(campaign.log())) == (0, b"", 1)


def test_scripts_are_served_as_scripts_whatever_the_registry_says(campaign, tmp_path):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(campaign, Keyring("c0ffee00", tmp_path))
    with app.test_client().get("/static/app.js") as reply:
        assert reply.mimetype == "text/javascript"
