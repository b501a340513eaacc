"""How a campaign stands to the seasons before it."""

from collections.abc import Iterable

from attrs import frozen

from ledger.model.campaign import WarbandListed
from ledger.model.seasons import Champion, EarlierSeason
from ledger.storage.seals import Checkpoint
from ledger.streams import CAMPAIGN
from ledger.text.language import _
from projections.replay.history import Moment


@frozen
class Season:
    """An earlier season, as it stood when the next was begun."""

    name: str
    checkpoint: str
    warbands: dict[str, str]
    """For the id that a warband had there, its id here."""
    champions: tuple[Champion, ...] = ()

    def champions_in_words(self) -> str:
        return f"{self.name}: {', '.join(map(str, self.champions))}"

    def __str__(self) -> str:
        return _(
            "This season goes on from {name}, at {checkpoint}.", name=self.name, checkpoint=self.checkpoint
        )


def earlier_seasons(moment: Moment) -> tuple[Season, ...]:
    return tuple(
        Season(s.name, s.checkpoint, carried_ids(moment, s), s.champions) for s in moment.campaign.follows
    )


def carried_ids(moment: Moment, season: EarlierSeason) -> dict[str, str]:
    """A name means the first warband that bore it, whatever has been renamed or founded since."""
    facts = (event.fact for event in reversed(moment.history.stream(CAMPAIGN)))
    first = {fact.name: fact.warband for fact in facts if type(fact) is WarbandListed}
    return {was: first[name] for was, name in season.warbands.items() if name in first}


def season_of(seasons: Iterable[Season], code: Checkpoint) -> tuple[Season, str] | None:
    """The earlier season that `code` was taken from, and how its last checkpoint stands to that.

    Only that checkpoint is known here. So one from before it is "earlier", and needs that season's file.
    """
    for season in seasons:
        if (last := Checkpoint.read(season.checkpoint)).campaign == code.campaign:
            if code.entry == last.entry:
                return season, "same" if code == last else "fork"
            return season, "earlier" if code.entry < last.entry else "shortened"
    return None


def season_in_words(season: Season, relation: str) -> str:
    if relation == "same":
        return _("This season was begun from exactly that checkpoint of {name}.", name=season.name)
    if relation == "earlier":
        return _(
            "It is from an earlier season, {name}. Check it against that season's file.", name=season.name
        )
    return _(
        "It is from an earlier season, {name}, but from entries that the new season was begun without. "
        "Ask the referee.",
        name=season.name,
    )
