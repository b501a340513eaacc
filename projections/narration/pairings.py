"""Published pairings in words."""

from ledger.events import Event
from ledger.model.pairings import PairingsPublished
from ledger.text.language import _
from projections.narration.narrator import Narrator, tells
from projections.pairings.wording import game_in_words


@tells(PairingsPublished)
def pairings_published(fact: PairingsPublished, event: Event, narrator: Narrator) -> list[str]:
    if not fact.games:
        return [_("The pairings for turn {turn} are withdrawn.", turn=fact.turn)]
    games = (game_in_words([*map(narrator.name, sides)]) for sides in fact.games)
    return [_("Pairings for turn {turn}: {games}.", turn=fact.turn, games="; ".join(games))]
