"""What holds of every legal campaign, tried on generated ones."""

from collections import Counter
from random import Random

import pytest

import commands.rules  # noqa: F401
from keelbook import Campaign
from ledger.model.warband import CaptainAppointed, CaptainLost
from ledger.storage.application import Ledger
from projections.replay.history import History
from projections.replay.world import World
from tests.support import figures
from tools.generator import MOVERS, generate

SEEDS = range(4)
ENTRIES = 300


@pytest.fixture(scope="module")
def scripts():
    return {seed: generate(ENTRIES, warbands=4 + seed, seed=seed) for seed in SEEDS}


@pytest.fixture(scope="module", params=SEEDS)
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def played(scripts, seed, tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("generated") / "club.keelbook", scripts[seed]) as campaign:
        yield campaign


@pytest.fixture
def history(played):
    ledger = Ledger(played.path)
    yield History(ledger, ledger.check())
    ledger.close()


def cuts(seed):
    return sorted(Random(seed).sample(range(1, ENTRIES), 6))


def test_the_campaigns_use_every_mover_and_also_decline_and_override(scripts):
    moves = [move for script in scripts.values() for move in script]
    assert {move["do"] for move in moves} == MOVERS.keys()
    assert {"decline", "override", "surrender", "benched"} <= {key for move in moves for key in move}


def test_the_sheet_at_n_is_that_of_a_campaign_of_the_first_n_commands(scripts, seed, played, tmp_path):
    for n in cuts(seed):
        with Campaign.create(tmp_path / f"first-{n}.keelbook", scripts[seed][:n]) as short:
            for warband in short.warbands():
                expected = figures(short.sheet(warband))
                assert figures(played.sheet(warband, n)) == expected, f"{warband} at {n}"
                assert figures(played.sheet(warband, n, as_known=True)) == expected, f"{warband} at {n}"


@pytest.mark.parametrize("figure", ["gold", "luck"])
def test_statements_add_up_to_the_sheet_and_every_line_has_a_reason(seed, played, figure):
    founded = {name: played.log(name)[0].entry for name in played.warbands()}
    for at in (*cuts(seed), None):
        for warband in (name for name, entry in founded.items() if at is None or entry <= at):
            statement = played.why(warband, figure, at)
            on_sheet = getattr(played.sheet(warband, at), figure)
            assert sum(line.change for line in statement.lines) == statement.total == on_sheet
            assert all(line.reason for line in statement.lines)


def test_each_stream_replayed_alone_equals_its_part_of_the_whole(history):
    whole = history.story.world.aggregates
    assert set(history.ledger.streams()) - {"entries"} == whole.keys()
    for stream, part in whole.items():
        assert history.ledger.replay(stream).aggregate == part, stream


def test_a_warband_never_has_two_captains(history):
    world, captains = World(), Counter()
    for event in history.story.events():
        world.apply(event)
        warband = event.originator_id
        if isinstance(event.fact, CaptainAppointed):
            captains[warband] += 1
            captain = world.officer(event.fact.officer)
            assert (captains[warband], captain.warband, captain.gone) == (1, warband, None), event
        elif isinstance(event.fact, CaptainLost):
            captains[warband] -= 1
            assert world.officer(event.fact.officer).gone, event
    assert captains.keys() == world.campaign.warbands.keys()


def test_a_sheet_marks_one_serving_captain_or_none(played):
    for warband in played.warbands():
        sheet = played.sheet(warband)
        marked = [(line.name, line.serving) for line in sheet.officers if line.captain]
        assert marked == ([(sheet.captain, True)] if sheet.captain else [])
