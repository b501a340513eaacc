"""The campaign that the model describes, typed in order into a new file, and what must agree with it."""

from contextlib import contextmanager

from ledger.errors import InvalidInput
from tests.simulation.places import SLIP
from tests.simulation.reading import asked_first_by, without_effect
from tests.support import figures


def type_into(fresh, model, spare_rolls, battles):
    """Returns the second halves that it made part of their battles. `battles` must be named by entry."""
    numbers, batch, halved = {}, [], set()
    script, joined = halves_joined(model.script())
    for number, (entry, meant) in enumerate(script, 1):
        if spare := spare_rolls.get(entry):
            meant = meant | {"dice": {die: face for die, face in meant["dice"].items() if die not in spare}}
        meant = meant | {"battle": battles[entry]} if battles.get(entry) else meant
        command = without_effect(entry, meant) if meant["do"] == "confirm" else meant
        halved |= {meant["battle"]} if meant["do"] == "side" else set()
        if meant["do"] in (*SLIP, "scar") and meant.get("battle") in halved:  # Here, not by the slip.
            command = meant | {"as_of": number - 1}
        if "question" in meant:
            fresh.apply(batch)
            batch, asker = [], numbers.get(joined.get(asked_by := meant["question"][0], asked_by))
            fitting = [q for q in fresh.owed() if model.asks(meant["question"], q.subject, q.need)]
            ids = [q.id for q in asked_first_by(asker, fitting)]
            assert ids, f"Typed right, nothing asks for {meant}"
            command = meant | {"question": ids[0]}
        if meant["do"] == "battle":  # It stands here, whatever its day.
            command = meant | {"as_of": "end"}
        if meant["do"] == "settle":
            command = meant | {"dispute": numbers[meant["dispute"]]}
        if meant["do"] == "decline":
            command = meant | {"entry": numbers[meant["entry"]]}
        batch.append(command)
        numbers[entry] = number
    fresh.apply(batch)
    return joined


def halves_joined(script):
    """A half that stands right after its battle is typed in it. Also gives the battle's entry for each.

    A kept half stays apart: it may name a man who has by then served his missed game in that battle.
    """
    whole, joined = [], {}
    for entry, command in script:
        first, battle = whole[-1] if whole else (None, {})
        is_half = command["do"] == "side" and "override" not in command
        if is_half and (battle.get("do"), battle.get("name")) == ("battle", command["battle"]):
            men = {
                key: [*dict.fromkeys([*battle.get(key, ()), *command.get(key, ())])]
                for key in ("out", "benched")
            }
            added = {key: command[key] for key in command.keys() & {"winner"}}
            whole[-1], joined[entry] = (first, battle | men | added), first
        else:
            whole.append((entry, command))
    return whole, joined


@contextmanager
def unless_not_founded():
    try:
        yield
    except InvalidInput as error:
        if "not in the campaign at that point" not in error.message:
            raise


def sheet_at(campaign, warband, point=None):
    """Without entry numbers and question ids. None if the warband has not been founded by then."""
    with unless_not_founded():
        sheet = figures(campaign.sheet(warband, point))
        return sheet | {"owed": [*map(_asked, sheet["owed"])]}
    return None


def _asked(owed):
    """An entry that had no battle keeps none when one is put before it, and no script can type that."""
    of_the_game = owed["need"] in ("injury", "surgeon", "dodger", "further")
    return owed | {"id": None, "entry": None, "battle": owed["battle"] if of_the_game else None}


def state(campaign):
    """All that two campaigns must agree on today."""
    found = {}
    for warband in campaign.warbands():
        sheet = found[warband] = sheet_at(campaign, warband)
        for figure in ("gold", "luck"):
            statement = campaign.why(warband, figure)
            changes = sheet[f"{figure} changes"] = [line.change for line in statement.lines]
            assert sum(changes) == statement.total == sheet[figure]
        captains = [each["name"] for each in sheet["officers"] if each["captain"]]
        assert captains == ([sheet["captain"]] if sheet["captain"] else [])
    return found
