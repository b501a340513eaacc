"""Two copies of a simulated campaign are played apart, and merged both ways."""

import shutil
from collections import Counter
from copy import copy
from datetime import date, timedelta
from heapq import merge
from itertools import count

from commands.merging.renumbering import Renumbering
from keelbook import Campaign
from ledger.model.warband import QuestionClosed
from tests.simulation.confirmations import check_confirmations
from tests.simulation.live_models import LiveModels
from tests.simulation.model import Model
from tests.simulation.moves import amend, confirm, late, play, void
from tests.simulation.places import rank as rank_on_the_slip
from tests.simulation.reading import Reading
from tests.simulation.typed_right import state

SETTLED_AT_HOME = {"ruling", "remember", "candidate", "reroll", "settle", "publish", "decline"}
"""Typed in both copies, these would be put to the referee as a choice between the two."""
PREFER = ("both", "keep", "void")


class Copies:
    def __init__(self, sim):
        self.home, self.away, self.base = sim, copy(sim), sim.model.copy()
        self.parted_after = sim.model.order.head
        path = shutil.copy(sim.campaign.path, sim.folder / "away.keelbook")
        self.away.campaign, self.away.reading = Campaign(path), Reading()
        self.away.live = sim.live and LiveModels(path, sim.seen)
        self.away.keyed, self.away.views, self.away.rolled = [], [*sim.views], Counter(sim.rolled)
        self.rolled_before = Counter(sim.rolled)
        self.last_day = max(command["date"] for _entry, command in sim.model.script())
        self.clock, self.typed_at, self.checkpoints = count(1), {}, []
        for each in (self.home, self.away):
            each.allows = self._allows

    def run(self, days):
        try:
            for day in range(1, days + 1):
                today = (date.fromisoformat(self.last_day) + timedelta(day)).isoformat()
                club = self.home.club
                for sim in club.random.sample([self.home, self.away], club.random.randint(1, 2)):
                    self._evening(sim, today)
            self._merge_both_ways()
        finally:
            self.away.close()

    def _evening(self, sim, today):
        for _step in range(sim.club.random.randint(2, 8)):
            (kind,) = sim.club.random.choices(
                [play, end_turn, amend, void, late, confirm], [65, 8, 10, 5, 7, 5]
            )
            sim.day = self.last_day if kind is late else today
            sim.attempt(kind)
            self.typed_at.setdefault((sim, sim.model.order.head), next(self.clock))
        self.checkpoints.append(sim.campaign.checkpoint())

    def _allows(self, sim, command, blocked=None):
        """Each shared entry is one copy's to change or to answer, so that the model knows the outcome."""

        def is_others(entry):
            return entry is not None and entry <= self.parted_after and (entry % 2 == 0) != (sim is self.home)

        if command["do"] == "correct":
            (meant,) = self.base.commands.get(command["entry"]) or [{"do": None}]
            fixed = meant["do"] in {"turn", *SETTLED_AT_HOME}
            return not (fixed or is_others(command["entry"]) or is_others(blocked))
        lines = [line for line in sim.places().lines if line.entry == sim.model.order.head]
        asked = [question.entry for line in lines for question in line.played.answered]
        if "question" in command:  # The model cannot play it until the program has rolled.
            asked.append(int(command["question"].partition("-")[0]))
        if command["do"] == "result":  # Ended in both, its injuries would be owed, and answered, twice.
            asked.append(sim.places().battle(command["battle"]).entry)
        if any(map(is_others, [*asked, blocked])) or (command["do"] == "turn" and command.get("roll")):
            return False
        if sim is self.home:
            return "as_of" not in command
        return command["do"] not in SETTLED_AT_HOME

    def _merge_both_ways(self):
        home, away = self.home, self.away
        untouched = away.campaign.path.read_bytes()
        home.throws.clear()
        merged = home.campaign.merge(away.campaign.path, prefer=PREFER)
        assert away.campaign.path.read_bytes() == untouched
        home.model = self._merged_model(merged)
        home.rolled += away.rolled - self.rolled_before
        home.check_order()
        home.check_confirmations()
        home.check_live_models()
        home.check(home.views)

        away.campaign.merge(home.campaign.path)
        assert state(away.campaign) == state(home.campaign)
        check_confirmations(away.campaign, home.model, home.stood)
        away.check_live_models()
        away.check_record(home.rolled, away.views)
        assert all(each.do == "merge" for each in home.campaign.merge(away.campaign.path).entries)
        for one, other in ((home, away), (away, home)):
            before = one.campaign.path.read_bytes()
            assert one.campaign.merge(other.campaign.path).entries == ()
            assert one.campaign.path.read_bytes() == before
            for checkpoint in self.checkpoints:
                assert one.campaign.verify(against=checkpoint).relation in ("same", "extension", "merged")
            one.look_at_every_entry()
        assert home.throws == []
        home.seen |= {"merge", *(f"merge {each.answer.value}" for each in merged.decided)}

    def _merged_model(self, merged):
        """Only the new numbers and the referee's answers are taken from the product."""
        ours, theirs = self.home.model, self.away.model
        numbers = {each.was: each.entry for each in merged.entries}
        assert list(numbers) == list(range(self.parted_after + 1, theirs.order.head + 1))
        order, ended_twice = self._merged_order(numbers)
        model = Model()
        model.commands = ours.commands | {
            numbers.get(entry, entry): [renumbered(command, numbers) for command in commands]
            for entry, commands in theirs.commands.items()
            if commands != self.base.commands.get(entry)
        }
        model.commands = {
            entry: [renumbered(command, ended_twice) for command in commands]
            for entry, commands in model.commands.items()
        }
        renumbering = Renumbering(numbers)
        model.decided = ours.decided | {
            numbers[entry]: tuple(map(renumbering.version, versions))
            for entry, versions in theirs.decided.items()
            if entry in numbers
        }
        model.first_names = ours.first_names | theirs.first_names
        model.kept = ours.kept | {numbers.get(entry, entry) for entry in theirs.kept}
        model.covered = ours.covered | {
            numbers.get(entry, entry): old for entry, old in theirs.covered.items()
        }
        for question in merged.decided:
            entry = int(question.id.rpartition("-")[2])
            if question.answer == "keep":
                model.kept.add(entry)
            if question.answer == "void":
                model.commands[entry] = []
        model.order.head = merged.entry or ours.order.head
        model.order.put(order, 0)
        if ended_twice:
            self.home.seen.add("turn ended twice")
        return model

    def _merged_order(self, numbers):
        """Shared entries, and the end of a turn that both ended, hold their places. Days decide the rest.

        Also gives, for each end of a turn that is spare, the later one that counts.
        """
        ours, theirs = self._stretches(self.home, {}), self._stretches(self.away, numbers)
        turns = min(sum(len(point) == 2 for _stretch, point in each) for each in (ours, theirs))
        ours, theirs = (joined_after(each, turns) for each in (ours, theirs))
        order, ended_twice = [], {}
        games = {line.entry for line in self.home.places().lines if line.began}
        games |= {numbers.get(line.entry, line.entry) for line in self.away.places().lines if line.began}
        for (here, one), (there, other) in zip(ours, theirs, strict=True):
            order += [
                entry
                for _key, entry in merge(with_games_on_time(here, games), with_games_on_time(there, games))
            ]
            if len(one) == 2:
                (_key, spare), (_key, counts) = sorted([one, other])
                ended_twice[spare] = counts
            order += max(one, other)[-1:]
        return order, ended_twice

    def _stretches(self, sim, numbers):
        """The copy's own entries before each fixed point: a shared (entry,) or a turn's end (key, entry)."""
        lines = {line.entry: line for line in sim.places().lines}
        stretches, own = [], []
        for entry in sim.model.order.entries():
            if entry <= self.parted_after:
                stretches.append((own, (entry,)))
                own = []
            elif entry in lines:
                own.append((self._key(sim, lines[entry], lines), numbers.get(entry, entry)))
                if lines[entry].command["do"] == "turn":
                    stretches.append((own[:-1], own[-1]))
                    own = []
        return [*stretches, (own, ())]

    def _key(self, sim, line, lines):
        """The day, then the time typed. An aftermath of the same day, or an answer, goes with its battle."""
        first = line
        for battle in lines.values():
            if battle.began and battle.began.originator_id in line.battles:
                answers = any(type(event.fact) is QuestionClosed for event in line.played.events)
                first = battle if answers or battle.command["date"] == line.command["date"] else line
        times = (
            self.typed_at[sim, each.entry] if each.entry > self.parted_after else 0 for each in (first, line)
        )
        halved = {each.command["battle"] for each in lines.values() if each.command["do"] == "side"}
        rank = (
            rank_on_the_slip(line.command)
            if first is not line and first.command["name"] in halved
            else (0, 0)
        )
        return first.command["date"], next(times), rank, next(times)


def joined_after(stretches, turns):
    """A turn that only one copy has ended is no fixed point."""
    joined, waiting, ended = [], [], 0
    for stretch, point in stretches:
        waiting += stretch
        ended += len(point) == 2
        if len(point) == 2 and ended > turns:
            waiting.append(point)
        else:
            joined.append((waiting, point))
            waiting = []
    return joined


def with_games_on_time(stretch, games):
    """An entry that is dated after the game that follows it does not hold that game back."""
    for index, (key, entry) in enumerate(stretch):
        next_game = next((each for each, later in stretch[index:] if later in games), key)
        yield min(key, next_game), entry


def end_turn(sim):
    return sim.enter({"do": "turn", "date": sim.day})


def renumbered(command, numbers):
    if "question" in command:
        asker, *rest = command["question"]
        return command | {"question": (numbers.get(asker, asker), *rest)}
    return command
