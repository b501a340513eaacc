"""Tallies and players' names in words."""

from ledger.events import Event
from ledger.model.players import PlayerNamed
from ledger.model.tallies import TallyMoved, tally_title
from ledger.text.language import _
from projections.narration.holdings import with_reason
from projections.narration.narrator import Narrator, tells


@tells(TallyMoved)
def tally_moved(fact: TallyMoved, event: Event, narrator: Narrator) -> list[str]:
    name, tally = narrator.subject(event), tally_title(fact.name)
    said = with_reason(
        _("{name}: {tally} {change:+}.", name=name, tally=tally, change=fact.change), fact.text
    )
    if fact.unlisted:
        said.append(_("The club's book has no tally “{tally}”, so it is only on the sheet.", tally=tally))
    return said


@tells(PlayerNamed)
def player_named(fact: PlayerNamed, event: Event, narrator: Narrator) -> str:
    if fact.name is None:
        return _("{warband} has no player's name now.", warband=narrator.subject(event))
    return _("{warband} is played by {player}.", warband=narrator.subject(event), player=fact.name)
