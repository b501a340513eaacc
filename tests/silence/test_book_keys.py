"""No figure of the book is dropped in silence: another value changes what an entry stores, or a view.

The keys come from `PATTERNS`, so a new one fails until a scene gives a rule or a view cause to read it.
The pages that only list the book do not count.
"""

from collections import defaultdict
from functools import cache

import pytest

from commands.engine.registry import COMMANDS
from commands.past.restating import outcome
from exports.as_json import to_json
from keelbook import Campaign
from keelbook.typed import fields_of
from ledger.model.campaign import FigureRecorded
from projections.book.keys import PATTERNS, pattern_of
from tests.silence.scenes import LEAGUE, LEAGUE_BOOK
from tests.silence.trials import situations
from tests.support import do, figures


class WatchedBook(dict):
    def __init__(self, figures):
        super().__init__(figures)
        self.wanted = []

    def get(self, key, default=None):
        self.wanted.append(key)
        return super().get(key, default)


def values(pattern):
    """As they are stored. None is the blank."""
    if isinstance(pattern.kind, type):
        return [None, *([each.value] if pattern.many else each.value for each in pattern.kind)]
    return [
        None,
        *{
            "number": [pattern.low, pattern.low + 1, min(pattern.high, 50)],
            "points": [-1, 0.5],
            "ascending": [[1], [20, 1000]],
            "flag": [True, False],
            "rarity": ["common", "6+"],
        }.get(pattern.kind, ["Zed", "Yan"]),
    ]


def leaning_on_the_book(situation):
    """The move, and the move without each optional field that may stand in for a figure."""
    move = situation.move | ({"roll": True} if situation.purposes else {})
    optional = [key for key, field in fields_of(COMMANDS[move["do"]]).items() if not field.required]
    return [move, *({key: move[key] for key in move if key != left} for left in optional if left in move)]


@cache
def readers():
    """By pattern: each move that asks for one of its keys, with that key."""
    found = defaultdict(list)
    for situation in situations():
        for move in leaning_on_the_book(situation):
            book = WatchedBook(situation.world.campaign.book)
            situation.with_book(book).events(move)
            for key in dict.fromkeys(book.wanted):
                found[pattern_of(key)].append((situation, move, key))
    return found


def changes_an_entry(pattern, situation, move, key):
    """Only two values count, or a value against the blank where the entry stands without the figure."""
    results = []
    for value in values(pattern):
        book = {
            name: each
            for name, each in (situation.world.campaign.book | {key: value}).items()
            if each is not None
        }
        events = situation.with_book(book).events(move)
        if value is not None or events is not None:
            results.append(events and outcome(e for e in events if type(e.fact) is not FigureRecorded))
    return any(each != results[0] for each in results)


def views(club):
    sheets = [club.sheet(name) for name in club.warbands()]
    said = [
        to_json(club.standings()),
        club.briefing(["Us", "Them"]),
        club.house_terms().nations,
        club.tallies("Us"),
        club.rules().rules,
    ]
    return [*map(figures, sheets), [man.skills_due for sheet in sheets for man in sheet.officers], *said]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("league") / "club.keelbook", LEAGUE) as club:
        yield club


def changes_a_view(club, pattern):
    """The figure is changed to another, and put back."""
    for key, (usual, other) in LEAGUE_BOOK.items():
        if pattern_of(key) is pattern:
            before = views(club)
            club.record(do("remember", figures={key: other}))
            after = views(club)
            club.record(do("remember", figures={key: usual}))
            assert views(club) == before
            return after != before
    return False


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.key)
def test_another_figure_changes_an_entry_or_a_view(pattern, league):
    assert changes_a_view(league, pattern) or any(
        changes_an_entry(pattern, *reader) for reader in readers()[pattern]
    ), "Have a rule or a view read it, and give it an occasion in tests/silence/scenes.py."


@pytest.mark.parametrize("item", ["rapier", "superior-rapier"])
@pytest.mark.parametrize("column", ["price", "rarity", "resale"])
def test_the_supplements_own_items_follow_the_book_too(item, column):
    pattern = pattern_of(key := f"items.{item}.{column}")
    assert any(changes_an_entry(pattern, *reader) for reader in readers()[pattern] if reader[2] == key)
