"""A seeded club that plays, errs, types late, corrects itself, retries and reopens its campaign file."""

from collections import Counter

from commands.engine.receipts import Blocked
from commands.engine.registry import COMMANDS
from commands.past.precedent import answers_in
from exports.as_json import to_json
from keelbook import Campaign
from ledger.errors import InvalidInput, Refused
from ledger.model.warband import QuestionRaised
from ledger.places import slot_number
from tests.simulation.confirmations import check_confirmations, standing, tallies
from tests.simulation.conservation import check_conserved, check_dice, spare_rolls, stored_story
from tests.simulation.copies import Copies
from tests.simulation.house_rules import house_rules_in
from tests.simulation.live_models import LiveModels
from tests.simulation.model import Model, with_rolls
from tests.simulation.moves import (
    LATE,
    RESTATING,
    confirm,
    play,
    second_half_at_once,
    undo,
    write_in_the_book,
)
from tests.simulation.places import NEVER_LATE, Places
from tests.simulation.reading import Reading
from tests.simulation.typed_right import sheet_at, state, type_into, unless_not_founded
from tools.generator import MOVERS, Club, proposal

RESTATING_MOVES = [*(move for moves in RESTATING.values() for move in moves), *LATE]
FATES = {(True, True): "still stands", (True, False): "lapses", (False, True): "stands again"}
"""Of a confirmation, by whether it stood before a move and after it."""


class Simulation:
    def __init__(self, folder, seed, seen, throws, *, watched=False):
        """`seen` gathers the commands and kinds of move that took effect. The roller adds to `throws`.

        If it is `watched`, the live read models are compared with fresh ones after every move.
        """
        self.folder, self.seen, self.throws = folder, seen, throws
        self.campaign = Campaign.create(folder / "club.keelbook")
        self.live = LiveModels(self.campaign.path, seen) if watched else None
        self.club, self.model, self.reading = Club(3, seed), Model(), Reading()
        self.club.played = seen
        self.dated = seed % 2 == 0
        """Whether the club dates every command. Only then does the model know where a day cuts."""
        self.book_first = 5 if seed % 3 == 0 else 0
        """The entries in its book with which the club starts, so that house rules hold all season."""
        self.day = None
        """The day that it gives, if not the day of the turn."""
        self.allows = lambda sim, command, blocked=None: True
        self.keyed, self.views = [], []
        self.rulings_since = set()
        self.rolled = Counter()
        self.stood = {}
        """Whether each confirmation stood after the last move."""

    def run(self, steps, *, copies=True):
        """With `copies`, a club that dates its commands ends by forking the campaign and merging it."""
        try:
            for _entry in range(self.book_first):
                self.attempt(write_in_the_book)
            for _step in range(steps):
                moves = [self.play, self.restate, self.retry, self.reopen]
                (move,) = self.club.random.choices(moves, [72, 22, 3, 3])
                head, stood = self.model.order.head, self.stood
                (move if len(self.model.standing()) > self.club.size + self.book_first else self.play)()
                if self.model.order.head > head:
                    self.react(stood)
            self.reopen()
            self.check(self.views)
            if copies and self.dated:
                Copies(self).run(days=5)
            else:
                self.look_at_every_entry()
        finally:
            self.close()

    def close(self):
        self.campaign.close()
        if self.live:
            self.live.close()

    # What the moves draw on

    def story(self):
        with self.campaign._connection.history() as history:
            return history.story

    def places(self):
        return Places(self.model, self.reading)

    def some_entry(self):
        standing = self.model.standing()
        return self.club.pick(standing[-8:] if self.club.chance(0.4) else standing)

    def some_point(self):
        points = self.places().points() | {"number": range(self.club.size, self.model.order.head + 1)}
        untried = [kind for kind in points if f"as_of {kind}" not in self.seen]
        self.kind_of_point = self.club.pick(untried or points)
        return self.club.pick(points[self.kind_of_point][-12 if self.club.chance(0.5) else 0 :])

    def propose(self, index=None, *, late=False, do=None, battle=None):
        """A command for that gap of the order, as the model holds it."""
        club, world = self.club, self.reading.world(self.model, index)
        club.follow(world, self.model.order.head, battle)
        move = (fields := do and MOVERS[do](club)) and {"do": do, **fields}
        while not move or (late and move["do"] in NEVER_LATE):
            move = proposal(club)
        if "question" in move:
            question = next(each for each in club.owed() if each.id == move["question"])
            move["question"] = question.entry, world.name(question.subject), question.need
        move.pop("date", None)  # Where turns end undated, a battle's own day would make it late.
        return move | {"date": self.day or club.day.isoformat()} if self.dated else move

    def as_typed(self, command):
        """With the id that the campaign gave its question, or will give it in this script."""
        if "question" not in command:
            return command
        meant, story = command["question"], self.story()
        if meant[0] <= story.head:
            events, world = story.versions(meant[0])[-1].events, story.world
        else:
            line = self.places().line(meant[0])
            events, world = line.played.events, line.world
        raised = [event.fact.question for event in events if type(event.fact) is QuestionRaised]
        ids = [each.id for each in raised if self.model.asks(meant, world.name(each.subject), each.need)]
        assert ids, f"Nothing asks for {command}"
        if meant[0] > story.head:  # The reading mints other ids than a campaign that has been corrected.
            subject = world.name(next(each.subject for each in raised if each.id == ids[0]))
            known = {story.world.name(stream): stream for stream in story.world.aggregates}
            if subject in known:
                return command | {"question": f"{meant[0]}-{meant[2]}-{known[subject].replace(':', '')}"}
        return command | {"question": ids[0]}

    def enter(self, command, as_of=None, after=None):
        """Gives the model one more command. `after` is the one before it in a batch, which stays late."""
        model, club = self.model, self.club
        # An injury would also throw the dice of a share that waits for it, which no command can be given.
        shares = any(each.need == "treasurer-injury" for each in club.owed())
        if COMMANDS[command["do"]].purposes and not command.get("out") and club.chance(0.25) and not shares:
            command = {key: value for key, value in command.items() if key != "dice"} | {"roll": True}
        world = self.reading.world(model, after and model.order.after(after))
        index = self.places().of(command, as_of, world)
        if after and index is None:
            return []
        typed = self.as_typed(command) | ({} if as_of is None else {"as_of": as_of})
        entry = model.order.record(index)
        if as_of is not None:
            model.order.given[entry] = as_of
        model.write(entry, {entry: [command]})
        if command["do"] == "confirm":
            model.covered[entry] = tallies(model, self.reading)[command["battle"]]
        return [typed]

    # The steps

    def play(self):
        self.attempt(play)

    def restate(self):
        untried = [move for move in RESTATING_MOVES if move.__name__ not in self.seen]
        self.attempt(self.club.pick(RESTATING_MOVES + untried))

    def react(self, stood):
        """The other player answers a result with his half or his word, and objects to a lapse."""
        last = self.model.commands.get(self.model.order.head) or [{"do": None}]
        if any(stood.get(entry) and not stands for entry, stands in self.stood.items()):
            if self.club.chance(0.4):
                self.attempt(undo)
        elif last[0]["do"] in ("battle", "result", "loot", "xp") and self.club.chance(0.4):
            self.attempt(self.club.pick([confirm, confirm, second_half_at_once]))

    def attempt(self, kind):
        """The move changes the model first. If the campaign refuses it, the model is put back."""
        before, self.model = self.model, self.model.copy()
        script = kind(self)
        self.throws.clear()
        allowed = script and self.allows(self, script[0])
        if not (allowed and (receipts := self.send_until_it_stands(script, before.order.head))):
            self.model = before
            self.reading.forget_after(before.order.head)
            if self.throws:  # The rolls of a blocked entry would wait for it.
                self.reopen()
            return
        self.rolled += Counter(self.throws)
        for command, receipt in zip(script, receipts, strict=True):
            if command.get("roll"):
                self.model.commands[receipt.entry] = [
                    with_rolls(*self.model.commands[receipt.entry], receipt)
                ]
            self.note(command, receipt)
        self.seen |= {kind.__name__, *["batch"] * (len(script) > 1)}
        self.follow_answers()
        self.model.accept(self.reading.lines(self.model))
        self.check_order()
        self.check_confirmations()
        self.check_live_models()
        if receipts[-1].preview and self.club.chance(0.2):
            self.check(self.views[-3:])

    def follow_answers(self):
        """The one change of order that nobody asks for: an answer goes behind the entry that now asks."""
        story, model = self.story(), self.model
        for rewrite in story.entry(story.head).rewrites:
            *earlier, now = story.versions(rewrite.number)
            if (
                not earlier
                or now.slot == earlier[-1].slot
                or not (asked := next(answers_in(now.events), None))
            ):
                continue
            if model.order.after(int(asked.partition("-")[0])) > model.order.after(now.number):
                left = model.order.put(
                    [now.number], model.order.after(story.stood_before(now.slot, story.head))
                )
                if story.head in model.replaced and story.head not in model.set_aside:
                    commands, spots = model.replaced[story.head]
                    model.replaced[story.head] = commands, left | spots

    def note(self, command, receipt):
        is_late = receipt.entry in self.model.set_aside
        found = {
            command["do"]: True,
            "roll": command.get("roll") and receipt.dice,
            "late roll": is_late and command.get("roll") and receipt.dice,
            "late half": is_late and command["do"] == "side",
            "late by its battle": is_late and "as_of" not in command and "battle" in command,
            "late by its question": is_late and not command.keys() & {"as_of", "battle"},
        }
        self.seen |= {feature for feature, happened in found.items() if happened}
        if is_late and "as_of" in command:
            self.seen.add(f"as_of {self.kind_of_point}")
        if warband := self.club.pick(self.campaign.warbands()):
            with unless_not_founded():  # It was founded later in the batch.
                self.views.append((warband, receipt.entry, self.view(warband, receipt.entry)))

    def send_until_it_stands(self, script, head):
        """Voids or keeps each later entry that is blocked. The receipts, or None for a refusal."""
        also, past = {}, {}
        while isinstance(reply := self.send([*script[:-1], script[-1] | past], head), Blocked):
            if not all(self.allows(self, script[0], each.entry) for each in reply.preview.blocked):
                return None
            if reply.preview.kept and "keep_all" not in past and self.club.chance(0.4):
                past["keep_all"] = True
                continue
            first = reply.preview.blocked[0]
            keep = first.keepable and first.entry not in also and self.club.chance(0.6)
            assert "with" not in also.get(first.entry, {}), "A voided entry is still blocked."
            also[first.entry] = {"entry": first.entry} | ({"keep": True} if keep else {"with": []})
            past["also"] = list(also.values())
        if not isinstance(reply, list):
            return None
        model, entries = self.model, [receipt.entry for receipt in reply]
        voided = {entry: model.commands[entry] for entry, how in also.items() if "with" in how}
        model.commands |= {entry: [] for entry in voided}
        model.kept |= {*(also.keys() - voided.keys()), *(reply[-1].preview.kept if past else ())}
        if script[0]["do"] not in NEVER_LATE and model.order.is_late(entries[0]):
            model.set_aside |= dict.fromkeys(entries, (entries, voided))
        elif entries[0] in model.replaced:
            commands, spots = model.replaced[entries[0]]
            model.replaced[entries[0]] = voided | commands, spots
        self.seen |= {"also void" if entry in voided else "also keep" for entry in also} | past.keys()
        return reply

    def send(self, script, head):
        """The receipts, or the refusal."""
        if self.club.chance(0.3):
            by = self.club.pick(["host", "referee"])
            name = self.campaign.path.stem
            script = [each | {"key": f"{name}-{head + n}", "by": by} for n, each in enumerate(script)]
        before = self.campaign.path.read_bytes()
        try:
            if self.club.chance(0.15):
                self.campaign.apply(script, dry_run=True)
                assert self.campaign.path.read_bytes() == before
                self.seen.add("dry run")
            receipts = self.campaign.apply(script)
        except (Refused, InvalidInput) as refusal:
            assert self.campaign.path.read_bytes() == before
            self.seen.add("refusal")
            return refusal
        entries = list(range(head + 1, head + 1 + len(script)))
        assert [(each.entry, each.repeated) for each in receipts] == [(entry, False) for entry in entries]
        if "key" in script[0]:
            self.keyed.append((script, entries))
        return list(receipts)

    def retry(self):
        if self.keyed:
            script, entries = self.club.pick(self.keyed)
            before = self.campaign.path.read_bytes()
            self.throws.clear()
            receipts = self.campaign.apply(script)
            assert [(each.entry, each.repeated) for each in receipts] == [(entry, True) for entry in entries]
            assert (self.campaign.path.read_bytes(), self.throws) == (before, [])
            self.seen.add("retry")

    def reopen(self):
        before = state(self.campaign)
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path)
        assert state(self.campaign) == before

    # The checks

    def view(self, warband, entry):
        return to_json(self.campaign.sheet(warband, entry, as_known=True))

    def check_order(self):
        story = self.story()
        standing = (slot_number(slot) for slot in sorted(story.slots) if story.slots[slot][-1].steps)
        assert list(standing) == self.model.standing()

    def check_confirmations(self):
        before, self.stood = self.stood, standing(self.model, self.reading)
        if before or self.stood:
            check_confirmations(self.campaign, self.model, self.stood)
        self.seen |= {FATES.get((before.get(entry), stands)) for entry, stands in self.stood.items()}

    def check_live_models(self):
        if self.live:
            self.live.check(self.campaign)

    def check_record(self, rolled, views):
        story = stored_story(self.campaign)
        self.seen.update(house_rules_in(story))
        check_conserved(self.campaign, story)
        check_dice(story, rolled)
        for warband, entry, view in views:
            assert self.view(warband, entry) == view

    def check(self, views):
        self.check_record(self.rolled, views)
        path = self.folder / "typed-right.keelbook"
        with Campaign.create(path) as fresh:
            if type_into(fresh, self.model, spare_rolls(self.story()), self.reading.kept_battles(self.model)):
                self.seen.add("halves typed whole")
            assert state(self.campaign) == state(fresh)
            for points in self.places().points().values():
                point, warband = self.club.pick(points), self.club.pick(fresh.warbands())
                assert not warband or sheet_at(self.campaign, warband, point) == sheet_at(
                    fresh, warband, point
                )
        path.unlink()

    def look_at_every_entry(self):
        """As known, a warband is missing until its founding is typed. Nothing else may go wrong."""
        for warband in self.campaign.warbands():
            for entry in range(self.story().head + 1):
                with unless_not_founded():
                    self.campaign.sheet(warband, entry, as_known=True)
