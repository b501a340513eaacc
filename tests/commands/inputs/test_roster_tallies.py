"""Rosters that have the club's tallies under their own names, and other loose labels."""

from keelbook import survey_roster

BOOK = {"tallies.HMS prizes.of": "warband", "tallies.Kills.of": "officer"}
ROSTER = """Warband,Salts
Nation,dutch
Gold,43
Luck,2
{label}

Officer,Rank,Primary list,Secondary list,Gear,{column}
Joost (captain),veteran,pistols,speed,{gear},3
Jan,novice,pistols,speed,,
Total,,,,,3
"""


def survey(label="", column="kills", gear="", **more):
    text = ROSTER.format(label=label, column=column, gear=gear)
    return survey_roster(text.encode(), "csv", {}, book=BOOK, **more)


def test_a_column_or_label_named_as_a_tally_gives_its_counts():
    for label in ("HMS prizes: 2", "HMS prizes,2"):
        roster = survey(label)
        assert roster.command["tallies"] == [{"name": "HMS prizes", "count": 2}]
        counts = [man.get("tallies") for man in roster.command["officers"]]
        assert counts == [[{"name": "kills", "count": 3}], None]
        assert roster.report.passed_in_words(doubtful=True) == []


def test_another_column_can_be_said_to_be_a_tally():
    assert "Duels" in survey(column="Duels").report.passed_in_words(doubtful=True)[0]
    joost = survey(column="Duels", columns={"Duels": "tallies"}).command["officers"][0]
    assert joost["tallies"] == [{"name": "Duels", "count": 3}]


def test_a_ship_outside_a_table_is_told_what_it_needs():
    for label in ("Ship: Petrel", "Ship,Petrel"):
        (passed,) = survey(label).report.passed_in_words(doubtful=True)
        assert passed.startswith("A ship is read from a table") and "Petrel" in passed


def test_a_count_before_an_item_is_read_with_a_remark():
    roster = survey(gear="2 pistols")
    assert roster.command["officers"][0]["gear"] == [{"name": "pistols", "count": 2}]
    assert roster.report.remarks == ("Cell E8: “2 pistols” is read as 2 of the item “pistols”.",)
