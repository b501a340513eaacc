"""The campaign that the model describes, typed in order into a new file, and what must agree with it."""

from contextlib import contextmanager

from ledger.errors import InvalidInput
from tests.support import figures


def type_into(fresh, model):
    numbers, batch = {}, []
    for entry, meant in model.script():
        command = meant
        if "question" in meant:
            fresh.apply(batch)
            batch, asker = [], numbers.get(meant["question"][0])
            ids = [
                q.id
                for q in fresh.owed()
                if q.entry == asker and model.asks(meant["question"], q.subject, q.need)
            ]
            assert ids, f"Typed right, nothing asks for {meant}"
            command = meant | {"question": ids[0]}
        if meant["do"] == "settle":
            command = meant | {"dispute": numbers[meant["dispute"]]}
        batch.append(command)
        numbers[entry] = len(numbers) + 1
    fresh.apply(batch)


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
        return sheet | {"owed": [owed | {"id": None, "entry": None} for owed in sheet["owed"]]}
    return None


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
