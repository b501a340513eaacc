"""Names, notes, posts, absences, lasting injuries and departures in words."""

from ledger.events import Event
from ledger.model.holdings import shown_name
from ledger.model.roster import (
    AbsenceSet,
    InjuryCured,
    InjuryLasted,
    Noted,
    OfficerDismissed,
    OutsiderNamed,
    PostAssigned,
    Renamed,
    WarbandRetired,
    WoundCarried,
)
from ledger.text.language import _, ngettext
from projections.narration.holdings import with_reason
from projections.narration.narrator import Narrator, tells


@tells(Renamed)
def renamed(fact: Renamed, event: Event, narrator: Narrator) -> str:
    return _("{was} is now called {name}.", was=fact.was, name=fact.name)


@tells(Noted)
def noted(fact: Noted, event: Event, narrator: Narrator) -> str:
    return _("Note on {name}: {text}", name=narrator.subject(event), text=fact.text or "-")


@tells(PostAssigned)
def post_assigned(fact: PostAssigned, event: Event, narrator: Narrator) -> str:
    if fact.post is None:
        return _("{name} holds no post now.", name=narrator.subject(event))
    return _("{name} takes a post: {post}.", name=narrator.subject(event), post=shown_name(fact.post))


@tells(AbsenceSet)
def absence_set(fact: AbsenceSet, event: Event, narrator: Narrator) -> list[str]:
    name = narrator.subject(event)
    away = ngettext("{name} is away for {n} game.", "{name} is away for {n} games.", fact.games, name=name)
    return with_reason(away if fact.games else _("{name} is back.", name=name), fact.text)


@tells(InjuryLasted)
def injury_lasted(fact: InjuryLasted, event: Event, narrator: Narrator) -> list[str]:
    said = [_("{name} has a lasting injury: {injury}.", name=narrator.subject(event), injury=fact.injury)]
    if fact.house:
        said.append(_("That injury is the club's own: a house rule."))
    if fact.spared and fact.floored:
        said.append(
            _("{what} stays as it is, at the club's own floor: a house rule.", what=fact.spared.label)
        )
    elif fact.spared:
        said.append(_("{what} stays as it is: it can get no worse.", what=fact.spared.label))
    return said


@tells(InjuryCured)
def injury_cured(fact: InjuryCured, event: Event, narrator: Narrator) -> list[str]:
    name = narrator.subject(event)
    said = [_("{name} is cured of: {injury}.", name=name, injury=fact.injury)] if fact.injury else []
    if fact.capped and fact.injury and fact.injury.lowers:
        said.append(_("{what} stays as it is: it can get no better.", what=fact.injury.lowers.label))
    if fact.games:
        said.append(
            ngettext(
                "{name} recovers {n} game sooner.", "{name} recovers {n} games sooner.", fact.games, name=name
            )
        )
    return said


@tells(OfficerDismissed)
def dismissed(fact: OfficerDismissed, event: Event, narrator: Narrator) -> str:
    return _("{name} is dismissed.", name=narrator.subject(event))


@tells(WarbandRetired)
def retired(fact: WarbandRetired, event: Event, narrator: Narrator) -> str:
    return _("{warband} leaves the campaign.", warband=narrator.subject(event))


@tells(WoundCarried)
def wound_carried(fact: WoundCarried, event: Event, narrator: Narrator) -> str:
    name = narrator.subject(event)
    return ngettext(
        "{name} is wounded, and must miss {n} game.",
        "{name} is wounded, and must miss {n} games.",
        fact.misses,
        name=name,
    )


@tells(OutsiderNamed)
def outsider_named(fact: OutsiderNamed, event: Event, narrator: Narrator) -> str:
    return _("{warband} has not joined the campaign.", warband=fact.name)
