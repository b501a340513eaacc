"""Seeded seasons whose past changes. The result equals the story typed in time, or a person was asked."""

from random import Random

import pytest

from commands.engine.receipts import Blocked
from keelbook import Campaign
from tests.simulation.test_simulation import LONG_SEEDS
from tests.simulation.typed_right import state
from tests.support import do, found, man, officer

SEEDS = range(24 * LONG_SEEDS)
MEN = ("Hale", "Reed")
START = [
    found("Gulls", "english", *(man(name, xp=20) for name in MEN)),
    found("Larks", "dutch", man("Joost")),
]
THRESHOLDS = (21, 22, 24, 27, 29)
BOOK = do("remember", figures={"xp.thresholds": list(THRESHOLDS)})


def battle(number, **more):
    return (
        do("battle", name=f"Game {number}", warbands=["Gulls", "Larks"], date=f"2026-03-{number + 1:02}")
        | more
    )


def advances_earned(script, name):
    xp = 20 + sum(each["gain"] for each in script if each["do"] == "xp" and each["officer"] == name)
    return sum(threshold <= xp for threshold in THRESHOLDS)


def season_of_advances(campaign, random):
    """Plays it, and returns the commands with every advance written as `advance`, in the order typed."""
    script = []

    def enter(command, meant=None):
        script.append(meant or command)
        return campaign.record(command)

    for command in (*START, BOOK):
        enter(command)
    for number in range(4):
        enter(battle(number))
        for name in MEN:
            enter(do("xp", officer=name, gain=random.randint(1, 3)))
        owed = campaign.owed()
        for question in random.sample(owed, random.randint(len(owed) // 2, len(owed))):
            roll = {"dice": {"advance": random.choice([4, 5, [6, 4]])}, "skill": f"Trick {len(script)}"}
            advance = do("advance", officer=question.subject, **roll)
            if question.id in [each.id for each in campaign.owed()] and random.random() < 0.6:
                enter(do("answer", question=question.id, **roll), advance)
            else:
                enter(advance)
        if random.random() < 0.5:
            enter(do("turn"))
    return script


def each_advance_after_its_xp(script):
    """The story typed in time, and the advances that its XP never earns."""
    typed, waiting = [], []
    for command in script:
        (waiting if command["do"] == "advance" else typed).append(command)
        for advance in list(waiting):
            taken = sum(each["do"] == "advance" and each["officer"] == advance["officer"] for each in typed)
            if taken < advances_earned(typed, advance["officer"]):
                waiting.remove(advance)
                typed.append(advance)
    return typed, waiting


def figures_of(campaign):
    """Advances are alike, so it does not matter after which battle the one that is left is owed."""
    sheets = state(campaign)
    for sheet in sheets.values():
        sheet["owed"] = sorted(each["prompt"] for each in sheet["owed"])
    return sheets


def typed_in_time(folder, script):
    with Campaign.create(folder / "in-time.keelbook") as fresh:
        fresh.apply(script)
        return figures_of(fresh)


@pytest.mark.parametrize("seed", SEEDS)
def test_xp_that_changes_across_thresholds_costs_nobody_an_advance(campaign, tmp_path, seed):
    random = Random(seed)
    script = season_of_advances(campaign, random)
    before = figures_of(campaign)
    index = random.choice([n for n, each in enumerate(script) if each["do"] == "xp"])
    other = script[index] | {"gain": random.choice([0, 4, 5])}
    change, script[index : index + 1] = [
        (other | {"gain": 2, "as_of": index}, [other | {"gain": 2}, script[index]]),
        (do("correct", entry=index + 1, with_=[other], reason="misread"), [other]),
        (do("undo", entry=index + 1), []),
    ][seed % 3]
    typed, unearned = each_advance_after_its_xp(script)
    if unearned:
        with pytest.raises(Blocked) as asked:
            campaign.record(change)
        assert len(asked.value.preview.blocked) == len(unearned)
        return
    entry = campaign.record(change).entry
    assert figures_of(campaign) == typed_in_time(tmp_path, typed)
    campaign.record(do("undo", entry=entry))
    assert figures_of(campaign) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_late_wound_is_served_as_it_would_have_been_or_the_referee_is_asked(campaign, tmp_path, seed):
    random = Random(seed)
    earned = [random.random() < 0.4 for _game in range(4)]
    games = [[battle(2 * n + 1), do("xp", officer=MEN[earns], gain=1)] for n, earns in enumerate(earned)]
    campaign.apply([*START, *(command for game in games for command in game)])
    first, misses = random.randrange(4), random.randint(1, 2)
    late = [
        battle(2 * first, out=["Reed"]),
        do("injury", officer="Reed", dice={"injury": 2}, misses=misses),
    ]
    sent = [late[0] | {"as_of": f"before:Game {2 * first + 1}"}, late[1] | {"battle": late[0]["name"]}]
    if not any(earned[first : first + misses]):
        campaign.apply(sent)
        games.insert(first, late)
        assert figures_of(campaign) == typed_in_time(tmp_path, [*START, *(c for game in games for c in game)])
        return
    with pytest.raises(Blocked, match="Reed would now miss this game"):
        campaign.apply(sent)
    campaign.apply([sent[0], sent[1] | {"keep_all": True}])
    reed = officer(campaign, "Reed")
    assert (reed.xp, reed.misses) == (20 + sum(earned), max(misses - earned[first:].count(False), 0))
