"""Publishing the turn's pairings. They announce games, and neither allow nor forbid any."""

from typing import Annotated, Any

from attrs import frozen

from commands.engine.fields import Name, Reads, ask, at_path, list_of
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import InvalidInput
from ledger.model.league import PairingsPublished
from ledger.references import Holds
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _


@frozen(kw_only=True)
class Game:
    warbands: Annotated[tuple[str, ...], list_of(Name, longest=6), Holds.NAME_OR_ID] = ask(
        N_("The warbands that are to meet, or the one that has a bye.")
    )


def _read_games(games: Any) -> Any:
    """A game may be a bare list of names, as `pairings` prints it."""
    if isinstance(games, list | tuple):
        games = [{"warbands": game} if isinstance(game, list | tuple) else game for game in games]
    return list_of(Game).read(games)


@command(
    "publish",
    N_("Publish this turn's pairings, in place of any published before."),
    {"games": [{"warbands": ["Sea Hounds", "Zeeleeuwen"]}]},
)
class Publish(Command):
    games: Annotated[tuple[Game, ...], Reads(_read_games)] = ask(
        N_("The games, each with its warbands. An empty list withdraws the pairings.")
    )

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        games: list[tuple[str, ...]] = []
        listed: set[str] = set()
        for index, game in enumerate(self.games):
            with at_path("games", index):
                games.append(_sides(run, game, listed))
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, PairingsPublished(run.world.campaign.turn, tuple(games)))


def _sides(run: Run, game: Game, listed: set[str]) -> tuple[str, ...]:
    if not game.warbands:
        raise InvalidInput(_("A game needs at least one warband."))
    warbands = [run.warband(name) for name in game.warbands]
    for warband in warbands:
        if warband.id in listed:
            raise InvalidInput(_("{name} is listed twice.", name=warband.name))
        listed.add(warband.id)
    return tuple(warband.id for warband in warbands)
