"""Putting a letter on top of a phone's copy. A phone settles nothing, so what is in question stays out."""

from datetime import datetime

from attrs import Factory, define

from commands.engine.draft import Draft
from commands.letters.chains import Chain
from commands.letters.claimed_entries import Known
from commands.letters.senders_copy import OnPhone, Sender
from commands.merging.copies import last_shared
from commands.merging.merger import draft_merge
from commands.merging.outcome import Answers
from commands.merging.views import Choice, Merge, MergeQuestion
from ledger.text.language import _
from projections.replay.history import History

MOST_SUSPECTS = 20


@define
class OnTop:
    sender: Sender
    merge: Merge
    draft: Draft | None
    """None if nothing goes on top."""
    held: dict[int, str] = Factory(dict)
    """Why the referee has to decide on an entry, by its number in the letter."""
    fallen: dict[int, str] = Factory(dict)
    """Why an entry cannot stand, whatever he decides."""


class Topping:
    def __init__(
        self, onto: History, base: History, chain: Chain, warband: str, by: str | None, now: datetime
    ) -> None:
        """The chain leaves `base`. That is `onto` for a rival's letter, and the old file for one's own."""
        self.onto, self.base, self.chain, self.warband, self.by, self.now = (
            onto,
            base,
            chain,
            warband,
            by,
            now,
        )
        shared = min(chain.fork, last_shared(onto, base))
        self.known = Known(onto, shared)
        self.is_cut_off = shared < chain.fork
        had = Known(base, shared).seen if self.is_cut_off else {}
        self.lost = {n for seal, n in had.items() if n <= chain.fork and seal not in self.known.held}
        """The club's entries that the letter follows, and that the new file lacks."""

    def put(self) -> OnTop:
        held: dict[int, str] = {}
        fallen: dict[int, str] = {}
        while True:
            tried = self._without({*held, *fallen})
            more_held, more_fallen = self._in_question(tried, {*held, *fallen})
            if not more_held and not more_fallen:
                break
            held, fallen = held | more_held, fallen | more_fallen
        sender = tried.sender
        asked = {
            n: _why(each) for each in sender.questions if Choice.ALLOW in each.choices for n in each.about
        }
        refused = {n: _why(each) for each in sender.questions if len(each.choices) == 1 for n in each.about}
        his = [e.number for e in sender.claimed if not e.rival and not self.known.decline_of(e)]
        tried.held = {n: why for n, why in (asked | held).items() if n in his}
        tried.fallen = {n: why for n, why in (refused | fallen).items() if n in his}
        if tried.held or any(sender.claimed[n - self.chain.fork - 1].rival for n in held):
            tried.held, tried.fallen = tried.fallen | tried.held, {}  # They may yet stand, with what is held.
        return tried

    def _without(self, left_out: set[int]) -> OnTop:
        phone = OnPhone(self.known, left_out | self.lost, is_own=self.onto is not self.base)
        sender = Sender(self.base, self.chain, self.warband, Answers(prefer=[Choice.VOID]), phone)
        without = self.lost | {
            each.number
            for each in sender.claimed
            if each.closes_a_merge or (each.number in sender.left_out and each.seal not in self.known.held)
        }
        merge, draft = draft_merge(
            self.onto,
            sender.history,
            sender.name,
            Answers(),
            self.by,
            self.now,
            True,
            without=without,
            on_top=True,
        )
        return OnTop(sender, merge, draft)

    def _in_question(self, tried: OnTop, left_out: set[int]) -> tuple[dict[int, str], dict[int, str]]:
        """What else has to be held, and what else has fallen."""
        sender, known, questions = tried.sender, self.known, tried.merge.questions
        new = [e for e in sender.claimed if not e.closes_a_merge and e.seal not in known.held]
        if undone := [each.number for each in new if each.seal in known.seen and each.number not in left_out]:
            return dict.fromkeys(undone, _("The referee took it, and then undid that.")), {}
        suspects = [each.number for each in new if each.number not in sender.left_out]
        held: dict[int, str] = {}
        fallen: dict[int, str] = {}
        for each in questions:
            cannot_stand = each.reason and each.choices == (Choice.VOID,)
            (fallen if cannot_stand else held).update({n: _why(each) for n in each.about if n in suspects})
        if held or fallen:
            return held, fallen
        if questions:  # It is one of the club's entries that cannot stand beside them.
            why = _("It clashes with the club's entries: {reason}", reason=_why(questions[0]))
            return dict.fromkeys(self._culprits(suspects, left_out), why), {}
        if (decided := _decided_unasked(tried)) is not None:
            why = _("The club's file has the same thing. The referee will count it once.")
            return dict.fromkeys([n for n in decided if n in suspects] or suspects, why), {}
        return {}, {}

    def _culprits(self, suspects: list[int], left_out: set[int]) -> list[int]:
        """The last entry without which nothing is in question, or else all of them."""
        for number in reversed(suspects[-MOST_SUSPECTS:]):
            if not self._without(left_out | {number}).merge.questions:
                return [number]
        return suspects


def _why(question: MergeQuestion) -> str:
    if question.reason:
        return question.reason
    if Choice.ALLOW in question.choices or len(question.choices) == 1:
        return _("It needs the referee's leave.")
    return _("There is another account of the same thing. The referee will compare the two.")


def _decided_unasked(tried: OnTop) -> list[int] | None:
    """The letter's entries that the merge would record a decision on. None if it records none."""
    if not (draft := tried.draft):
        return None
    records = map(draft.story.entry, range(draft.stored.head.entry + 1, draft.story.head))
    if not (decisions := [each for each in records if not each.origin]):
        return None
    decided = {rewrite.number for each in decisions for rewrite in each.rewrites}
    return [each.was for each in tried.merge.entries if each.entry in decided]
