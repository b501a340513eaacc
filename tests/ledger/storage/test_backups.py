import shutil
from datetime import date

import pytest

from keelbook import Campaign
from tests.keelbook.running import complaint, document, printed
from tests.support import do, refusal

TURN = do("turn")
FIND = do("find", warband="Zeeleeuwen", item="Rope")
CORRECTION = do("correct", entry=11, with_=[do("loot", warband="Чёрная лилия", gold=35)], reason="misread")


def folder(campaign):
    return campaign.path.with_name("club.backups")


def held(campaign):
    checkpoints = []
    for path in sorted(folder(campaign).glob("*.keelbook")):
        with Campaign(path) as copy:
            checkpoints.append(copy.checkpoint())
    return checkpoints


def test_a_copy_follows_a_turn(campaign):
    campaign.record(TURN)
    assert held(campaign) == [campaign.checkpoint()]


def test_a_copy_precedes_a_restatement(tortuga):
    shutil.rmtree(folder(tortuga), ignore_errors=True)
    before = tortuga.checkpoint()
    tortuga.record(CORRECTION)
    assert held(tortuga) == [before]


def test_creating_and_dry_runs_make_no_copy(tmp_path):
    with Campaign.create(tmp_path / "club.keelbook", [TURN]) as created:
        created.record(TURN, dry_run=True)
    assert list(tmp_path.iterdir()) == [created.path]


def test_a_failed_copy_stops_a_restatement_but_not_a_turn(tortuga):
    shutil.rmtree(folder(tortuga), ignore_errors=True)
    folder(tortuga).write_text("in the way")
    assert "No backup could be made" in str(refusal(tortuga, CORRECTION))
    assert "No backup could be made" in tortuga.record(TURN).lines[-1]
    assert len(tortuga.log()) == 44


def test_old_copies_thin_out_and_other_files_stay(campaign):
    folder(campaign).mkdir()
    strangers = [folder(campaign) / f"00000{n}-00000000-{'a' * 12}.keelbook" for n in range(3)]
    for stranger in strangers:
        stranger.touch()
    for _ in range(70):
        campaign.record(TURN)
    entries = sorted(int(path.name[:6]) for path in folder(campaign).iterdir() if path not in strangers)
    assert (entries[0], entries[-10:]) == (1, list(range(61, 71)))
    assert 12 <= len(entries) <= 15
    assert all(stranger.exists() for stranger in strangers)


def test_a_fork_keeps_its_own_copy_of_the_same_entry(campaign):
    start = campaign.path.read_bytes()
    checkpoints = set()
    for key in ("one", "other"):
        campaign.close()
        campaign.path.write_bytes(start)
        campaign.record(TURN | {"key": key})
        checkpoints.add(campaign.checkpoint())
    assert sorted(held(campaign)) == sorted(checkpoints)
    assert len(checkpoints) == 2


def on_day(monkeypatch, day):
    monkeypatch.setattr("ledger.clock.today", lambda: date(2030, 1, day))


def test_the_first_save_of_each_day_is_copied_and_corrections_do_not_crowd_it_out(tortuga, monkeypatch):
    for day in (1, 2, 3):
        on_day(monkeypatch, day)
        tortuga.record(FIND)
        tortuga.record(FIND)
    assert [copy.entries for copy in tortuga.backups().copies] == [43, 44, 46, 48]
    for _ in range(25):
        tortuga.record(FIND | {"as_of": 43})
    copies = tortuga.backups().copies
    assert [copy.entries for copy in copies if copy.day] == [43, 44, 46, 48]
    assert len(copies) < 20


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "config"))
    (path := tmp_path / "stick").mkdir()
    return path


def on(stick):
    return sorted(int(path.name[:6]) for path in stick.glob("0*.keelbook"))


def test_a_missing_second_folder_is_told_of_and_catches_up(tortuga, stick):
    before = tortuga.checkpoint()
    assert document(f"backups --folder '{stick}'", tortuga.path)["second_folder"] == str(stick.resolve())
    assert (on(stick), tortuga.checkpoint()) == ([43], before)
    away = stick.rename(stick.with_name("away"))
    for command in (TURN, CORRECTION):
        assert "The entry itself is stored" in tortuga.record(command).lines[-1]
    assert "is missing" in printed("backups", tortuga.path)
    assert not stick.exists()
    away.rename(stick)
    tortuga.record(FIND)
    tortuga.record(FIND)
    assert (on(stick), tortuga.backup_failures) == ([43, 46], [])
    printed("backups --no-folder", tortuga.path)
    tortuga.record(TURN)
    assert on(stick) == [43, 46]


def test_only_this_campaigns_copies_are_thinned_in_the_second_folder(campaign, stick):
    others = [stick / name for name in ("club.keelbook", "a.jpg", f"1000001-00000000-{'a' * 12}.keelbook")]
    for path in others:
        path.touch()
    campaign.set_backup_folder(stick)
    for _ in range(20):
        campaign.record(TURN)
    assert 10 < len(on(stick)) < 20
    assert all(path.exists() for path in others)


def test_a_mistyped_folder_is_refused_and_a_broken_setting_is_told_of(tortuga, stick):
    assert "There is no folder" in complaint(f"backups --folder '{stick}x'", tortuga.path)
    tortuga.set_backup_folder(stick)
    (stick.parent / "config" / "backups.json").write_text("[")
    assert "Name the second folder" in tortuga.record(FIND).lines[-1]
