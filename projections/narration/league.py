"""Tallies, players, pairings and what came from an earlier season, in words."""

from ledger.events import Event
from ledger.model.league import (
    FlagRaised,
    PairingsPublished,
    PlayerNamed,
    PointsAdjusted,
    TallyMoved,
    tally_title,
)
from ledger.model.seasons import CareerCarried
from ledger.text.language import _
from ledger.text.league_points import from_halves, points_in_words
from projections.league.games import game_in_words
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


@tells(PointsAdjusted)
def points_adjusted(fact: PointsAdjusted, event: Event, narrator: Narrator) -> list[str]:
    change = points_in_words(from_halves(fact.halves), signed=True)
    said = _("{warband}: league points {change}.", warband=narrator.subject(event), change=change)
    return with_reason(said, fact.text)


@tells(PlayerNamed)
def player_named(fact: PlayerNamed, event: Event, narrator: Narrator) -> str:
    if fact.name is None:
        return _("{warband} has no player's name now.", warband=narrator.subject(event))
    return _("{warband} is played by {player}.", warband=narrator.subject(event), player=fact.name)


@tells(PairingsPublished)
def pairings_published(fact: PairingsPublished, event: Event, narrator: Narrator) -> list[str]:
    if not fact.games:
        return [_("The pairings for turn {turn} are withdrawn.", turn=fact.turn)]
    games = (game_in_words([*map(narrator.name, sides)]) for sides in fact.games)
    return [_("Pairings for turn {turn}: {games}.", turn=fact.turn, games="; ".join(games))]


@tells(CareerCarried)
def career_carried(fact: CareerCarried, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} has a career behind him. XP earned: {xp}. Advances taken: {advances}.",
        name=narrator.subject(event),
        xp=fact.earned_xp,
        advances=fact.advances,
    )


@tells(FlagRaised)
def flag_raised(fact: FlagRaised, event: Event, narrator: Narrator) -> str:
    return _(
        "{warband} raises its flag: {emblem}, {colour}.",
        warband=narrator.subject(event),
        emblem=fact.flag.emblem.label,
        colour=fact.flag.colour.label,
    )
