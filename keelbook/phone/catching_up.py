"""How a file that has come stands to the phone's, and what becomes of the player's entries on top of it."""

from collections.abc import Iterator
from datetime import datetime

from attrs import evolve

from commands.engine.draft import Draft
from commands.letters.chains import NotYet, after, chain_of, claim_of
from commands.letters.claimed_entries import Known
from commands.letters.on_top import Topping
from commands.letters.text import Claim, find_letters, read_letter, write_letter
from commands.merging.copies import last_shared
from keelbook.phone.state import State, own_entries, own_seals, told
from keelbook.phone.views import Arrival, LostEntry, OwnEntry, Relation
from ledger.model.campaign import WarbandListed
from ledger.storage.seals import Checkpoint
from ledger.streams import CAMPAIGN
from ledger.text.language import _
from ledger.text.phrases import worded
from projections.record.log import Log
from projections.record.seasons import earlier_seasons, season_of
from projections.replay.history import History
from projections.replay.twins import holder_of


def compare(old: History, new: History, state: State, warband: str | None) -> Arrival:
    """By the seals alone."""
    since, arrival = Checkpoint.read(state.since), Arrival(Relation.OTHER, str(new.checkpoint()))
    if old.ledger.head_at(0) != new.ledger.head_at(0):
        return _next_season(old, new, state, warband, arrival) or arrival
    shared = last_shared(old, new)
    if since.entry <= shared == new.head.entry:
        return evolve(arrival, relation=Relation.SAME, warband_id=warband, players_copy=shared > since.entry)
    shared = min(shared, since.entry)
    records = map(new.story.entry, range(new.head.entry, shared, -1))
    is_a_phones = next((each.on_top for each in records if each.is_merge and not each.origin), False)
    if shared == since.entry:
        relation = Relation.REWRITTEN if is_a_phones else Relation.NEWER
        return evolve(arrival, relation=relation, players_copy=is_a_phones)
    log = Log(old.now())
    lost = map(log.entry, sorted(number for number in log.numbers(after=shared) if number <= since.entry))
    return evolve(
        arrival,
        relation=Relation.OLDER if shared == new.head.entry else Relation.REWRITTEN,
        differs_from=shared + 1,
        lost=tuple(LostEntry(each.entry, each.day, each.lines) for each in lost),
        players_copy=is_a_phones,
    )


def _next_season(
    old: History, new: History, state: State, warband: str | None, arrival: Arrival
) -> Arrival | None:
    since = Checkpoint.read(state.since)
    if not (found := season_of(earlier_seasons(new.now()), since)):
        return None
    season, relation = found
    carried = season.warbands.get(warband or "")
    if warband and (_founded_in(old, warband) or 0) > since.entry:  # The club gave it an id of its own.
        name = old.now().name(warband)
        carried = next((each for each in season.warbands.values() if new.now().name(each) == name), None)
    return evolve(
        arrival,
        relation=Relation.NEXT_SEASON,
        warband_id=carried,
        waiting=(*state.held, *own_entries(old, since.entry)),
        extends=None if relation == "earlier" else relation == "same",
    )


def _foundings(history: History) -> Iterator[tuple[int, str]]:
    listed = (each for each in history.stream(CAMPAIGN) if type(each.fact) is WarbandListed)
    return ((each.stamp.number, each.fact.warband) for each in listed)  # type: ignore[attr-defined]


def _founded_in(history: History, warband: str) -> int | None:
    return next((number for number, each in _foundings(history) if each == warband), None)


def sender_of(history: History, since: int, warband: str | None) -> str | None:
    """A newcomer's letter is from the warband that he has founded."""
    own = own_seals(history, since)
    return warband or next((each for number, each in _foundings(history) if number in own), None)


class CatchingUp:
    """Nothing is stored. `draft` is for the new file, and `state` is to go with it."""

    def __init__(
        self,
        old: History,
        new: History,
        state: State,
        arrival: Arrival,
        warband: str | None,
        by: str | None,
        now: datetime,
    ) -> None:
        self.old, self.new, self.was, self.by, self.now = old, new, state, by, now
        self.since = Checkpoint.read(state.since).entry
        self.is_older = arrival.relation is Relation.OLDER
        self.base, self.shared = old.as_it_stood(self.since), min(self.since, last_shared(old, new))
        self.history, self.draft = new, Draft(new)
        self.held: dict[str, str] = {}
        self.fallen: dict[str, str] = {}
        self.letters: list[str] = []
        claims = [read_letter(*find_letters(text)) for text in state.letters]
        self.known = Known(new, min([self.shared, *(each.since.entry for each in claims)]))
        for text, claim in zip(state.letters, claims, strict=True):
            self._put_held(text, claim)
        warband = sender_of(old, self.since, warband)
        self._put_own(warband)
        founding = self._founding(warband)
        self.arrival = self._sorted(evolve(arrival, warband_id=self._id_now(warband, founding)))
        self.state = self._state(founding)

    def _put_held(self, text: str, claim: Claim) -> None:
        if self._reaches(self.base, claim):
            holds = self._put(self.base, claim)
        elif self._reaches(self.new, claim):
            holds = self._put(self.new.as_it_stood(self.new.head.entry), claim)
        else:  # After an older file was opened. It waits for the one that it follows.
            holds = claim.since.entry > self.new.head.entry
            self.held |= {each.seal: each.why or "" for each in self.was.held if holds}
        if holds:
            self.letters.append(text)

    @staticmethod
    def _reaches(history: History, claim: Claim) -> bool:
        try:
            return bool(chain_of(history, claim).entries)
        except NotYet:
            return False

    def _put_own(self, warband: str | None) -> None:
        # A reader has only what he took from others, and it does not matter in whose name that is carried.
        sender = warband or next((each for _number, each in _foundings(self.old)), None)
        if sender and self.old.head.entry > self.since:
            claim = claim_of(self.old, self.since, sender)
            if self._put(self.base, claim):
                self.letters.append(write_letter(claim, self.old.now().name(sender)))

    def _put(self, base: History, claim: Claim) -> bool:
        """Whether the letter has to be kept, because something in it is held and is in no earlier one."""
        topping = Topping(self.history, base, chain_of(base, claim), claim.warband, self.by, self.now)
        put = topping.put()
        if draft := put.draft:
            self.draft.events, self.draft.story = self.draft.events + draft.events, draft.story
            self.history = after(self.history, draft)
        held, fallen = put.held, put.fallen
        if self.is_older:  # The club has the file that the letter follows.
            held, fallen = held | fallen, {}
        elif topping.is_cut_off:  # No referee can read a letter that follows entries which are gone.
            why = _("It does not fit the rewritten history. Type it again if it is missing there.")
            held, fallen = {}, dict.fromkeys(held, why) | fallen
        seals = {each.number: each.seal for each in put.sender.claimed}
        self.fallen |= {seals[number]: why for number, why in fallen.items()}
        more = {seals[number]: why for number, why in held.items() if seals[number] not in self.held}
        self.held |= more
        return bool(more)

    def _founding(self, warband: str | None) -> str | None:
        """The seal by which his warband's founding is known, unless both files have it in the same place."""
        if not warband:
            return self.was.founding
        if (number := _founded_in(self.old, warband) or 0) <= self.shared:
            return None
        return (self.old.story.entry(number).origin or self.old.ledger.head_at(number)).seal

    def _id_now(self, warband: str | None, founding: str | None) -> str | None:
        story = self.history.story
        if founding:
            number = holder_of(story.same_as, Known(self.history, self.shared).held.get(founding, -1))
            founded = (e.fact for each in story.versions(number)[-1:] for e in each.events)
            warband = next((each.warband for each in founded if type(each) is WarbandListed), None)
        return warband if warband and story.world.get(warband) else None

    def _sorted(self, arrival: Arrival) -> Arrival:
        waiting = own_entries(self.history, self.new.head.entry)
        on_top = Known(self.history, self.new.head.entry).held
        taken, declined, fallen, held = [], [], list(self._struck_out()), []
        untaken = {each.seal: each for each in (*self.was.held, *own_entries(self.old, self.since))}
        for seal, was in untaken.items():
            number = self.known.held.get(seal)
            each = evolve(was, entry=number, why=None)
            if number and (why := self._why_void(number)):
                fallen.append(evolve(each, why=why))
            elif number:
                taken.append(each)
            elif seal in on_top:
                continue
            elif seal in self.known.declined:
                declined.append(evolve(each, why=self.known.declined[seal][1]))
            elif seal in self.held:
                held.append(evolve(each, why=self.held[seal]))
            else:
                why = self.fallen.get(seal) or _("It depends on an entry that does not count.")
                fallen.append(evolve(each, why=why))
        return evolve(
            arrival,
            taken=tuple(taken),
            waiting=tuple(waiting),
            declined=tuple(declined),
            fallen=tuple(fallen),
            held=tuple(held),
        )

    def _struck_out(self) -> Iterator[OwnEntry]:
        """What an earlier file showed as taken, and this one as void."""
        for number in self.was.taken:
            if number <= self.shared and (why := self._why_void(number)):
                seal = (self.old.story.entry(number).origin or self.old.ledger.head_at(number)).seal
                yield evolve(told(self.old, number, seal), why=why)

    def _why_void(self, number: int) -> str | None:
        """None if it stands, or if he undid it himself."""
        story = self.new.story
        if self.known.stands(number):
            return None
        versions = story.versions(holder_of(story.same_as, number))
        last_stood = max((index for index, each in enumerate(versions) if each.steps), default=-1)
        record = story.entry(versions[last_stood + 1].entry)
        if last_stood >= 0 and record.undoes and record.origin and record.by == story.entry(number).by:
            return None
        reason = worded(record.step.command.get("reason")) if last_stood >= 0 else None
        return " ".join(
            [_("The referee made it void."), *([_("Reason: {reason}", reason=reason)] if reason else [])]
        )

    def _state(self, founding: str | None) -> State:
        arrival, was = self.arrival, self.was
        untaken = {each.seal for each in (*arrival.waiting, *arrival.held)}
        taken = [*(n for n in was.taken if n <= self.shared), *(each.entry or 0 for each in arrival.taken)]
        return State(
            since=arrival.checkpoint,
            sent=tuple(each for each in was.sent if each in untaken),
            held=arrival.held,
            letters=tuple(self.letters) if arrival.held else (),
            taken=tuple(number for number in taken if self.known.stands(number)),
            founding=None if arrival.warband_id else founding,
            arrival=_with_untold(evolve(arrival, replaced=True), was.arrival, self.shared),
        )


def _with_untold(arrival: Arrival, earlier: Arrival | None, shared: int) -> Arrival:
    """A second file must not wipe out what he has not yet read of the first."""
    if not earlier:
        return arrival
    lists = arrival.taken, arrival.waiting, arrival.declined, arrival.fallen, arrival.held
    anew = {each.seal for listed in lists for each in listed}

    def both(before: tuple[OwnEntry, ...], now: tuple[OwnEntry, ...]) -> tuple[OwnEntry, ...]:
        return (*(e for e in before if e.seal not in anew and (e.entry or 0) <= shared), *now)

    return evolve(
        arrival,
        taken=both(earlier.taken, arrival.taken),
        declined=both(earlier.declined, arrival.declined),
        fallen=both(earlier.fallen, arrival.fallen),
    )
