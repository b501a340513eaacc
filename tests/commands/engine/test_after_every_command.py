"""The rules that follow every command store their events in a fixed order."""

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.play import play
from commands.engine.run import SlotContext
from ledger.entries import COMMAND_VERSION, Step
from tests.commands.scenes import fight, injury
from tests.support import do, found, man
from tools.generator import Club


def test_a_dead_treasurers_share_is_settled_before_the_captains_heir_is_named():
    club = Club(warbands=2, seed=0)
    scene = [
        found("Us", "dutch", man("Cap"), man("Purser", ability="treasurer"), man("Mate")),
        found("Them", "spanish", man("Foe")),
        fight("Cap", "Purser"),
        injury("Cap", 1),
        do("loot", warband="Us", gold=10),
    ]
    for number, command in enumerate([*scene, injury("Purser", 1)], 1):
        context = SlotContext(club.world, number, Mint(number), SlotDice())
        played = play(context, (number, 0), [Step(command, COMMAND_VERSION, club.day)])
    facts = [type(event.fact).__name__ for event in played.events]
    assert facts[-3:] == ["OfficerDied", "QuestionClosed", "CaptainAppointed"]
