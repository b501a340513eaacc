"""What each thing is to hold, where either copy has corrected it, undone it, or found a twin of it.

A thing is an entry together with its twins. A copy that has seen all that the other did to it is right.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from commands.merging.accounts import game_filled_in
from commands.merging.copies import Side
from commands.merging.outcome import Decision, Outcome
from commands.merging.views import Choice
from ledger.text.language import _
from ledger.text.phrases import Phrase
from projections.replay.twins import holder_of


@frozen
class View:
    """A thing as one copy has it."""

    side: Side
    held: frozenset[int]
    standing: tuple[int, ...]
    """Several, if this copy takes them for different things."""
    corrected: bool
    judged: bool
    """A merge that the other copy has not seen decided what is the same as what."""
    heard_both: bool
    """That merge chose between rival decisions."""

    @classmethod
    def of(cls, side: Side, entries: list[int]) -> "View":
        held = [number for number in entries if side.holds(number)]
        changes = [each for number in held for each in side.amended.get(number, ())]
        judges = {side.record(each).judges for each in changes}
        heard_both = Phrase.DECIDED_DIFFERENTLY.code in map(side.reason_of, changes)
        standing = tuple(filter(side.stands, held))
        return cls(side, frozenset(held), standing, False in judges, True in judges, heard_both)


def settle_things(outcome: Outcome) -> None:
    _reopen_crossed_voids(outcome)
    new = filter(outcome.theirs.holds, outcome.theirs.unseen)
    outcome.versions |= {number: outcome.theirs.standing(number) for number in new}
    for entries in _things(outcome):
        ours, theirs = View.of(outcome.ours, entries), View.of(outcome.theirs, entries)
        outcome.in_play |= {*entries}
        if not ours.held or not theirs.held:
            _take(outcome, *((ours, theirs) if ours.held else (theirs, ours)))
        elif (ours.corrected or ours.judged) != (theirs.corrected or theirs.judged):
            _take(outcome, *((ours, theirs) if ours.corrected or ours.judged else (theirs, ours)))
        else:
            _changed_in_both(outcome, entries, ours, theirs)
        if len(ours.standing) == len(theirs.standing) == 1 and ours.standing != theirs.standing:
            outcome.places[theirs.standing[0]] = ours.standing[0]


def _reopen_crossed_voids(outcome: Outcome) -> None:
    """An older merge made a twin void without naming the other. If each copy did so, both may be gone."""
    reasons = {each.code for each in (Phrase.TYPED_IN_BOTH, Phrase.GAME_IN_BOTH, Phrase.TURN_ENDED_IN_BOTH)}
    voided = {
        side: [
            number
            for number, changes in side.amended.items()
            if side.reason_of(changes[-1]) in reasons and not side.record(changes[-1]).judges
            if other.stands(number) and not side.stands(number)
        ]
        for side, other in ((outcome.ours, outcome.theirs), (outcome.theirs, outcome.ours))
    }
    if all(voided.values()):
        for side, numbers in voided.items():
            side.give_up(numbers)


def _things(outcome: Outcome) -> Iterator[list[int]]:
    """Those with an entry or a change that one copy lacks. Twins in either copy go together."""
    groups: dict[int, set[int]] = {}
    changed: set[int] = set()
    for side in outcome.ours, outcome.theirs:
        changed |= {*side.amended, *filter(side.holds, side.news)}
        for one, other in side.same_as.items():
            group = groups.get(one, {one}) | groups.get(other, {other})
            groups |= dict.fromkeys(group, group)
    for number in sorted(changed):
        if number not in outcome.in_play:
            yield sorted(groups.get(number, [number]))


def _changed_in_both(outcome: Outcome, entries: list[int], ours: View, theirs: View) -> None:
    by_age = sorted((ours, theirs), key=lambda view: sorted(map(outcome.typed, view.standing)))
    if _agree(outcome, ours, theirs) or not (ours.corrected or ours.judged):
        _take(outcome, *by_age)
        return
    for view, other in (ours, theirs), (theirs, ours):
        if _settled_unasked(outcome, view, other):
            outcome.decisions.append(Decision(Phrase.CHANGED_IN_BOTH, tuple(entries), judges=True))
            return
    first = min(ours.standing or ours.held)
    if ours.corrected and theirs.corrected:
        kind, prompt = "entry", _("Entry {n} was changed in both copies, differently.", n=first)
    else:
        kind, prompt = "rival", _("The copies decided differently about what was typed twice.")
    shown = (view.standing or sorted(view.held) for view in (ours, theirs))
    choice = outcome.ask(f"{kind}-{first}", prompt, next(shown), next(shown), Choice.OURS, Choice.THEIRS)
    _take(outcome, *((theirs, ours) if choice is Choice.THEIRS else (ours, theirs)), fill=True)
    reason = Phrase.DECIDED_DIFFERENTLY if kind == "rival" else Phrase.CHANGED_IN_BOTH
    outcome.decisions.append(Decision(reason, tuple(entries), judges=kind == "rival"))


def _agree(outcome: Outcome, ours: View, theirs: View) -> bool:
    if len(ours.standing) != len(theirs.standing) or (
        len(ours.standing) > 1 and ours.standing != theirs.standing
    ):
        return False
    return all(
        outcome.are_alike(one, other) for one, other in zip(ours.standing, theirs.standing, strict=True)
    )


def _settled_unasked(outcome: Outcome, view: View, other: View) -> bool:
    """Takes `view`, or what is left of the thing after its undo, if that overrules nobody."""
    if view.heard_both and not (other.heard_both or other.corrected) and view.held >= {*other.standing}:
        _take(outcome, view, other, fill=True)
        return True
    if not view.standing:
        return len(other.standing) == 1 and _withdrawn(outcome, view, other)
    if len(view.standing) > 1 or len(other.standing) != 1 or other.corrected:
        return False
    # It has weighed what the other copy chose against an account which that copy has not seen.
    is_unseen = view.standing[0] not in other.held or len(other.held) == 1 < len(view.held)
    weighed = view.judged and other.standing[0] in view.held and is_unseen
    if weighed or view.corrected:
        _take(outcome, view, other, fill=True)
        return True
    return False


def _withdrawn(outcome: Outcome, view: View, other: View) -> bool:
    """Whoever undoes an entry takes back the origins that he knows of. The thing stands by any other."""
    (holder,) = other.standing
    unknown = [n for n in other.held - view.held if n == holder or not other.side.withdrew(n)]
    if other.corrected and holder not in unknown and not view.held <= view.side.taken_back.keys():
        return False
    if not unknown:
        _take(outcome, view, other)
        return True
    stays = holder if holder in unknown else min(unknown, key=outcome.typed)
    for number in view.held | other.held:
        side = other.side if number in other.held else view.side
        version = side.bring_back(number) if number == stays else evolve(side.standing(number), steps=())
        outcome.put(number, version, None if number == stays else stays)
    return True


def _take(outcome: Outcome, view: View, other: View, *, fill: bool = False) -> None:
    """Whatever only the `other` copy holds follows its twin there."""
    side = view.side
    for number in view.held:
        same_as = side.same_as.get(number)
        if len(view.standing) == 1 and number not in view.standing:
            same_as = view.standing[0]
        outcome.put(number, side.standing(number), same_as)
    for number in other.held - view.held:
        holder = holder_of(other.side.same_as, number)
        twins = [n for n in sorted(view.held & other.held) if holder_of(other.side.same_as, n) == holder]
        version = other.side.standing(number)
        if twins:
            outcome.put(number, evolve(version, steps=()), holder_of(outcome.same_as, twins[0]))
        else:
            outcome.put(number, version, other.side.same_as.get(number))
    if fill and len(view.standing) == len(other.standing) == 1 and other.held - view.held:
        stays, told = view.standing[0], other.side.standing(other.standing[0])
        outdated = [step for number in view.held for step in side.ever_said(number) if view.corrected]
        outcome.versions[stays] = game_filled_in(outcome.version(stays), told, outcome.redirects(), outdated)
