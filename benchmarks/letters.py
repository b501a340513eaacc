"""A season that came by letter is not much larger, and a letter costs about what a late entry does.

Times are this process's own, and the two ways take turns, so other work on the machine does not count.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import click

from benchmarks.harness import Bench, Result
from keelbook import Campaign
from tools.generator.club import Move

ENTRIES, WARBANDS, LETTERS_SINCE = 1_000, 8, 5


def run(bench: Bench) -> Iterator[Result]:
    folder = bench.folder / "letters"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    season = list(_season())
    forgotten = _game(
        "The forgotten game", 0, 4, date.fromisoformat(season[-LETTERS_SINCE - 1][1][0]["date"])
    )
    with (
        Campaign.create(folder / "typed.keelbook") as typed,
        Campaign.create(folder / "posted.keelbook") as club,
    ):
        for index, (warband, commands) in enumerate(season):
            if index == len(season) - LETTERS_SINCE:
                letter, point = _letter(club, "Band 0", forgotten), str(len(club.log()))
            typed.apply(commands)
            club.take_letters(_letter(club, warband, commands), prefer="allow")
        if [each.gold for each in typed.sheets()] != [each.gold for each in club.sheets()]:
            raise click.ClickException("The two seasons differ.")
        click.echo(
            f"  {len(typed.log())} entries in {len(season)} letters; a game's has {len(letter)} characters"
        )
    sizes = club.path.stat().st_size / typed.path.stat().st_size
    yield Result("size of a season by letter over one typed in place", sizes, at_most=3)
    late = [each | {"as_of": point} for each in forgotten]
    ways = (lambda copy: copy.take_letters(letter), lambda copy: copy.apply(late))
    for label, is_open in (("with the file to open", False), ("in a running program", True)):
        laps = [[_seconds(club.path, way, is_open) for way in ways] for _round in range(bench.rounds or 7)]
        by_letter, as_late = map(median, zip(*laps, strict=True))
        click.echo(f"  {label}: a letter {by_letter:.3f} s, a late game {as_late:.3f} s")
        yield Result(f"time for a letter over a late game, {label}", by_letter / as_late, at_most=2)


def _seconds(original: Path, way: Callable[[Campaign], object], is_open: bool) -> float:
    shutil.rmtree(folder := original.with_name("work"), ignore_errors=True)
    folder.mkdir()
    file, start = shutil.copy(original, folder), time.process_time()
    with Campaign(file) as copy:
        if is_open:
            copy.waiting()
            start = time.process_time()
        way(copy)
        return time.process_time() - start


def _letter(club: Campaign, warband: str, commands: list[Move]) -> str:
    with Campaign(shutil.copyfile(club.path, club.path.with_name("phone.keelbook"))) as phone:
        phone.apply(commands)
        return phone.letter(club.checkpoint(), warband)


def _season() -> Iterator[tuple[str, list[Move]]]:
    """Each founding is a letter, and so is each game."""
    for band in range(WARBANDS):
        men = [
            {"name": f"{post} {band}", "rank": rank, "primary": "pistols", "secondary": "speed"}
            | {"captain": post == "Captain"}
            for post, rank in (("Captain", "veteran"), ("Mate", "novice"))
        ]
        founding = {"do": "found", "warband": f"Band {band}", "nation": "english", "gold": 200, "luck": 5}
        yield f"Band {band}", [founding | {"officers": men, "date": "2025-01-01"}]
    entries, number = WARBANDS, 0
    while entries < ENTRIES:
        day, one = date(2025, 1, 2) + timedelta(7 * (number // 4)), number % 4 * 2
        game = _game(f"Game {number}", one, one + 1, day)
        game += [{"do": "turn", "date": str(day)}] * (number % 4 == 3)
        yield f"Band {one}", game
        entries, number = entries + len(game), number + 1


def _game(name: str, one: int, other: int, day: date) -> list[Move]:
    sides = [f"Band {one}", f"Band {other}"]
    out = [f"Mate {one}", f"Mate {other}"]
    game: list[Move] = [{"do": "battle", "name": name, "warbands": sides, "out": out, "winner": sides[0]}]
    game += [{"do": "injury", "officer": each, "dice": {"injury": 6}, "outcome": "recovered"} for each in out]
    game += [{"do": "loot", "warband": side, "gold": 30 + len(name)} for side in sides]
    game += [{"do": "buy", "warband": sides[0], "item": f"Rope for {name}", "price": 5, "rarity": "common"}]
    return [each | {"by": f"Player {one}", "date": str(day)} for each in game]
