"""Taking letters: each is read, decided again as its sender's copy, and merged as any copy is."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime

from attrs import evolve

from commands.engine.draft import Draft
from commands.letters.chains import NotYet, after, chain_of
from commands.letters.claimed_entries import Claimed
from commands.letters.senders_copy import Sender
from commands.letters.text import Found, damaged, find_letters, letter_id, read_letter
from commands.letters.views import Fate, Letter, LetterEntry
from commands.merging.merger import draft_merge
from commands.merging.outcome import Answers
from commands.merging.views import Merge, MergedEntry
from commands.past.previews import sheets_that_move
from ledger.errors import InvalidInput, Refused
from ledger.storage.archive_check import MISFITS
from ledger.text.language import _
from projections.replay.history import History


def draft_letters(
    ours: History, text: str, answers: Answers, by: str | None, now: datetime, by_link: bool
) -> tuple[Merge, Draft | None]:
    """All the letters in the text as one draft. It stops at the first that raises a question."""
    found = letters_in(text)
    whole, history, merges = Draft(ours), ours, list[Merge]()
    waiting = list(enumerate(found, 1))
    while waiting and not any(each.questions for each in merges):
        for index, letter in waiting:
            prefix = f"{index}." if len(found) > 1 else ""
            try:
                with _named(letter):
                    _sender, merge, draft = _draft(history, letter, _for(prefix, answers), by, now, by_link)
            except NotYet:
                if index == waiting[-1][0]:
                    raise
            else:
                break
        waiting.remove((index, letter))
        merges.append(_prefixed(prefix, merge))
        if draft:
            whole.events, whole.story, whole.restates = whole.events + draft.events, draft.story, True
            if waiting:
                history = after(history, draft)
    merge = _together(merges, ours, whole)
    asked = {each.id for each in (*merge.questions, *merge.decided)}
    merge = evolve(merge, unasked=tuple(sorted(answers.decide.keys() - asked)))
    return merge, whole if whole.events and not merge.questions else None


def read_letters(ours: History, text: str, answers: Mapping[str, Answers], now: datetime) -> list[Letter]:
    """Each by itself, so that a bad one hides no other. `answers` go by the letters' ids."""
    letters = []
    for letter in letters_in(text):
        try:
            given = answers.get(letter_id(letter.text), Answers())
            sender, merge, _draft_of_it = _draft(ours, letter, given, None, now, by_link=False)
        except (InvalidInput, Refused) as error:
            letters.append(Letter(letter.line, letter.text, error.plain))
        else:
            told = tuple(_entry(sender, each) for each in _own(sender)) if sender else ()
            letters.append(Letter(letter.line, letter.text, None, merge.other, told, merge))
    return letters


def declines(ours: History, text: str, reason: str) -> list[dict[str, object]]:
    """The commands that turn down what the letters in the text have new."""
    commands: list[dict[str, object]] = []
    done: set[str] = set()
    for letter in letters_in(text):
        with _named(letter):
            sender, name = _sender(ours, letter, Answers())
        new = [each for each in _own(sender) if _entry(sender, each).fate is Fate.NEW] if sender else []
        # What he only carries for a rival is not turned down for the rival.
        named = (each.seal if each.again else each.own_seal for each in new)
        if seals := [each for each in named if each not in done]:
            commands.append({"do": "decline", "sender": name, "letter": seals, "reason": reason})
            done.update(seals)
    if not commands:
        raise Refused(_("This letter holds nothing that waits for the referee."))
    return commands


def letters_in(text: str) -> list[Found]:
    if not (found := find_letters(text)):
        raise InvalidInput(_("There is no letter in it."))
    return found


@contextmanager
def _named(letter: Found) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        said = _("The letter at line {n} cannot be taken. {why}", n=letter.line, why=error.message)
        raise (NotYet if isinstance(error, NotYet) else InvalidInput)(said) from error


def _sender(ours: History, letter: Found, answers: Answers) -> tuple[Sender | None, str]:
    """With his warband's name. There is none if the letter was written from this very copy."""
    claim = read_letter(letter)
    try:
        chain = chain_of(ours, claim)
        sender = Sender(ours, chain, claim.warband, answers) if chain.entries else None
    except (*MISFITS, RecursionError) as error:
        raise damaged() from error
    return sender, sender.name if sender else ours.now().name(claim.warband)


def _draft(
    ours: History, letter: Found, answers: Answers, by: str | None, now: datetime, by_link: bool
) -> tuple[Sender | None, Merge, Draft | None]:
    sender, name = _sender(ours, letter, answers)
    if not sender:
        return None, Merge(name, ours.head.entry), None
    decided = tuple(each for each in sender.questions if each.answer)
    if still_open := tuple(each for each in sender.questions if not each.answer):
        listed = (each for each in sender.claimed if each.number not in sender.absent)
        new = (each for each in listed if each.seal not in sender.known.held)
        entries = tuple(
            MergedEntry(
                n, each.number, each.command["do"], each.day, each.by, sender.told.get(each.number, ())
            )
            for n, each in enumerate(new, ours.head.entry + 1)
        )
        return sender, Merge(name, sender.claimed[0].number - 1, entries, still_open, decided), None
    merge, draft = draft_merge(ours, sender.history, name, answers, by, now, by_link, without=sender.absent)
    rivals = dict.fromkeys(
        each.rival for each in sender.claimed if each.rival and each.number in sender.absent
    )
    notes = (
        _("It also holds entries of {warband}. They are left for that warband's own letter.", warband=each)
        for each in rivals
    )
    return sender, evolve(merge, decided=(*decided, *merge.decided), notes=(*notes, *merge.notes)), draft


def _own(sender: Sender) -> list[Claimed]:
    return [each for each in sender.claimed if not each.closes_a_merge and each.number not in sender.absent]


def _entry(sender: Sender, claimed: Claimed) -> LetterEntry:
    known, lines = sender.known, sender.told.get(claimed.number, ())
    entry = LetterEntry(
        claimed.number, claimed.seal, claimed.command["do"], claimed.day, claimed.by, lines, Fate.NEW
    )
    if number := known.held.get(claimed.seal):
        return evolve(entry, fate=Fate.TAKEN if known.stands(number) else Fate.VOID, entry=number)
    if declined := known.decline_of(claimed):
        return evolve(entry, fate=Fate.DECLINED, entry=declined[0], reason=declined[1])
    return entry


def _for(prefix: str, answers: Answers) -> Answers:
    own = {key.removeprefix(prefix): each for key, each in answers.decide.items() if key.startswith(prefix)}
    return Answers(own, answers.prefer)


def _prefixed(prefix: str, merge: Merge) -> Merge:
    questions, decided = (
        tuple(evolve(each, id=prefix + each.id) for each in asked)
        for asked in (merge.questions, merge.decided)
    )
    return evolve(merge, questions=questions, decided=decided)


def _together(merges: Sequence[Merge], ours: History, whole: Draft) -> Merge:
    previews = [each.preview for each in merges if each.preview]
    preview = previews[-1] if previews else None
    if preview and len(previews) > 1 and not merges[-1].questions:
        sheets, changes = sheets_that_move(ours.story.world, whole.story.world)
        changed = tuple(entry for each in previews for entry in each.changed)
        preview = evolve(preview, sheets=sheets, changes=changes, changed=changed)
    return evolve(
        merges[-1],
        other=", ".join(dict.fromkeys(each.other for each in merges)),
        parted_after=min(each.parted_after for each in merges),
        entries=tuple(entry for each in merges for entry in each.entries),
        decided=tuple(question for each in merges for question in each.decided),
        notes=tuple(note for each in merges for note in each.notes),
        preview=preview,
    )
