"""The moves that restate history. Each returns a command and what it changes in the model, or None."""

from ledger.model.dice import Purpose
from tools.generator import MOVERS

FIGURES = ("gold", "luck", "gain", "spend", "lose", "misses", "xp")


def correction(entry, commands, **more):
    return {"do": "correct", "entry": entry, "with": commands, "reason": "misheard", **more}


def amend(sim):
    """Changes figures, and either changes the dice or leaves them out, to be reused."""
    entry, random = sim.some_entry(), sim.club.random
    old, *rest = sim.model.commands[entry]
    if rest:
        return None
    new = old | {key: old[key] + random.randint(1, 3) for key in FIGURES if key in old}
    if old.get("out"):
        new["out"] = old["out"][1:]
    if reuse := "dice" in old and sim.club.chance(0.3):
        typed = {key: value for key, value in new.items() if key != "dice"}
    elif "dice" in old:
        new["dice"] = {die: rethrown(random, die, faces) for die, faces in old["dice"].items()}
    typed = typed if reuse else new
    if "question" in new:
        typed = typed | {"question": sim.questions[entry]}
    return (correction(entry, [typed]), {entry: [new]}) if new != old or reuse else None


def rethrown(random, die, faces):
    return [
        random.randint(1, Purpose(die).sides) for _face in (faces if isinstance(faces, list) else [faces])
    ]


def void(sim):
    entry = sim.some_entry()
    # Without its founding, little of a warband's story would be left to test.
    if sim.model.commands[entry][0]["do"] == "found" and sim.club.chance(0.8):
        return None
    return correction(entry, []), {entry: []}


def insert(sim):
    entry, side = sim.some_entry(), sim.club.pick(["before", "after"])
    move = sim.propose(before=entry)
    if move.keys() & {"question", "entry", "dispute"}:
        return None
    return correction(entry, [move], insert=side), {sim.head + 1: [move]}


def ruling_since(sim):
    ruling = {"do": "ruling", **MOVERS["ruling"](sim.club)}
    plain = [entry for entry in sim.model.order if entry not in sim.rulings_since]
    return ruling | {"since": sim.club.pick(plain)}, {sim.head + 1: [ruling]}


def undo(sim):
    return ({"do": "undo"}, sim.model.replaced[max(sim.model.replaced)]) if sim.model.replaced else None


RESTATING = {"correct": (amend, void, insert), "ruling": (ruling_since,), "undo": (undo,)}
