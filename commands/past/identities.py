"""Who is who after a correction. An officer's id carries his career, so it passes only to the same man."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from attrs import evolve

from commands.engine.names import Mint, name_in
from commands.engine.orders import Who
from commands.engine.play import Played
from commands.past.edits import Edits
from ledger.entries import Step
from ledger.errors import InvalidInput, WhoIsWho
from ledger.model.officer import OfficerJoined
from ledger.places import slot_number
from ledger.streams import OFFICER, kind_of
from ledger.text.language import _
from ledger.text.spelling import fold, quoted, unaccented
from projections.replay.story import Story, Version

RESPELT = 0.75
"""Names at least so alike are one name spelt twice, if no other comes as near as DOUBTFUL."""
DOUBTFUL = 0.6
SHORT = 5
"""In a name of no more letters, one letter makes another name: Juan and Joan, Mario and Maria."""


def check_who(story: Story, edits: Edits, who: Sequence[Who]) -> None:
    amended = (slot for slot, edit in edits.items() if edit.steps is not None)
    versions = (version for slot in amended for version in story.versions(slot_number(slot)))
    known = {fold(name) for version in versions for name in _officers(version).values()} if who else set()
    for each in who:
        if fold(each.was) not in known:
            raise InvalidInput(
                _("The entries that are amended bring in no officer {name}.", name=quoted(each.was))
            )


def with_officers_matched(
    story: Story,
    given: Sequence[Step],
    played: Played,
    versions: Sequence[Version],
    who: Sequence[Who],
    mint: Mint,
) -> tuple[Step, ...]:
    """The played steps, with each new officer under the id that is his. `versions` come newest first."""
    stood = next((version for version in versions if version.steps), None)
    if stood is None or any(step.minted for step in given):  # An undo puts steps back with their ids.
        return played.steps
    old, new = _officers(stood), _officers(played)
    same_name = {key for key, name in new.items() if key in old and fold(old[key]) == fold(name)}
    said = {fold(each.was): each.now and fold(each.now) for each in who}
    same_name -= {key for key in same_name if fold(old[key]) in said or fold(new[key]) in said.values()}
    gone = {key: name for key, name in old.items() if key not in same_name}
    come = {key: name for key, name in new.items() if key not in same_name}
    heirs = _as_said(gone, come, said, who)
    for key, name in gone.items():
        free = {each: called for each, called in come.items() if each not in heirs}
        if fold(name) in said or not free:
            continue
        rivals = [other for each, other in gone.items() if each != key and fold(other) not in said]
        heir = _respelt(name, free, rivals)
        if heir and _particulars(stood, key) == _particulars(played, heir):
            heirs[heir] = key
        elif _has_career(story, key, stood):
            raise WhoIsWho(slot_number(stood.slot), name, tuple(free.values()))
    ids = {key: heirs.get(key) or _own_id(key, gone, heirs, said, mint) for key in come}
    return tuple(
        evolve(step, minted={label: ids.get(key, key) for label, key in step.minted.items()})
        for step in played.steps
    )


def _officers(version: Version | Played) -> dict[str, str]:
    """The names of those whom it brings into the campaign, by id."""
    minted = {key: name_in(label) for step in version.steps for label, key in step.minted.items()}
    joined = {e.originator_id: e.fact.name for e in version.events if type(e.fact) is OfficerJoined}
    return {key: joined.get(key, name) for key, name in minted.items() if kind_of(key) == OFFICER}


def _particulars(version: Version | Played, officer: str) -> list[object]:
    """What tells him from another man, apart from his name."""
    facts = (event.fact for event in version.events if event.originator_id == officer)
    return [(f.warband, f.rank, f.primary, f.secondary) for f in facts if type(f) is OfficerJoined]


def _as_said(
    gone: dict[str, str], come: dict[str, str], said: dict[str, str | None], who: Sequence[Who]
) -> dict[str, str]:
    """The old id for each new one, as far as the command says."""
    heirs: dict[str, str] = {}
    for key, name in gone.items():
        if now := said.get(fold(name)):
            found = [each for each, called in come.items() if fold(called) == now and each not in heirs]
            if not found:
                typed = next(each.now for each in who if fold(each.was) == fold(name))
                raise InvalidInput(
                    _(
                        "The new commands have no officer {name} left to be {was}.",
                        name=quoted(typed),
                        was=name,
                    )
                )
            heirs[found[0]] = key
    return heirs


def _respelt(name: str, free: dict[str, str], rivals: Sequence[str]) -> str | None:
    near = [key for key, other in free.items() if _likeness(name, other) >= DOUBTFUL]
    if len(near) != 1 or _likeness(name, free[near[0]]) < RESPELT:
        return None
    if min(len(name), len(free[near[0]])) <= SHORT and _undoubled(name) != _undoubled(free[near[0]]):
        return None
    return None if any(_likeness(rival, free[near[0]]) >= DOUBTFUL for rival in rivals) else near[0]


def _undoubled(name: str) -> list[str]:
    return [letter for letter, _run in groupby(unaccented(name))]


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, unaccented(first), unaccented(second)).ratio()


def _has_career(story: Story, officer: str, joined: Version) -> bool:
    """Whether any other entry names him, or changed anything of his."""
    others = (versions[-1] for slot, versions in story.slots.items() if slot != joined.slot)
    return any(
        any(officer in step.names.values() for step in version.steps)
        or any(event.originator_id == officer for event in version.events)
        for version in others
    )


def _own_id(
    key: str, gone: dict[str, str], heirs: dict[str, str], said: dict[str, str | None], mint: Mint
) -> str:
    """A newcomer keeps a dropped id only if it is nobody else's, and its man was not said to have left."""
    taken = key in heirs.values() or (key in gone and fold(gone[key]) in said)
    return mint.new(OFFICER) if taken else key
