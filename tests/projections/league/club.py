from tests.support import do, found, man

NAMES = ["Gulls", "Larks", "Otters", "Terns", "Wrens"]
FIVE = [found(name, "english", man(f"{name} captain"), date="2026-03-01") for name in NAMES]
GAMES = [["Gulls", "Larks"], ["Otters", "Terns"], ["Wrens"]]
PUBLISH, TURN = do("publish", games=GAMES), do("turn")


def fight(name, *warbands, **more):
    return do("battle", name=name, warbands=list(warbands), **more)


def states(campaign, at=None):
    return [(*game.warbands, game.state) for game in campaign.next_games(at).games]
