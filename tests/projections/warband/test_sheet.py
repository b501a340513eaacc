import pytest

from keelbook import Campaign
from tests.support import figures, json_lines, tortuga_commands

EXPECTED = json_lines("tortuga.expected.jsonl")


@pytest.mark.parametrize("row", EXPECTED, ids=[str(row["after_line"]) for row in EXPECTED])
def test_the_example_gives_each_expected_sheet(tortuga, tmp_path, row):
    warband, line = row["warband"], row["after_line"]
    sheet = figures(tortuga.sheet(warband, line))
    assert [sheet[key] for key in ("gold", "luck", "captain")] == [row["gold"], row["luck"], row["captain"]]
    officers = {officer["name"]: officer for officer in sheet["officers"]}
    assert officers.keys() == row["officers"].keys()
    for name, expected in row["officers"].items():
        assert {key: officers[name][key] for key in expected} == expected
    with Campaign.create(tmp_path / "short.keelbook", tortuga_commands()[:line]) as short:
        assert figures(short.sheet(warband)) == sheet
