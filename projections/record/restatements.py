"""In words, what a correction, an undo, a move, a backdated ruling or a late entry did to the past."""

from datetime import date

from ledger.entries import EntryRecorded
from ledger.events import RuleWaived
from ledger.places import is_in_order
from ledger.text.language import _
from ledger.text.phrases import worded
from ledger.text.spelling import signature
from projections.record.merges import merge_in_words, origin_in_words
from projections.replay.story import Story


def target_of(record: EntryRecorded) -> int | None:
    """The entry that a correction, a move or an undo names. A ruling and a late entry name none."""
    return None if record.late else record.undoes or record.step.command.get("entry")


def restating_in_words(story: Story, number: int) -> list[str]:
    record = story.entry(number)
    target, reason = target_of(record), worded(record.step.command.get("reason"))
    said = origin_in_words(story, number)
    if not (said and record.late):
        said.append(merge_in_words(story, number) if record.is_merge else _what_it_did(story, number, record))
    if reason and target:
        said.append(_("Reason: {reason}", reason=reason))
    inserted = number in story.slot_of
    others = [n for each in record.rewrites if (n := each.number) != number and (inserted or n != target)]
    if others:
        said.append(_("It changes {entries}.", entries=", ".join(f"#{n}" for n in others)))
    if record.late and (kept := [f"#{n}" for n in others if _kept_by(story, number, n)]):
        said.append(_("Kept as played, against a rule: {entries}.", entries=", ".join(kept)))
    return said


def _what_it_did(story: Story, number: int, record: EntryRecorded) -> str:
    command, target = record.step.command, target_of(record)
    if record.late and story.entry(story.judged_with(number)[0]).step.command["do"] == "side":
        return _("{name} added a side.", name=signature(record.by) or _("The referee"))
    if record.late:
        return _(
            "A late entry, placed after #{entry}.",
            entry=story.stood_before(story.versions(number)[0].slot, number),
        )
    if record.takes_back:
        return _("Undoes the merge #{entry}, with all that it brought.", entry=target)
    if record.judges and (twin := next((each for each in record.twins if each.same_as), None)):
        return _("#{n} and #{other} are one thing, which counts once.", n=twin.same_as, other=twin.entry)
    if record.judges:
        return _("Lets {entries} stand.", entries=", ".join(f"#{each.entry}" for each in record.twins))
    if record.undoes:
        return _("Undoes #{entry}.", entry=target)
    if command["do"] == "move":
        slot = next(each.slot for each in record.rewrites if each.number == target)
        return _(
            "Moves #{entry} to stand after #{other}.", entry=target, other=story.stood_before(slot, number)
        )
    if target and number in story.slot_of:
        if command["insert"] == "before":
            return _("Inserted before #{entry}.", entry=target)
        return _("Inserted after #{entry}.", entry=target)
    if target:
        return _("Corrects #{entry}.", entry=target)
    return _("It restates the history from #{entry} on.", entry=command["since"])


def _kept_by(story: Story, number: int, later: int) -> bool:
    """Whether entry `number` made the later one stand by waiving a rule."""
    waived = [
        {event.fact.rule for event in version.events if type(event.fact) is RuleWaived}
        for version in story.versions(later)
        if version.entry <= number
    ]
    return len(waived) > 1 and bool(waived[-1] - waived[-2])


def is_out_of_order(story: Story, number: int) -> bool:
    """Whether it was typed late, inserted or moved. A backdated ruling was never played, and is not."""
    slot = story.slot_of.get(number)
    return slot is not None and not is_in_order(slot) and "since" not in story.entry(number).step.command


def was_corrected(story: Story, number: int) -> bool:
    """Whether what was typed has changed. An entry that only ran again was not corrected."""
    typed = [[step.command for step in version.steps] for version in story.versions(number)]
    return typed[:1] != typed[-1:]


def struck_out() -> str:
    """In place of the lines of a version that holds no command."""
    return _("The entry is struck out, and counts for nothing.")


def played_and_entered(played: date, entered: date) -> str:
    return _("Played {day}, entered {later}.", day=played, later=entered)
