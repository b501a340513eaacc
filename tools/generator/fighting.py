"""Movers for battles and what follows them. Their base-book figures are made-up inputs, not rules."""

from ledger.model.dice import Purpose
from ledger.model.officer import Officer
from ledger.model.vocabulary import Ability, GearFate, Outcome, Status
from tools.generator.club import Club, Move, mover


@mover("battle", 3)
def battle(club: Club) -> Move | None:
    waiting = club.waiting()
    if len(waiting) < 2 or (club.owed() and club.chance(0.9)):
        return None
    sides = club.random.sample(waiting, 3 if len(waiting) > 2 and club.chance(0.1) else 2)
    out, benched = [], []
    for side in sides:
        fit = [man.name for man in club.world.serving(side.id) if man.status is Status.FIT]
        club.random.shuffle(fit)
        # The first always comes through, so no warband dies out.
        out += fit[1 : 1 + club.random.randint(0, 3)]
        benched += fit[4:5] if club.chance(0.2) else []
    names = [side.name for side in sides]
    name = club.name("Tortuga", "Nassau", "Маракайбо")
    move: Move = {"name": name, "warbands": names, "out": out, "date": club.day.isoformat()}
    if benched:
        move["benched"] = benched
    if club.chance(0.3):
        move["surrender"] = {"by": names[0], "to": names[1], "compensated": club.chance(0.3)}
    return move


@mover("surrender", 0.3, after=("battle",))
def surrender(club: Club) -> Move | None:
    last = club.warband().last_battle
    fought = club.world.battle(last) if last else None
    if (
        not fought
        or fought.solo
        or fought.draw
        or fought.surrenders
        or fought.turn != club.world.campaign.turn
    ):
        return None
    by, to = map(club.world.name, club.random.sample(fought.warbands, 2))
    return {"battle": fought.name, "warband": by, "to": to, "compensated": club.chance(0.3)}


@mover("turn", 2)
def turn(club: Club) -> Move | None:
    return {} if len(club.waiting()) < 2 and (not club.owed() or club.chance(0.1)) else None


def awaiting_injury_roll(club: Club) -> Officer | None:
    question = club.pick(club.owed("injury"))
    return club.world.officer(question.subject) if question else None


def injury_die(club: Club, officer: Officer) -> Move:
    return {"injury": club.random.randint(1 if club.can_lose(officer) else 2, 6)}


@mover("injury", 10)
def injury(club: Club) -> Move | None:
    if not (officer := awaiting_injury_roll(club)):
        return None
    dice, declined = injury_die(club, officer), []
    helpers = [Purpose.SURGEON] if club.world.holder(officer.warband, Ability.SURGEON) else []
    for purpose in helpers + [Purpose.DODGER] * (officer.ability is Ability.DODGER):
        if club.chance(0.15):
            declined.append(purpose.value)
        elif club.chance(0.8):
            dice |= club.throw(purpose)
    book = club.mostly(outcome=club.random.choice(list(Outcome)).value, misses=club.random.randint(1, 2))
    return {"officer": officer.name, "dice": dice, **book} | ({"decline": declined} if declined else {})


@mover("capture", 4)
def capture(club: Club) -> Move | None:
    officer, captor = awaiting_injury_roll(club), club.warband()
    if not officer and not {"release", "escape", "hang", "take", "deal"} <= club.played:
        officer = club.pick(club.world.serving(club.warband().id))
    return {"officer": officer.name, "captor": captor.name} if officer else None


@mover("release", 1.5, after=("capture",))
def release(club: Club) -> Move | None:
    if not (officer := club.prisoner()):
        return None
    gear = club.random.choice(list(GearFate)).value
    return {"officer": officer.name, **club.mostly(gear=gear, luck=club.random.randint(0, 2))}


@mover("escape", 1.5, after=("capture",))
def escape(club: Club) -> Move | None:
    officer = club.prisoner()
    return {"officer": officer.name, **club.mostly(dice=club.throw(Purpose.ESCAPE))} if officer else None


@mover("hang", 0.5, after=("capture",))
def hang(club: Club) -> Move | None:
    if not (officer := club.prisoner()) or not club.can_lose(officer):
        return None
    dice = club.mostly(dice=club.throw(Purpose.DODGER)) if officer.ability is Ability.DODGER else {}
    return {"officer": officer.name, **dice}


@mover("succeed", 8)
def succeed(club: Club) -> Move | None:
    tie = club.pick(club.owed("officer"))
    return {"officer": club.world.name(club.random.choice(tie.options))} if tie else None


@mover("answer", 3)
def answer(club: Club) -> Move | None:
    if not (question := club.pick(club.owed())):
        return None
    need, die = question.need, question.die
    given: Move
    if die is Purpose.INJURY:
        given = {"dice": injury_die(club, club.world.officer(question.subject))}
    elif die and die.optional and club.chance(0.2):
        given = {"decline": [die.value]}
    elif die:
        given = {"dice": club.throw(die, 2 if die is Purpose.TREASURER else 1)}
    elif need in ("options", "lists"):
        given = {need: club.random.sample(question.options, min(6, len(question.options)))}
    elif need == "skill" and not question.options:
        given = {need: club.name("Fencer", "Глазомер")}
    elif question.options:
        given = {need: club.world.name(club.random.choice(question.options))}
    elif need == "treasurer-injury":  # It settles itself when his injury is rolled.
        return None
    else:
        given = {need: club.random.randint(1, 2)}
    return {"question": question.id, **given}
