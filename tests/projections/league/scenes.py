"""Three small warbands, and the games between them. Every figure is made up."""

from tests.support import do, found, man

CLUB = [
    found("Gulls", "dutch", man("Hale"), man("Reed", "novice"), luck=1),
    found("Larks", "english", man("Joost"), luck=2),
    found("Otters", "spanish", man("Ruiz"), luck=3),
]


def book(**figures):
    return do("remember", figures=figures)


def game(name, *warbands, **result):
    return do("battle", name=name, warbands=list(warbands), **result)


def row(campaign, warband, at=None):
    return next(each for each in campaign.standings(at) if each.warband == warband)
