"""The club that plays a generated campaign: its world, its dice, and the registry of its movers."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from random import Random
from typing import Any, TypeVar

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.orders import read_order
from commands.engine.play import play
from commands.engine.run import SlotContext
from commands.rules.recruiting.ranks import MOST_OFFICERS
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import Refused
from ledger.events import Event, Stamp
from ledger.model.campaign import CampaignOpened
from ledger.model.dice import Purpose
from ledger.model.officer import Officer
from ledger.model.questions import Question
from ledger.model.rulings import default_readings
from ledger.model.warband import Warband
from ledger.storage.application import FORMAT_VERSION
from ledger.streams import CAMPAIGN
from projections.replay.world import World

T = TypeVar("T")
Move = dict[str, Any]
Mover = Callable[["Club"], Move | None]
"""Proposes a command's fields as a player would type them, or None if there is no occasion for it."""

MOVERS: dict[str, Mover] = {}
WEIGHTS: dict[str, float] = {}
COMES_AFTER: dict[str, tuple[str, ...]] = {}
STAND_INS: dict[str, str] = {}
FIRST_DAY = date(2010, 1, 1)


def mover(do: str, weight: float, after: tuple[str, ...] = ()) -> Callable[[Mover], Mover]:
    """`weight` is how often the mover is asked, against the others. `after` are the commands that give it
    an occasion, which are asked for more often until it has had one."""

    def register(propose: Mover) -> Mover:
        MOVERS[do], WEIGHTS[do], COMES_AFTER[do] = propose, weight, after
        return propose

    return register


def stand_in(do: str, of: str) -> Callable[[Mover], Mover]:
    """Takes some turns of a mover whose command changes no figure. It must draw nothing from `club.random`,
    and so, unlike a new mover, leaves all the other moves of a seeded campaign as they were."""

    def register(propose: Mover) -> Mover:
        MOVERS[do], STAND_INS[of] = propose, do
        return propose

    return register


class Club:
    def __init__(self, warbands: int, seed: int) -> None:
        if warbands < 2:
            raise ValueError("A campaign needs at least two warbands.")
        self.size = warbands
        self.random = Random(seed)
        self.entries = 0
        self.played: set[str] = set()
        self.world = World()
        opened = CampaignOpened(FORMAT_VERSION, "generated", default_readings())
        self.world.apply(Event(CAMPAIGN, 1, Stamp(0, ((0, 0), 0), FIRST_DAY), opened))
        self._last_battle: str | None = None
        self._names = 0

    def accepts(self, move: Move) -> bool:
        """Plays the command, or takes it back if the rules refuse it. A malformed one is a mover's bug."""
        number, order = self.entries + 1, read_order(move)
        undo: dict[str, Any] = {}
        context = SlotContext(self.world, number, Mint(number), SlotDice(), undo=undo)
        try:
            played = play(context, (number, 0), [Step(order.written(), COMMAND_VERSION, self.day)], [order])
        except Refused:
            for stream, before in undo.items():
                if before is None:
                    del self.world.aggregates[stream]
                else:
                    self.world.aggregates[stream] = before
            return False
        self.entries = number
        self.played.add(move["do"])
        if move["do"] == "battle":
            self._last_battle = played.events[0].stamp.battle
        return True

    def follow(self, world: World, entries: int, battle: str | None = None) -> None:
        """Turns to a campaign that is recorded elsewhere, and to the aftermath of `battle`, if given."""
        self.world, self.entries = world, entries
        if battle not in world.aggregates:  # A battle of the same batch may have been refused.
            battle = self.pick(band.last_battle for band in world.warbands() if band.last_battle)
        self._last_battle = battle

    # What a mover looks at

    @property
    def is_full(self) -> bool:
        return len(self.playing()) >= self.size

    def playing(self) -> list[Warband]:
        return [warband for warband in self.world.warbands() if not warband.retired_in]

    @property
    def day(self) -> date:
        """The club plays one turn a week."""
        return FIRST_DAY + timedelta(weeks=self.world.campaign.turn - 1)

    def at_table(self) -> list[Warband]:
        """The warbands of the battle whose aftermath is being entered. All, if none or a solo game is."""
        if self._last_battle is None or self.world.battle(self._last_battle).solo:
            return self.world.warbands()
        return [self.world.warband(each) for each in self.world.battle(self._last_battle).warbands]

    def warband(self) -> Warband:
        return self.random.choice(self.at_table())

    def prisoner(self) -> Officer | None:
        held = self.pick(self.warband().prisoners)
        return self.world.officer(held) if held else None

    def owed(self, need: str | None = None) -> list[Question]:
        questions = (question for warband in self.world.warbands() for question in warband.owed.values())
        return [question for question in questions if need in (None, question.need)]

    def waiting(self) -> list[Warband]:
        """The warbands that have not fought in this turn."""
        world, turn = self.world, self.world.campaign.turn
        return [
            warband
            for warband in self.playing()
            if not warband.last_battle or world.battle(warband.last_battle).turn < turn
        ]

    def can_lose(self, officer: Officer) -> bool:
        """False once the roster is so long that the dead could soon not be replaced."""
        return len(self.world.warband(officer.warband).officers) < MOST_OFFICERS * 0.9

    # Chance

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, things: Iterable[T]) -> T | None:
        listed = list(things)
        return self.random.choice(listed) if listed else None

    def mostly(self, **fields: Any) -> Move:
        """The fields, with one left out now and then so that it becomes owed."""
        return {key: value for key, value in fields.items() if self.chance(0.9)}

    def throw(self, purpose: Purpose, count: int = 1) -> Move:
        """Always table dice: the program's own rolls would differ each time that the script is applied."""
        faces = [self.random.randint(1, purpose.sides) for _die in range(count)]
        return {purpose.value: faces if count > 1 else faces[0]}

    def name(self, *stems: str) -> str:
        self._names += 1
        return f"{self.random.choice(stems)} {self._names}"
