"""Situations of a campaign in memory, in which a command can be played again with other values."""

from collections import Counter, defaultdict
from datetime import date
from functools import cache
from itertools import cycle

from attrs import evolve, frozen

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.orders import read_order
from commands.engine.play import play
from commands.engine.run import SlotContext
from keelbook import KeelbookError
from ledger.entries import COMMAND_VERSION, Step
from ledger.streams import BATTLE, CAMPAIGN, OFFICER, WARBAND, kind_of
from projections.replay.world import World
from tests.silence.scenes import SCENES
from tools.generator import Club, proposal

SEEDS = range(2)
ENTRIES = 400


@frozen
class Situation:
    world: World
    """As it was before the move."""
    entry: int
    day: date
    move: dict

    @property
    def purposes(self):
        return read_order(self.move).command.purposes

    def events(self, move):
        """None if it is refused. Whatever the program is asked to roll comes out the same each time."""
        faces = cycle([4, 2, 5, 1, 3, 6])
        context = SlotContext(
            self.world.fork(),
            self.entry,
            Mint(self.entry),
            SlotDice(),
            lambda top: (next(faces) - 1) % top + 1,
        )
        try:
            order = read_order(move)
            step = Step(order.written(), COMMAND_VERSION, self.day)
            return play(context, (self.entry, 0), [step], [order]).events
        except KeelbookError:
            return None

    def with_book(self, book):
        world = self.world.fork()
        world.aggregates[CAMPAIGN] = evolve(world.campaign, book=book)
        return evolve(self, world=world)

    def names(self):
        """A few of each kind of thing that can be named, the move's own warband's first."""
        found = defaultdict(list)
        for stream, thing in reversed(self.world.aggregates.items()):
            if thing and kind_of(stream) in (WARBAND, OFFICER, BATTLE) and not getattr(thing, "gone", None):
                found[kind_of(stream)].append(thing.name)
        own = [band for band in self.world.warbands() if band.name == self.move.get("warband")]
        owned = [thing.name for band in own for thing in (*band.ships.values(), *band.items.values())]
        men = [man.name for band in own for man in self.world.serving(band.id)]
        near = [*men[:2], *found[OFFICER][:2], *found[WARBAND][:3], *found[BATTLE][:2], *owned[:3]]
        return list(dict.fromkeys(near))


@cache
def situations():
    """Every move of the scenes, and from each generated campaign the first of each kind."""
    found = []
    for name, script in SCENES.items():
        club = Club(2, 0)
        for move in script:
            move = move(club) if callable(move) else move
            found.append(_played(club, move))
            assert found[-1], f"The scene “{name}” is refused at {move}."
    for seed in SEEDS:
        club, seen = Club(4, seed), Counter()
        while club.entries < ENTRIES:
            if (move := proposal(club)) and (situation := _played(club, move)):
                kind = move["do"], move.get("question", "-").split("-")[1]
                seen[kind] += 1
                found += [situation] if seen[kind] <= 1 else []
    return found


def _played(club, move):
    before, day = club.world.fork(), club.day
    return Situation(before, club.entries, day, move) if club.accepts(move) else None
