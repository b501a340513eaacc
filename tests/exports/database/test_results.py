import sqlite3
from contextlib import closing

from tests.commands.scenes import fight, muster
from tests.keelbook.running import printed
from tests.support import do


def test_each_side_has_its_result(campaign, tmp_path, monkeypatch):
    muster(campaign)
    campaign.apply(
        [fight(draw=True), fight(name="Cove", surrender={"by": "Us", "to": "Them"}), fight(name="Bar")]
    )
    campaign.record(do("battle", name="Fort", warbands=["Us"], solo=True))
    monkeypatch.chdir(tmp_path)
    printed("export --format sqlite -o out.db", campaign.path)
    query = (
        "select b.name, draw, solo, result, won from sides s join battles b on b.id = s.battle order by s.id"
    )
    with closing(sqlite3.connect("out.db")) as database:
        assert database.execute(query).fetchall() == [
            *[("Reef", 1, 0, "drawn", 0)] * 2,
            ("Cove", 0, 0, "lost", 0),
            ("Cove", 0, 0, "won", 1),
            *[("Bar", 0, 0, None, None)] * 2,
            ("Fort", 0, 1, "lost", 0),
        ]
