"""A seeded club that plays, errs, corrects itself, retries and reopens its campaign file."""

from commands.engine.receipts import Blocked
from commands.engine.registry import COMMANDS
from exports.as_json import to_json
from keelbook import Campaign, KeelbookError
from ledger.errors import InvalidInput, Refused
from projections.replay.story import world_of
from tests.simulation.conservation import check_conserved
from tests.simulation.model import Model, as_meant, state
from tests.simulation.moves import RESTATING
from tools.generator import Club, proposal

RESTATING_MOVES = [move for moves in RESTATING.values() for move in moves]


class Simulation:
    def __init__(self, folder, seed, seen):
        """`seen` gathers the commands and kinds of move that took effect."""
        self.folder, self.seen = folder, seen
        self.campaign = Campaign.create(folder / "club.keelbook")
        self.club, self.model = Club(3, seed), Model()
        self.club.played = seen
        self.head = 0
        self.keyed, self.views, self.questions = [], [], {}
        self.rulings_since = set()

    def run(self, steps):
        try:
            for _step in range(steps):
                moves = [self.play, self.restate, self.retry, self.reopen]
                (move,) = self.club.random.choices(moves, [78, 14, 4, 4])
                (move if len(self.model.standing()) > self.club.size else self.play)()
            self.reopen()
            self.check(self.views)
        finally:
            self.campaign.close()

    def some_entry(self):
        standing = self.model.standing()
        return self.club.pick(standing[-8:] if self.club.chance(0.4) else standing)

    def propose(self, before=None):
        with self.campaign._connection.history() as history:
            story = history.story
            world = world_of(story.events(story.slot_of[before])) if before else story.world.fork()
        self.club.follow(world, self.head)
        while not (move := proposal(self.club)):
            pass
        return move

    def play(self):
        move = self.propose()
        takes_dice = COMMANDS[move["do"]].purposes
        if takes_dice and not move.get("out") and self.club.chance(0.25):
            move = {key: value for key, value in move.items() if key != "dice"} | {"roll": True}
        owed = self.campaign.owed() if "question" in move else ()
        if isinstance(receipt := self.send(move), KeelbookError):
            return
        self.model.open(self.head)
        self.model.write(self.head, {self.head: [as_meant(move, owed, receipt)]})
        self.questions[self.head] = move.get("question")
        if receipt.dice and move.get("roll"):
            self.seen.add("roll")

    def restate(self):
        kind = self.club.pick(RESTATING_MOVES)
        if not (made := kind(self)):
            return
        (command, changes), also = made, {}
        while isinstance(reply := self.send(command | {"also": list(also.values())}), Blocked):
            first = reply.preview.blocked[0]
            keep = first.keepable and first.entry not in also and self.club.chance(0.6)
            assert "with" not in also.get(first.entry, {}), "A voided entry is still blocked."
            also[first.entry] = {"entry": first.entry} | ({"keep": True} if keep else {"with": []})
        if isinstance(reply, KeelbookError):
            return
        if "since" in command:
            self.model.open(self.head, before=command["since"])
            self.rulings_since.add(self.head)
        if "insert" in command:
            self.model.insert(self.head, command["insert"], command["entry"])
        if undoing := command["do"] == "undo":
            self.model.replaced.popitem()
        voided = {entry: [] for entry, how in also.items() if "with" in how}
        self.model.write(self.head, changes | voided, undoable=not undoing)
        self.model.kept |= also.keys() - voided.keys()
        self.seen |= {kind.__name__, *("also void" if entry in voided else "also keep" for entry in also)}
        self.check(self.views[-3:])

    def send(self, command):
        """The receipt, or the refusal."""
        if self.club.chance(0.3):
            command = command | {"key": f"key-{self.head}", "by": self.club.pick(["host", "referee"])}
        before = self.campaign.path.read_bytes()
        try:
            if self.club.chance(0.15):
                self.campaign.record(command, dry_run=True)
                assert self.campaign.path.read_bytes() == before
                self.seen.add("dry run")
            receipt = self.campaign.record(command)
        except (Refused, InvalidInput) as refusal:
            assert self.campaign.path.read_bytes() == before
            self.seen.add("refusal")
            return refusal
        self.head += 1
        assert (receipt.entry, receipt.repeated) == (self.head, False)
        self.seen.add(command["do"])
        if "key" in command:
            self.keyed.append((command, self.head))
        if warband := self.club.pick(self.campaign.warbands()):
            self.views.append((warband, self.head, self.view(warband, self.head)))
        return receipt

    def retry(self):
        if self.keyed:
            command, entry = self.club.pick(self.keyed)
            before = self.campaign.path.read_bytes()
            receipt = self.campaign.record(command)
            assert (receipt.entry, receipt.repeated) == (entry, True)
            assert self.campaign.path.read_bytes() == before
            self.seen.add("retry")

    def reopen(self):
        before = state(self.campaign)
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path)
        assert state(self.campaign) == before

    def view(self, warband, entry):
        return to_json(self.campaign.sheet(warband, entry, as_known=True))

    def check(self, views):
        check_conserved(self.campaign)
        path = self.folder / "typed-right.keelbook"
        with Campaign.create(path) as fresh:
            self.model.type_into(fresh)
            assert state(self.campaign) == state(fresh)
        path.unlink()
        for warband, entry, view in views:
            assert self.view(warband, entry) == view
