"""What a correction may do, but is often a slip. The preview points it out."""

from collections import Counter
from collections.abc import Iterator, Sequence

from commands.engine.orders import Order
from commands.engine.play import Played
from commands.engine.registry import COMMANDS
from commands.past.restating import Restatement
from ledger.entries import Step
from ledger.model.officer import OfficerJoined
from ledger.places import slot_number
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.narration import Narrator
from projections.replay.story import Story, Version


def slips(restatement: Restatement, order: Order | None) -> Iterator[str]:
    undoing = order and order.command.do == "undo"
    story, rewritten = restatement.story, restatement.result.rewritten
    for slot, edit in restatement.edits.items():
        if edit.steps is not None and (versions := story.versions(slot_number(slot))):
            if not undoing:
                yield from _another_kind(versions[-1], edit.steps)
                yield from _dropped_parts(story, versions, edit.steps)
            if slot in rewritten:
                yield from _renamed(versions[-1], rewritten[slot])
                yield from _transferred(restatement, versions[-1], rewritten[slot])


def _another_kind(stands: Version, steps: Sequence[Step]) -> Iterator[str]:
    """A command of another kind most often means a mistyped entry number."""
    old, new = _kinds(stands.steps), _kinds(steps)
    if old and new and set(old).isdisjoint(new):
        yield _(
            "Check the entry number: entry {n} is of one kind ({old}), and this is of another ({new}). "
            "If that is a slip, a saved correction can be undone.",
            n=slot_number(stands.slot),
            old=_in_words(old),
            new=_in_words(new),
        )


def _in_words(kinds: Sequence[str]) -> str:
    return "; ".join(quoted(_(COMMANDS[do].summary).partition(".")[0]) for do in kinds)


def _kinds(steps: Sequence[Step]) -> list[str]:
    return list(dict.fromkeys(step.command["do"] for step in steps))


def _dropped_parts(story: Story, versions: Sequence[Version], steps: Sequence[Step]) -> Iterator[str]:
    """An entry may hold several commands, and whoever amends it may have only one of them in mind."""
    stands = versions[-1]
    if len(stands.steps) < 2:
        return
    unchanged = [step.command for step in steps]
    amended = Counter(step.command["do"] for step in steps if step.command not in _commands(stands.steps))
    for index, step in enumerate(stands.steps):
        if step.command in unchanged:
            unchanged.remove(step.command)
        elif amended[step.command["do"]]:
            amended[step.command["do"]] -= 1
        else:
            lines = Narrator(story.world.name).tell([e for e in stands.events if e.stamp.place[1] == index])
            yield _(
                "Entry {n} holds several commands, and this drops one of them: {what}",
                n=slot_number(stands.slot),
                what=" ".join(lines) or _in_words([step.command["do"]]),
            )


def _commands(steps: Sequence[Step]) -> list[object]:
    return [step.command for step in steps]


def _renamed(stands: Version, played: Played) -> Iterator[str]:
    was = {e.originator_id: e.fact.name for e in stands.events if type(e.fact) is OfficerJoined}
    for event in played.events:
        if type(event.fact) is OfficerJoined and was.get(event.originator_id, now := event.fact.name) != now:
            yield _(
                "{now} is taken to be {was}, with all of that career.", now=now, was=was[event.originator_id]
            )


def _transferred(restatement: Restatement, stands: Version, played: Played) -> Iterator[str]:
    was = {e.originator_id: e.fact.warband for e in stands.events if type(e.fact) is OfficerJoined}
    for event in played.events:
        if (
            type(now := event.fact) is OfficerJoined
            and was.get(event.originator_id, now.warband) != now.warband
        ):
            yield _(
                "{name} now joins {now} instead of {was}, and takes all of his career there.",
                name=now.name,
                now=restatement.result.world.name(now.warband),
                was=restatement.story.world.name(was[event.originator_id]),
            )
