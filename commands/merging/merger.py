"""The steps of a merge: compare the copies, settle what is in question, order, decide, and draft entries."""

from collections.abc import Collection
from datetime import datetime

from attrs import evolve

from commands.engine.draft import Draft
from commands.engine.receipts import Blocked, BlockedEntry, Preview
from commands.merging.copies import Copies, Side
from commands.merging.done_in_both import end_turns_once, settle_moves, settle_pairings
from commands.merging.games import settle_games, settle_halves
from commands.merging.namesakes import number_namesakes
from commands.merging.ordering import merged_order, slots_for
from commands.merging.outcome import Answers, Decision, Outcome
from commands.merging.recording import Recording
from commands.merging.renumbering import same_candidate
from commands.merging.settings import settle_figures, settle_rulings
from commands.merging.typed_twice import settle_doubles, settle_newcomers
from commands.merging.undone import restore_what_stands, settle_undone_merges
from commands.merging.views import Choice, Merge, MergedEntry
from commands.merging.which_version import settle_things
from commands.past.edits import Edit, Edits
from commands.past.previews import judged
from commands.past.restating import Restatement
from ledger.errors import Refused
from ledger.places import Slot, slot_number
from ledger.text.language import _
from ledger.text.phrases import Phrase, worded
from projections.record.restatements import struck_out, target_of
from projections.record.seasons import earlier_seasons, season_of
from projections.replay.history import History

SETTLING = (
    settle_undone_merges,
    settle_things,
    restore_what_stands,
    settle_moves,
    end_turns_once,
    settle_newcomers,
    settle_games,
    settle_doubles,
    settle_halves,
    settle_rulings,
    settle_figures,
    settle_pairings,
)


def draft_merge(
    ours: History,
    theirs: History,
    other: str,
    answers: Answers,
    by: str | None,
    now: datetime,
    by_link: bool = False,
    *,
    without: Collection[int] = (),
    on_top: bool = False,
) -> tuple[Merge, Draft | None]:
    """There is no draft if nothing is new, or if something is still in question. `other` names their file."""
    check_is_a_copy(ours, theirs, other)
    copies = Copies(ours, theirs, without)
    if not copies.has_news:
        return Merge(other, copies.fork), None
    outcome = Outcome(copies, answers)
    for settle in SETTLING:
        settle(outcome)
    preview = draft = None
    if not outcome.open_questions:
        number_namesakes(outcome)
        _lead_to_what_stays(outcome)
        order = merged_order(outcome)
        slots = slots_for(outcome, order)
        story, preview = _decided(outcome, slots)
        if not outcome.open_questions:
            draft = Recording(outcome, slots, story.result, order).write(other, by, now, by_link, on_top)
    again = (number for held in copies.undone_by(copies.ours).values() for number in held)
    merge = Merge(
        other,
        copies.fork,
        tuple(_listed(copies.theirs, number) for number in (*again, *copies.theirs.unseen)),
        outcome.open_questions,
        tuple(each for each in outcome.questions if each.answer),
        tuple(outcome.notes),
        preview,
        unasked=tuple(sorted(answers.decide.keys() - {each.id for each in outcome.questions})),
    )
    return merge, draft


def _lead_to_what_stays(outcome: Outcome) -> None:
    if outcome.in_play & {*outcome.same_as, *outcome.partial}:
        redirects = outcome.redirects()
        for number in outcome.entries():
            if (version := outcome.version(number)).steps and (
                led := redirects.version(version)
            ) is not version:
                outcome.versions[number] = led


def _decided(outcome: Outcome, slots: dict[int, Slot]) -> tuple[Restatement, Preview]:
    """Decides the story again for as long as the referee has answers for the entries that it blocks."""
    reason, keep = Phrase.KEPT_IN_A_MERGE, set[int]()
    while True:
        story = Restatement(outcome.ours.story, same_candidate)
        story.add(outcome.copies.last + 1, _edits(outcome, slots, keep, reason.code))
        try:
            preview = judged(story)
        except Blocked as blocked:
            choices = {
                each.entry: _ask_about(outcome, each, blocked.preview, keep)
                for each in blocked.preview.causes
            }
            keep |= {number for number, choice in choices.items() if choice is Choice.KEEP}
            void = [number for number, choice in choices.items() if choice is Choice.VOID]
            outcome.amend(Phrase.COULD_NOT_STAND, dict.fromkeys(void, ()))
            if not any(choices.values()):
                return story, evolve(blocked.preview, warnings=())
            outcome.questions = [each for each in outcome.questions if each.answer]
        else:
            if story.result.kept:
                outcome.decisions.append(Decision(reason, tuple(map(slot_number, story.result.kept))))
            return story, evolve(preview, warnings=())


def _edits(outcome: Outcome, slots: dict[int, Slot], keep: set[int], reason: str) -> Edits:
    slot_of, theirs, edits = outcome.ours.story.slot_of, outcome.theirs, Edits()
    changed = {*slots, *outcome.versions, *keep}
    # A restatement needs a first change, although their corrections may only repeat ours.
    for number in changed or outcome.ours.order[-1:]:
        version = outcome.versions.get(number)
        stands = version if version and version.steps else None
        is_theirs = stands and theirs.stands(number) and stands.steps == theirs.standing(number).steps
        edits[slots.get(number) or slot_of[number]] = Edit(
            version.steps if version else None,
            keep=reason if number in keep else None,
            dice_of=stands,
            merged=stands is not None,
            origin=(theirs.story, theirs.own(number)) if is_theirs else None,
        )
    return edits


def _ask_about(outcome: Outcome, blocked: BlockedEntry, preview: Preview, kept: set[int]) -> Choice | None:
    number = blocked.entry
    prompt = _("Entry {n} cannot stand in the merged story: {reason}", n=number, reason=blocked.reason)
    if following := ", ".join(f"#{each.entry}" for each in preview.following(number)):
        prompt += " " + _("Blocked only because of that: {entries}.", entries=following)
    shown = ([number], []) if outcome.copies.holder(number) is outcome.ours else ([], [number])
    if number in kept:  # Waiving one rule has only brought it up against another, which cannot be waived.
        return outcome.ask(f"unkept-{number}", prompt, *shown, Choice.VOID, reason=blocked.reason)
    choices = (Choice.KEEP, Choice.VOID) if blocked.keepable else (Choice.VOID,)
    return outcome.ask(f"blocked-{number}", prompt, *shown, *choices, reason=blocked.reason)


def _listed(theirs: Side, number: int) -> MergedEntry:
    own, record = theirs.own(number), theirs.record(number)
    day, command = theirs.story.entries[own].stamp.day, record.step.command
    if versions := theirs.story.versions(own):
        day = next((event.stamp.day for event in versions[-1].events), day)
        lines = theirs.lines(number) or (struck_out(),)
    elif target := target_of(record):
        target = theirs.renumbering.number(target)
        lines = (
            _("It changes {entries}.", entries=f"#{target}"),
            *filter(None, [worded(command.get("reason"))]),
        )
    else:
        lines = (_("That copy merged {other} here.", other=command["other"]),)
    return MergedEntry(number, own, command["do"], day, record.by, lines)


def check_is_a_copy(ours: History, theirs: History, other: str) -> None:
    """`other` names their file."""
    if ours.ledger.head_at(0) != theirs.ledger.head_at(0):
        raise Refused(_what_it_is(ours, theirs, other))


def _what_it_is(ours: History, theirs: History, other: str) -> str:
    if found := season_of(earlier_seasons(ours.now()), theirs.checkpoint()):
        season, relation = found
        said = _("{other} is an earlier season, {name}. Nothing was stored.", other=other, name=season.name)
        if relation == "same":
            advice = _("All of its games were already counted when this season was begun.")
        else:
            advice = _(
                "Merge it into that season's file, where its games belong. If that changes a warband, "
                "enter the difference here, or begin this season again from that file."
            )
        return f"{said} {advice}"
    if season_of(earlier_seasons(theirs.now()), ours.checkpoint()):
        return _(
            "{other} is a later season than this one. Nothing was stored. "
            "Open a copy of that season, and merge it there.",
            other=other,
        )
    return _("{other} is another campaign, not a copy of this one. Nothing was stored.", other=other)
