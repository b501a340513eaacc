"""The inputs of one injury under Owed. `injury_inputs.html` shows them, there and on the slip."""

from commands.slip.writing import LATER, topic_fields
from keelbook.web.forms import Command
from keelbook.web.slip import sent_along, values_sent
from projections.battle.slips import TOPICS

OPTIONAL_DICE = ("surgeon", "dodger")
FOLLOWING_DICE = (*OPTIONAL_DICE, "further")


def injury_given(prefix: str, die: str) -> Command:
    """The fields of a command, from the inputs that begin so. Empty if all of it waits."""
    first, *rest = TOPICS["injury"]
    values = {line.key: values_sent(line, prefix + line.key) for line in rest}
    values[first.key] = values_sent(first, prefix + die) or (LATER,)
    values |= {key: sent for key in first.along if (sent := sent_along(prefix + key))}
    return topic_fields(first.key, values)
