"""Three to eight copies type, correct, undo and merge, against our own account of each real thing."""

import re
import shutil
from collections import Counter
from random import Random

from attrs import Factory, define

from keelbook import Campaign, MergeInQuestion
from tests.commands.merging.support import sheets
from tests.support import do, found, man

WARBANDS = ("Us", "Them", "Dutch")
PURSE = 5000
SIGNED = re.compile(r"t(\d+)c(\d+)")


@define
class Thing:
    """Something that really happened. A typist may get its figure wrong."""

    number: int
    command: dict
    field: str | None = None
    game: "Thing | None" = None
    origins: set = Factory(set)
    figures: set = Factory(set)
    blanks: dict = Factory(dict)
    """What only some accounts of a game have said."""
    corrected: bool = False
    undone: bool = False
    gone: bool = False

    @property
    def truth(self):
        return self.command[self.field]


class ManyCopies:
    def __init__(self, seed, folder, undone=0.15):
        """`undone` is the share of merges that are taken back at once."""
        self.random = random = Random(seed)
        self.undone = undone
        founding = [
            found(name, "english", man(f"{name} Cap"), gold=PURSE, date="2026-03-01") for name in WARBANDS
        ]
        first = Campaign.create(folder / "0.keelbook", founding)
        self.start, self.purse = first.checkpoint(), first.sheet("Us").gold
        others = range(1, random.randint(3, 8))
        self.copies = [first, *(Campaign(shutil.copy(first.path, folder / f"{n}.keelbook")) for n in others)]
        self.phone = len(self.copies) - 1
        """It merges nothing until the end, and sends letters."""
        self.things, self.checkpoints, self.seen = [], set(), Counter()
        self.asked = [set() for _copy in self.copies]

    def run(self, days=4):
        try:
            for day in range(days):
                self._happen(f"2026-03-{3 + 2 * day:02}")
                for _step in range(3):
                    self.random.choice(
                        [self._type_late, *[self._correct] * 2, self._undo, *[self._meet] * 4]
                    )()
            for _round in range(2):
                for other in range(1, len(self.copies)):
                    self._merge(0, other)
            for other in range(1, len(self.copies)):
                assert not self._merge(other, 0).decided
            self._check()
        finally:
            for copy in self.copies:
                copy.close()
        return self.seen

    def _happen(self, day):
        random, kind = self.random, self.random.choice(["game", "game", "buy", "buy", "turn"])
        sides, new = random.sample(WARBANDS, 2), []
        if kind == "game":
            new.append(game := self._thing(do("battle", name="Battle 1", warbands=sides, date=day)))
            new.append(self._thing(do("loot", warband=sides[0], gold=random.randint(10, 90)), "gold", game))
        elif kind == "buy":
            item = f"Ware {len(self.things)}"
            new.append(
                self._thing(
                    do("buy", warband=sides[0], item=item, price=random.randint(10, 90), date=day), "price"
                )
            )
        else:
            new.append(self._thing(do("turn", date=day)))
        for index in random.sample(range(len(self.copies)), random.randint(1, 3)):
            for thing in new:
                self._type(index, thing)

    def _thing(self, command, field=None, game=None):
        self.things.append(Thing(len(self.things), command, field, game))
        return self.things[-1]

    def _entries(self, index, thing):
        return [each for each in self.copies[index].log() if (each.by or "").startswith(f"t{thing.number}c")]

    def _standing(self, index, thing):
        standing = [each for each in self._entries(index, thing) if not each.void]
        assert len(standing) <= 1, f"{thing} counts twice in copy {index}"
        return standing[0] if standing else None

    def _type(self, index, thing):
        random, copy, command = self.random, self.copies[index], dict(thing.command)
        if thing.undone or index in thing.origins or self._standing(index, thing):
            return
        if command["do"] == "turn":
            earlier = [each for each in self.things[: thing.number] if each.command["do"] == "turn"]
            if copy.sheet("Us").turn != len(earlier) + 1:
                return
        elif command["do"] == "battle":
            taken = {each.name for each in copy.battles()}
            command["name"] = next(name for n in range(1, 9) if (name := f"Battle {n}") not in taken)
            blank = random.choice(
                [{"scenario": "Raid"}, {"terrain": "sea"}, {"winner": command["warbands"][:1]}]
            )
            command |= blank | {"as_of": "end"}
            thing.blanks |= blank
        elif thing.game:
            if not (game := self._standing(index, thing.game)):
                return
            command["battle"] = game.battle
        if thing.field:
            command[thing.field] += random.choice([0, 100, 200])
            thing.figures.add(command[thing.field])
        copy.record(command | {"by": f"t{thing.number}c{index}"})
        thing.origins.add(index)

    def _pick(self):
        return self.random.randrange(len(self.copies)), self.random.choice(self.things)

    def _pick_a_figure(self):
        """Mostly in a copy that typed it."""
        index, thing = self._pick()
        thing = self.random.choice([each for each in self.things if each.field and each.origins] or [thing])
        return self.random.choice([index, *sorted(thing.origins)]), thing

    def _type_late(self):
        self._type(*self._pick())

    def _correct(self):
        """By the number of either twin."""
        index, thing = self._pick_a_figure()
        stands = self._standing(index, thing)
        if stands and thing.field and not thing.undone and stands.commands[0][thing.field] != thing.truth:
            right = {k: v for k, v in stands.commands[0].items() if k != "by"} | {thing.field: thing.truth}
            entry = self.random.choice([stands] if self._has_undone(index) else self._entries(index, thing))
            self.copies[index].record(do("correct", entry=entry.entry, with_=[right], reason="misread"))
            thing.corrected = True
            self.seen["correction"] += 1

    def _undo(self):
        """It is gone if he takes back every origin. Otherwise it stands by those that he has not heard of."""
        index, thing = self._pick_a_figure()
        stands = self._standing(index, thing)
        if stands and thing.field and not (thing.undone or thing.corrected or self._has_undone(index)):
            thing.undone, thing.gone = True, len(self._entries(index, thing)) == len(thing.origins)
            self.copies[index].record(do("undo", entry=stands.entry))
            self.seen["undo"] += 1

    def _has_undone(self, index):
        return any("Undoes the merge" in line for each in self.copies[index].log() for line in each.lines)

    def _meet(self):
        index = self.random.randrange(self.phone)
        other = self.random.choice([each for each in range(len(self.copies)) if each != index])
        copy, asked = self.copies[index], set(self.asked[index])
        before = sheets(copy) if self.random.random() < self.undone else None
        if self._merge(index, other, by_letter=other == self.phone).entry and before:
            copy.record(do("undo"))
            assert sheets(copy) == before
            self.asked[index] = asked
            self.seen["merge undone"] += 1

    def _merge(self, index, other, by_letter=False):
        copy, sender, decide = self.copies[index], self.copies[other], {}
        self.checkpoints.add((other, sender.checkpoint()))
        if by_letter and sender.checkpoint() != self.start:
            take, source = copy.take_letters, sender.letter(since=self.start, warband="Us")
            self.seen["letter"] += 1
        else:
            take, source = copy.merge, sender.path
        while True:
            try:
                merged = take(source, decide=decide)
            except MergeInQuestion as refusal:
                decide |= {each.id: self._answer(index, each) for each in refusal.merge.questions}
            else:
                self.seen["namesake"] += any("Several games" in note for note in merged.notes)
                return merged

    def _answer(self, index, question):
        """A referee knows what is the same as what. He knows a figure only once somebody has corrected it."""
        kind = question.id.partition("-")[0]
        self.seen[kind] += 1
        if kind == "letter":
            return "allow"
        asked = kind, frozenset(line.partition(" ")[2] for line in (*question.ours, *question.theirs))
        if kind == "undone":
            return "ours"
        assert asked not in self.asked[index], f"asked twice: {question}"
        assert kind in ("game", "award", "deed", "rival", "entry"), question
        self.asked[index].add(asked)
        here, there = ([SIGNED.search(line) for line in lines] for lines in (question.ours, question.theirs))
        if here[0][1] != there[0][1]:
            return "both"
        thing = self.things[int(here[-1][1])]
        if thing.corrected:
            return "ours" if re.search(rf"\b{thing.truth} gold", question.ours[-1]) else "theirs"
        if kind == "rival":
            return (
                "ours"
                if question.ours[0].partition(":")[2] < question.theirs[0].partition(":")[2]
                else "theirs"
            )
        return self.random.choice(["ours", "theirs"])

    def _check(self):
        purses = dict.fromkeys(WARBANDS, self.purse)
        for thing in self.things:
            standing = [self._standing(index, thing) for index in range(len(self.copies))]
            if thing.gone or not thing.origins:
                assert not any(standing), f"{thing} is back"
                continue
            assert all(standing), f"{thing} is lost"
            if thing.field:
                (figure,) = {each.commands[0][thing.field] for each in standing}
                assert figure in ({thing.truth} if thing.corrected else thing.figures), thing
                purses[thing.command["warband"]] += figure if thing.game else -figure
            for index, entry in enumerate(standing):
                assert entry.commands[0] | thing.blanks == entry.commands[0], thing
                assert not thing.game or entry.battle == self._standing(index, thing.game).battle, thing
        turns = sum(1 for each in self.things if each.command["do"] == "turn" and each.origins)
        for copy in self.copies:
            assert {name: copy.sheet(name).gold for name in WARBANDS} == purses
            assert copy.sheet("Us").turn == turns + 1
            assert sheets(copy) == sheets(self.copies[0])
        # A copy that has only ever taken entries in has nothing to give, so no other keeps its rows.
        typists = {index for thing in self.things for index in thing.origins}
        for index, checkpoint in sorted(self.checkpoints):
            for reader in {index, *([0] if index in typists else [])}:
                assert self.copies[reader].verify(checkpoint).ok
