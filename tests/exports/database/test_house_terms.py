import sqlite3
from contextlib import closing

from tests.support import do, found, man


def test_house_terms_are_marked_and_an_ability_has_its_reminder(campaign, tmp_path):
    terms = {
        "nations": {"Portuguese": {"text": "From Goa."}},
        "abilities": {"Lookout": {"text": "Sees far."}},
    }
    crew = man("Rui", ability="Lookout"), man("Vasco", ability="surgeon")
    campaign.apply(
        [
            do("remember", figures=terms),
            found("Owls", "Portuguese", *crew),
            found("Larks", "dutch", man("Piet")),
        ]
    )
    campaign.export(tmp_path / "club.db", "sqlite")
    with closing(sqlite3.connect(tmp_path / "club.db")) as database:
        nations = database.execute("select nation, house_nation from warbands order by name").fetchall()
        men = database.execute("select ability, house_ability from officers order by name").fetchall()
    assert nations == [("dutch", 0), ("Portuguese", 1)]
    assert men == [(None, None), ("Lookout", "Sees far."), ("surgeon", None)]
