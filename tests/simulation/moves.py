"""The moves of a simulated club. Each writes what it means in the model, and returns its script or None."""

from ledger.model.dice import Purpose
from tests.simulation.places import NEVER_LATE, SLIP
from tools.generator import MOVERS

FIGURES = ("gold", "luck", "gain", "spend", "lose", "misses", "xp")


def play(sim):
    return sim.enter(sim.propose())


def write_in_the_book(sim):
    return sim.enter(sim.propose(do="remember"))


def correction(entry, commands, **more):
    return [{"do": "correct", "entry": entry, "with": commands, "reason": "misheard", **more}]


def amend(sim):
    """Changes figures, and either changes the dice or leaves them out, to be reused."""
    entry, random, model = sim.some_entry(), sim.club.random, sim.model
    (old,) = model.commands[entry]
    new = old | {key: old[key] + random.randint(1, 3) for key in FIGURES if key in old}
    if old.get("out"):
        new["out"] = old["out"][1:]
    if reuse := "dice" in old and sim.club.chance(0.3):
        typed = {key: value for key, value in new.items() if key != "dice"}
    elif "dice" in old:
        new["dice"] = {die: rethrown(random, die, faces) for die, faces in old["dice"].items()}
    if new == old and not reuse:
        return None
    model.write(model.order.record(stands=False), {entry: [new]})
    return correction(entry, [sim.as_typed(typed if reuse else new)], looked_up=True)


def rethrown(random, die, faces):
    return [
        random.randint(1, Purpose(die).sides) for _face in (faces if isinstance(faces, list) else [faces])
    ]


def void(sim):
    entry, model = sim.some_entry(), sim.model
    # Without its founding, little of a warband's story would be left to test.
    if model.commands[entry][0]["do"] == "found" and sim.club.chance(0.8):
        return None
    model.write(model.order.record(stands=False), {entry: []})
    return correction(entry, [])


def insert(sim):
    neighbour, side, order = sim.some_entry(), sim.club.pick(["before", "after"]), sim.model.order
    index = order.beside(neighbour, side)
    move = sim.propose(index)
    if move.keys() & {"question", "entry", "dispute"}:
        return None
    entry = order.record(index)
    order.inserted_after[entry] = neighbour if side == "after" else None
    sim.model.write(entry, {entry: [move]})
    return correction(neighbour, [move], insert=side)


def ruling_since(sim):
    model, order = sim.model, sim.model.order
    since = sim.club.pick(entry for entry in model.standing() if entry not in sim.rulings_since)
    ruling = {"do": "ruling", **MOVERS["ruling"](sim.club)}
    entry = order.record(order.before(since) if order.is_late(since) else order.after_number(since - 1))
    day = {"date": model.commands[since][0]["date"]} if sim.dated else {}
    model.write(entry, {entry: [ruling | day]})
    sim.rulings_since.add(entry)
    return [ruling | {"since": since}]


def undo(sim):
    if not sim.model.replaced:
        return None
    sim.model.order.record(stands=False)
    sim.model.undo(max(sim.model.replaced))
    return [{"do": "undo"}]


def undo_a_late_entry(sim):
    model = sim.model
    if not (entry := sim.club.pick(each for each in model.replaced if each in model.set_aside)):
        return None
    model.order.record(stands=False)
    model.undo(entry)
    return [{"do": "undo", "entry": entry}]


def move(sim):
    places, model = sim.places(), sim.model
    battle = sim.club.pick(line.entry for line in places.lines if line.began and sim.club.chance(0.5))
    entry, point = battle or sim.some_entry(), sim.some_point()
    if model.commands[entry][0]["do"] in NEVER_LATE:
        return None
    moved, index = places.with_aftermath(entry), places.at(point)
    number = model.order.record(stands=False)
    model.order.given[number] = point
    model.write(number, {}, model.order.put(moved, len(model.order.spots) - 1 if index is None else index))
    return [{"do": "move", "entry": entry, "as_of": point, "reason": "it was played then"}]


def late(sim):
    point = sim.some_point()
    return sim.enter(sim.propose(sim.places().at(point), late=True), point)


def late_game(sim):
    """A batch: a battle, and an aftermath that gives the same point, names the battle, or only answers."""
    point = sim.some_point()
    index = sim.places().at(point)
    if index is None:
        return None
    battle = sim.propose(index, late=True, do="battle")
    script = sim.enter(battle, point)
    for _count in range(sim.club.random.randint(1, 5)):
        last = sim.model.order.head
        played = sim.places().line(last).played
        if not played.events or script[-1].get("roll"):
            break
        command = sim.propose(sim.model.order.after(last), late=True, battle=played.events[0].stamp.battle)
        if sim.club.chance(0.5):
            more = sim.enter(command, point, after=last)
        else:
            more = sim.enter(of_battle(command, battle), after=last)
        script += more
        if not more:
            break
    return script


def late_aftermath(sim):
    places = sim.places()
    if not (battle := sim.club.pick(places.late_battles())):
        return None
    index = sim.model.order.after(places.last_of(battle))
    return sim.enter(
        of_battle(sim.propose(index, late=True, battle=battle.began.originator_id), battle.command)
    )


def second_half(sim, *, at_once=False):
    """A batch: more men out or benched, perhaps the winner, and an aftermath that names the battle."""
    club, order, ended = sim.club, sim.model.order, sim.places().ended_battles()
    if not (line := club.pick(ended[-1:] if at_once else ended)):
        return None
    world = sim.reading.world(sim.model, sim.places().on_the_slip(line, {"do": "side"}))
    battle = world.battle(line.began.originator_id)
    unhurt = [world.name(man) for side in battle.sides for man in side.fought[1:] if man not in battle.out]
    club.random.shuffle(unhurt)
    side = {"do": "side", "battle": battle.name, "out": unhurt[: club.random.randint(1, 2)]}
    side |= {"benched": unhurt[2:3]} if club.chance(0.3) else {}
    side |= {} if battle.result_of(battle.warbands[0]) else {"winner": world.name(club.pick(battle.warbands))}
    script = sim.enter(side | ({"date": battle.day.isoformat()} if sim.dated else {}))
    for do in (each for each in SLIP[1:] if club.chance(0.5) and not script[-1].get("roll")):
        command = sim.propose(sim.places().on_the_slip(line, {"do": do}), late=True, do=do, battle=battle.id)
        if command["do"] == do and sim.places().line(order.head).played.events:
            script += sim.enter(command | {"battle": battle.name})
    return script


def second_half_at_once(sim):
    return second_half(sim, at_once=True)


def confirm(sim):
    """One of the last battles, of whatever turn."""
    if not (line := sim.club.pick(sim.places().ended_battles()[-3:])):
        return None
    command = {"do": "confirm", "battle": line.command["name"]}
    command["warband"] = sim.club.pick(line.command["warbands"])
    return sim.enter(command | ({"date": sim.day or sim.club.day.isoformat()} if sim.dated else {}))


def of_battle(command, battle):
    if battle["do"] != "battle" or command["do"] in ("battle", "answer", "found", "scenario"):
        return command
    return {"battle": battle["name"]} | command


RESTATING = {
    "correct": (amend, void, insert),
    "ruling": (ruling_since,),
    "undo": (undo, undo_a_late_entry),
    "move": (move,),
    "side": (second_half,),
}
LATE = (late, late_game, late_aftermath)
