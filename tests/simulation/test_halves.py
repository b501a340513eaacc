"""Random battles, each typed whole in one copy and by its two players in another.

KEELBOOK_SIMULATION_SEEDS plays more of them.
"""

import os
import shutil
from random import Random

import pytest

from keelbook import Campaign, Player
from ledger.model.battle import Surrender
from projections.battle.slip_lines import LINES
from tests.commands.slip.support import MUSTER, Table
from tests.support import do

SEEDS = range(max(24, int(os.environ.get("KEELBOOK_SIMULATION_SEEDS", "0"))))
CREWS = {"Us": ("Cap", "Doc", "Eel", "Mate"), "Them": ("Foe", "Purser", "Thug")}
RIVAL, CAPTIVE = {"Us": "Them", "Them": "Us"}, {"Us": "Lost", "Them": "Gone"}
SHIP = {"Us": "St. Anne", "Them": "Tern"}
MEANWHILE = (
    [],
    [do("buy", warband="Us", item="Rope", price=2)],
    [do("turn")],
    [do("turn"), do("battle", name="Cove", warbands=["Us", "Them"]), do("turn")],
)


def pieces(random):
    """The parts of a game that one player may tell without the other, each with who can tell it."""
    loser, either = random.choice(list(CREWS)), tuple(CREWS)
    yield {"scenario": "Ambush"}, either
    yield {"terrain": random.choice(["land", "sea"])}, either
    yield {"winner": RIVAL[loser]}, either
    stake = {"stake": (CAPTIVE[loser], random.choice(["prisoner", "condemned"]))}
    yield stake, either
    yield stake | {"rescued": True}, either
    surrender = {"Us/Them/surrender": Surrender(loser, RIVAL[loser], paid := random.random() < 0.3)}
    yield surrender, either
    if paid:
        yield surrender | {f"{loser}/{RIVAL[loser]}/paid": 7}, (loser,)
    for side, crew in CREWS.items():
        for key in ("gain", "spend", "lose", "sailors"):
            yield {f"{side}/{key}": random.randint(1, 3)}, either
        yield {f"{side}/{SHIP[side]}/prize": RIVAL[side]}, either
        share = {"Them/treasurer": (random.randint(1, 6), random.randint(1, 6))} if side == "Them" else {}
        yield {f"{side}/loot": random.randint(1, 40)} | share, either
        for man in crew:
            yield {f"{man}/xp": random.randint(1, 3)}, either
            yield from ((piece, either) for piece in fate(random, man, side))


def fate(random, man, side):
    if man in ("Cap", "Foe") or random.random() < 0.3:
        return
    if random.random() < 0.2:
        yield {f"{man}/part": "benched"}
        return
    dice = {f"{man}/part": "out", f"{man}/injury": random.choice([1, 4, 5, 6] if side == "Us" else [1, 2, 5])}
    dice |= {f"{man}/surgeon": random.randint(1, 6)} if man in ("Eel", "Mate") else {}
    dice |= {"Eel/dodger": random.randint(1, 6)} if man == "Eel" else {}
    yield dice
    if random.random() < 0.4:
        yield dice | {f"{man}/captor": RIVAL[side]}


def halves_of(seed):
    random, halves = Random(seed), {side: {} for side in CREWS}
    for piece, tellers in pieces(random):
        for side in tellers:
            halves[side] |= piece if random.random() < 0.4 else {}
    return random, halves


@pytest.fixture(scope="module")
def mustered(tmp_path_factory):
    path = tmp_path_factory.mktemp("halves") / "club.keelbook"
    Campaign.create(path, MUSTER).close()
    return path


@pytest.mark.parametrize("seed", SEEDS)
def test_halves_give_the_battle_typed_whole_or_a_person_is_asked(mustered, tmp_path, seed):
    random, halves = halves_of(seed)
    first, second = random.sample(list(CREWS), 2)
    meanwhile, sent = random.choice(MEANWHILE), dict(halves[second])
    repeated = [name for name in sent if name in halves[first] and name.endswith(("xp", "loot", "sailors"))]
    misheard = random.sample(repeated, min(len(repeated), random.randint(0, 2)))
    sent |= {name: sent[name] + 1 for name in misheard}
    with (
        Campaign(shutil.copy(mustered, tmp_path / "whole.keelbook")) as one,
        Campaign(shutil.copy(mustered, tmp_path / "halved.keelbook")) as other,
    ):
        whole, halved = Table(one), Table(other)
        whole.whole(halves[first] | halves[second])
        halved.whole(halves[first], Player(first, halved.ids[first]))
        for campaign in (one, other) if meanwhile else ():
            campaign.apply(meanwhile)
        assert len(halved.half(sent, Player(second, halved.ids[second]))) == len(misheard)
        assert halved.state() == whole.state()
        assert halved.state("turn:1") == whole.state("turn:1")


def test_the_seeds_play_every_line_that_is_not_read_from_the_book():
    played = {name.split("/")[-1] for seed in SEEDS for half in halves_of(seed)[1].values() for name in half}
    assert {line.key for line in LINES} - played == {"further", "outcome", "misses", "lasting", "lowers"}
