"""Who beat whom, in a sentence, and whether it was against the odds.

A name is never declined. In Russian the word for a warband stands before it and takes the case, and that
word and its verb follow the number of sides. That is why the English forms come in identical pairs.
"""

from collections.abc import Sequence

from ledger.model.battle import Battle
from ledger.text.language import _, ngettext
from projections.league.meetings import games_of
from projections.league.rating import rating_of
from projections.replay.history import Cut, Moment
from projections.warband.reasons import Namer

UPSET_RATING = 0.75
"""A win is an upset at this share of the loser's rating, or less."""
UPSET_WINS = 3
"""Where the book has no rating, it is one against a side with so many more wins, and twice as many."""


def in_a_row(warbands: Sequence[str], name: Namer) -> str:
    *first, last = [_("{warband}", warband=name(each)) for each in warbands] or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def result_told(battle: Battle, name: Namer) -> str:
    gave_up = [side for side in battle.warbands if any(each.by == side for each in battle.surrenders)]
    losers = [side for side in battle.warbands if battle.result_of(side) == "lost"]
    first = [side for side in battle.warbands if side not in losers] or losers
    where = f" {battle.terrain.label}" if battle.terrain else ""
    n, words = (
        len(first),
        {
            "first": in_a_row(first, name),
            "second": ngettext("{names}", "{names}", len(losers), names=in_a_row(losers, name)),
            "where": f"{where} ({battle.scenario})" if battle.scenario else where,
        },
    )
    if not battle.ended:
        said = ngettext("{first} took the field{where}.", "{first} took the field{where}.", n, **words)
    elif battle.soldiers_won:
        said = _("The soldiers beat {second}{where}.", **words)
    elif battle.draw:
        said = ngettext("{first} fought to a draw{where}.", "{first} fought to a draw{where}.", n, **words)
    elif not battle.winners:
        said = ngettext("{first} fought{where}.", "{first} fought{where}.", n, **words)
    elif battle.solo:
        said = _("{first} beat the soldiers{where}.", **words)
    elif not losers:
        said = _("{first} shared the victory{where}.", **words)
    elif gave_up == losers and all(each.to in first for each in battle.surrenders):
        return ngettext(
            "{first} forced {second} to surrender{where}.",
            "{first} forced {second} to surrender{where}.",
            n,
            **words,
        )
    else:
        said = ngettext("{first} beat {second}{where}.", "{first} beat {second}{where}.", n, **words)
    if gave_up:
        names = in_a_row(gave_up, name)
        said += " " + ngettext("{names} surrendered.", "{names} surrendered.", len(gave_up), names=names)
    return said


def upset_in(moment: Moment, battle: Battle) -> str | None:
    """The odds, if its only winner was far behind a side that it beat."""
    if len(battle.winners) != 1 or battle.solo:
        return None
    (slot, step), (winner,) = battle.place, battle.winners
    then = Moment(moment.history, Cut((slot, step - 1), moment.cut.known_at))
    losers = [side for side in battle.warbands if side != winner]
    if (rating := rating_of(then, winner)) is not None:
        best = max(rating_of(then, side) or 0 for side in losers)
        said = _("The ratings had stood at {low} against {high}.", low=rating, high=best)
        return said if best > 0 and rating <= best * UPSET_RATING else None
    wins, *rivals = (
        sum(e.result_of(side) == "won" for e in games_of(then, side)) for side in (winner, *losers)
    )
    said = _("Their wins had stood at {low} against {high}.", low=wins, high=max(rivals))
    return said if max(rivals) >= max(wins + UPSET_WINS, 2 * wins) else None
