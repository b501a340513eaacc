"""A game placed two turns back costs little more than one recorded at the end."""

import json
import shutil
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import click

from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign, KeelbookError
from tools.generator.club import Move

ENTRIES, TURNS_BACK, BATTLE = 10_000, 2, "The forgotten game"


def run(bench: Bench) -> Iterator[Result]:
    original, file = bench.campaign(ENTRIES), bench.folder / "late" / "late.keelbook"
    turn = bench.script(ENTRIES).read_text("utf-8").splitlines().count('{"do": "turn"}') + 1
    point = f"turn:{turn - TURNS_BACK}"
    with Campaign(original) as campaign:
        game = _game(campaign, point)

    def fresh_copy() -> None:
        shutil.rmtree(file.parent, ignore_errors=True)
        file.parent.mkdir()
        shutil.copyfile(original, file)

    def recording(label: str, commands: list[Move], script: Path) -> Process:
        script.write_text("".join(json.dumps(command) + "\n" for command in commands))
        return Process(label, keelbook(file, "apply", script), fresh_copy)

    at_the_end, late = bench.time(
        recording("a game at the end", game, bench.folder / "game.jsonl"),
        recording(f"a game as of {point}", _as_of(game, point), bench.folder / "late-game.jsonl"),
        rounds=7,
    )
    with Campaign(file) as after:
        if after.sheet(game[0]["warbands"][0], f"battle:{BATTLE}").turn != turn - TURNS_BACK:
            raise click.ClickException("The game is not in its turn.")
    yield Result("time for a late game over one at the end", late.seconds / at_the_end.seconds, at_most=1.5)


def _game(campaign: Campaign, point: str) -> list[Move]:
    """A battle and its aftermath, for the first two warbands that can play it both then and now."""
    for sides in combinations(campaign.warbands(), 2):
        game: list[Move] = [{"do": "battle", "name": BATTLE, "warbands": sides, "out": []}]
        for side in sides:
            then, now = (
                [man.name for man in campaign.sheet(side, at).officers if man.status == "fit"]
                for at in (point, None)
            )
            fit = [name for name in then if name in now]
            game[0]["out"] += fit[-1:]
            game += [
                {"do": "injury", "officer": name, "dice": {"injury": 6}, "outcome": "recovered"}
                | {"decline": ["surgeon", "dodger"]}
                for name in fit[-1:]
            ]
            game += [{"do": "xp", "officer": name, "gain": 1} for name in fit[:-1]]
            game.append({"do": "loot", "warband": side, "gold": 30})
        try:
            for commands in (game, _as_of(game, point)):
                campaign.apply(commands, dry_run=True)
        except KeelbookError:
            continue
        return game
    raise click.ClickException("No two warbands can play the game.")


def _as_of(game: list[Move], point: str) -> list[Move]:
    return [command | {"as_of": point, "keep_all": True} for command in game]
