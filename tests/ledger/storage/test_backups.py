import shutil

from keelbook import Campaign
from tests.support import do, refusal

TURN = do("turn")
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
    assert 12 <= len(entries) <= 14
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
