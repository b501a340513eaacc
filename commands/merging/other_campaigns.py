"""Refusing a file that is no copy of this campaign, and saying what it is."""

from ledger.errors import Refused
from ledger.text.language import _
from projections.record.seasons import earlier_seasons, season_of
from projections.replay.history import History


def check_is_a_copy(ours: History, theirs: History, other: str) -> None:
    """`other` names their file."""
    if ours.ledger.head_at(0) != theirs.ledger.head_at(0):
        raise Refused(_what_it_is(ours, theirs, other))


def _what_it_is(ours: History, theirs: History, other: str) -> str:
    if found := season_of(earlier_seasons(ours.now()), theirs.checkpoint()):
        season, relation = found
        said = _("{other} is an earlier season, {name}. Nothing was stored.", other=other, name=season.name)
        if relation == "same":
            advice = _("All of its games were already counted when this season was begun.")
        else:
            advice = _(
                "Merge it into that season's file, where its games belong. If that changes a warband, "
                "enter the difference here, or begin this season again from that file."
            )
        return f"{said} {advice}"
    if season_of(earlier_seasons(theirs.now()), ours.checkpoint()):
        return _(
            "{other} is a later season than this one. Nothing was stored. "
            "Open a copy of that season, and merge it there.",
            other=other,
        )
    return _("{other} is another campaign, not a copy of this one. Nothing was stored.", other=other)
