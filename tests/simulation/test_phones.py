"""A referee and his players' phones, with letters and files that come late, twice and out of order.

Each thing that is typed has a note of its own, by which the simulation keeps its account.
KEELBOOK_PHONE_SEEDS=200 runs more of them.
"""

import os
import random
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import timedelta
from itertools import count

import pytest

from keelbook import Campaign, InvalidInput, NotAllowed, Refused
from ledger import clock
from tests.keelbook.phone.phones import Phone, file_of
from tests.support import do, found, man

REFUSALS = (InvalidInput, Refused, NotAllowed)


def counted(campaign):
    """How often each note stands, with those that count in a twin."""
    with campaign._connection.history() as history:
        story = history.story
        versions = {number: story.versions(number) for number in story.slot_of}
        standing = Counter(step.command.get("note") for each in versions.values() for step in each[-1].steps)
        twins = {step.command.get("note") for n in story.same_as for v in versions[n] for step in v.steps}
    del standing[None]
    return standing, twins


class Season:
    def __init__(self, seed, folder, stack):
        self.rng, self.tags, self.seen = random.Random(seed), count(1), Counter()
        self.names = ["Ash", "Birch", "Cedar", "Dogwood"][: self.rng.randint(2, 4)]
        foundings = [found(each, "dutch", man(f"{each} captain"), man(f"{each} mate")) for each in self.names]
        self.club = stack.enter_context(Campaign.create(folder / "club.keelbook", foundings))
        self.phones = {each: Phone(self.club, f"{each} player", each) for each in self.names}
        for phone in self.phones.values():
            stack.enter_context(phone.campaign)
        self.start = {each: self.club.sheet(each).gold for each in self.names}
        self.chat, self.files = [], []
        self.typed = {each: {} for each in self.names}
        """For each player, the note of each entry by its seal."""
        self.gold, self.undos, self.told = {}, {}, set()

    def run(self, moves):
        rng = self.rng
        players = {self.shop: 5, self.play: 3, self.roll: 2, self.undo: 2, self.send: 5, self.swap: 3}
        players |= {self.receive: 5}
        referees = {self.take: 4, self.decline: 1, self.correct: 1, self.end_turn: 1, self.publish: 4}
        weights = players | referees
        for move in rng.choices([*weights], [*weights.values()], k=moves):
            move(name := rng.choice(self.names))
            self.check(name)
        self.finish()
        return self.seen

    def type(self, name, command, gold=None):
        phone, tag = self.phones[name], f"t{next(self.tags)}"
        with suppress(*REFUSALS):
            phone.record(command | {"note": tag} | ({"key": tag} if self.rng.random() < 0.3 else {}))
            self.typed[name][phone.outbox.unsent[-1].seal] = tag
            self.gold[tag] = (command.get("warband"), gold or 0)
            self.seen[command["do"]] += 1
            return tag
        return None

    def shop(self, name):
        price = self.rng.choice([3, 20, 300, 500])
        if self.rng.random() < 0.5:
            self.type(name, do("loot", warband=name, gold=price), price)
        else:
            item = f"Rope {self.rng.randrange(6)}"
            self.type(name, do("buy", warband=name, item=item, price=price, rarity="common"), -price)

    def play(self, name):
        rival = self.rng.choice([each for each in self.names if each != name])
        battle = f"Battle {len(self.phones[name].campaign.battles()) + 1}"
        out = [f"{name} mate"] * (self.rng.random() < 0.3)
        if self.type(name, do("battle", name=battle, warbands=[name, rival], winner=name, out=out)):
            for side in name, rival:
                self.type(name, do("loot", warband=side, gold=25, battle=battle), 25)

    def roll(self, name):
        for owed in self.phones[name].campaign.owed()[:1]:
            given = {"roll": True} if owed.sides else {owed.need: owed.options[0]} if owed.options else {}
            self.type(name, do("answer", question=owed.id, **given))

    def undo(self, name):
        outbox = self.phones[name].outbox
        if own := [*outbox.unsent, *outbox.waiting]:
            entry = self.rng.choice(own)
            if tag := self.type(name, do("undo", entry=entry.entry)):
                self.undos[tag] = self.typed[name][entry.seal]

    def send(self, name):
        self.chat += (
            [each.text for each in self.club.letters(text)] if (text := self.phones[name].send()) else []
        )

    def swap(self, name):
        if self.chat:
            self.seen.update(
                f"rival {each}" for each in self.phones[name].take(self.rng.choice(self.chat[-4:]))
            )

    def publish(self, _name):
        self.files.append(self.club.path.read_bytes())

    def receive(self, name):
        if self.files:
            path = self.club.path.with_name("received.keelbook")
            path.write_bytes(self.rng.choice(self.files[-3:]))
            self.arrive(name, path, anyway=self.rng.random() < 0.2)

    def arrive(self, name, path, anyway=False):
        phone, typed = self.phones[name], self.typed[name]
        arrival = phone.copy.catch_up(path, phone.warband, phone.name, anyway=anyway)
        assert arrival.relation in ("same", "newer", "older")
        if not arrival.replaced:
            return
        self.told |= {typed[each.seal] for each in (*arrival.declined, *arrival.fallen)}
        if arrival.relation == "older":  # He was shown the club's entries that it lacks.
            untaken = {typed[each.seal] for each in (*arrival.waiting, *arrival.held)}
            self.told |= set(typed.values()) - untaken - counted(phone.campaign)[0].keys()
        for kind in "taken", "waiting", "declined", "fallen", "held":
            self.seen[kind] += len(getattr(arrival, kind))

    def take(self, _name):
        if self.chat:
            self.decide(self.rng.choice(self.chat[-6:]))

    def decide(self, letter):
        prefer = [
            self.rng.choice(["ours", "theirs", "both", "both"]),
            "ours",
            self.rng.choice(["keep", "void"]),
            "void",
        ]
        merge = self.club.take_letters(letter, prefer=prefer)
        self.seen.update(f"asked {each.id.partition('-')[0]}" for each in merge.decided)
        self.seen["asked of rights"] += sum("rights" in each.prompt for each in merge.decided)

    def decline(self, _name):
        with suppress(Refused):
            if self.chat:
                self.club.decline_letters(self.rng.choice(self.chat[-3:]), "no")

    def correct(self, name):
        if entries := [
            each for each in self.club.log() if each.do in ("loot", "buy", "merge") and not each.void
        ]:
            with suppress(*REFUSALS):
                entry = self.rng.choice(entries).entry
                reason = {"entry": entry, "reason": "wrong"}
                self.club.record(self.rng.choice([do("undo", **reason), do("move", as_of="end", **reason)]))

    def end_turn(self, _name):
        with suppress(*REFUSALS):
            self.club.record(do("turn"))

    def check(self, name):
        phone = self.phones[name]
        (standing, twins), outbox = counted(phone.campaign), phone.outbox
        assert max([0, *standing.values(), *counted(self.club)[0].values()]) <= 1
        held = {self.typed[name][each.seal] for each in outbox.held}
        undone = {*self.undos, *self.undos.values()}
        assert set(self.typed[name].values()) <= {*standing, *twins, *held, *undone, *self.told}
        assert not held & standing.keys()
        assert sum(phone.copy.count()) == len(outbox.unsent + outbox.waiting + outbox.held)

    def finish(self):
        for name in self.names:
            self.send(name)
        for letter in self.rng.sample(self.chat, len(self.chat)):
            self.decide(letter)
        for name, phone in self.phones.items():
            self.arrive(name, file_of(self.club))
            self.check(name)
            assert (phone.campaign.checkpoint(), phone.outbox.text) == (self.club.checkpoint(), "")
        standing, twins = counted(self.club)
        for undo, target in self.undos.items():
            assert undo in self.told or target in twins or target not in standing
        for name in self.names:
            moved = sum(self.gold[tag][1] for tag in standing if self.gold[tag][0] == name)
            assert self.club.sheet(name).gold == self.start[name] + moved


@pytest.mark.parametrize("seed", range(int(os.environ.get("KEELBOOK_PHONE_SEEDS", "4"))))
def test_nothing_counts_twice_or_vanishes_untold(seed, tmp_path, monkeypatch):
    start, ticks, dice = clock.now().replace(hour=0), count(), random.Random(seed)
    monkeypatch.setattr(clock, "now", lambda: start + timedelta(seconds=next(ticks)))
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: dice.randint(1, sides))
    with ExitStack() as stack:
        seen = Season(seed, tmp_path, stack).run(110)
    print(dict(seen))
    assert seen["taken"]
