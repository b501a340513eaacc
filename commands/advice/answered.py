"""Two players may answer one question. The second is told what the first recorded."""

from commands.engine.orders import Order
from commands.engine.receipts import receipt
from ledger.errors import Refused
from ledger.model.warband import QuestionClosed
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.replay.story import Story


def refuse_if_answered(order: Order, story: Story) -> None:
    """For a command that has been refused: this says why better, if its question was closed."""
    if order.command.do != "answer":
        return
    closed = QuestionClosed(fold(order.written()["question"]))
    if any(closed.id in warband.owed for warband in story.world.warbands()):
        return
    versions = (versions[-1] for versions in reversed(story.slots.values()))
    if version := next((each for each in versions if any(e.fact == closed for e in each.events)), None):
        number = version.events[0].stamp.number
        lines = receipt(
            number, version.steps[0].command["do"], version.events, story.world, totals=False
        ).lines
        by = story.entry(number).by
        said = _(
            "That question is no longer open: entry {n} settled it.", n=f"{number} ({by})" if by else number
        )
        raise Refused("\n".join((said, *lines))) from None
