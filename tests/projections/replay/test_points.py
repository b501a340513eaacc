from datetime import date

import pytest

from keelbook import KeelbookError
from projections.replay.points import Point
from tests.support import do

LILY = "Чёрная лилия"
POINTS = [
    ("before:Tortuga", 165, 3),
    ("battle:Tortuga", 195, 7),
    ("turn:2", 210, 5),
    ("2026-03-13", 195, 7),
    ("13.03.2026", 195, 7),
    (date(2026, 3, 12), 165, 3),
    (11, 215, 7),
    ("turn:1", 195, 7),
    ("before:maracaibo", 195, 7),
    ("battle:Maracaibo", 210, 5),
]


@pytest.mark.parametrize(("point", "gold", "luck"), POINTS)
def test_every_kind_of_point_is_found_before_and_after_a_correction(tortuga, point, gold, luck):
    def both_views():
        sheets = (tortuga.sheet(LILY, point, as_known=known) for known in (False, True))
        return [(sheet.gold, sheet.luck) for sheet in sheets]

    assert both_views() == [(gold, luck)] * 2
    founding = tortuga.log()[3].commands[0] | {"gold": 400}
    tortuga.record(do("correct", entry=4, with_=[founding], reason="misread"))
    assert both_views() == [(gold + 100, luck), (gold, luck)]


@pytest.mark.parametrize("point", ["turn:3", "2099-01-01", 43])
def test_the_open_turn_and_a_later_day_are_now(tortuga, point):
    assert tortuga.sheet(LILY, point) == tortuga.sheet(LILY)


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        (44, "future"),
        ("turn:4", "no turn 4"),
        ("battle:Tortugo", "Tortuga"),
        ("soon", "not a point"),
        pytest.param(10**5000, "not a point", id="endless"),
        (3, "not in the campaign"),
        ("2026-03-05", "not in the campaign"),
    ],
)
def test_a_point_that_does_not_exist_is_refused(tortuga, point, cause):
    with pytest.raises(KeelbookError, match=cause):
        tortuga.sheet(LILY, point)


def test_an_aftermath_typed_later_is_on_the_sheet_for_the_battles_day(tortuga):
    tortuga.record(do("loot", warband=LILY, gold=9))
    assert tortuga.sheet(LILY, "2026-03-27").gold == 219


def test_an_aftermath_ends_at_the_warbands_next_battle(tortuga):
    tortuga.record(do("battle", name="Nassau", warbands=[LILY, "Sea Hounds"]))
    tortuga.record(do("loot", warband=LILY, gold=9))
    assert [tortuga.sheet(LILY, f"battle:{name}").gold for name in ("Île-à-Vache", "Nassau")] == [210, 219]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("#12", "12"),
        ("ход 2", "turn:2"),
        ("place: 7", "place:7"),
        ("до Salt Key", "before:Salt Key"),
        ("after:Reef: the return", "battle:Reef: the return"),
        ("2026-03-13", "2026-03-13"),
        ("конец", "end"),
    ],
)
def test_a_point_is_written_as_text_that_reads_back(typed, text):
    point = Point.read(typed)
    assert (str(point), Point.read(text)) == (text, point)
