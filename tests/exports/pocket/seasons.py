"""Campaigns for the pocket copy's tests, and a reader of the file."""

from html.parser import HTMLParser
from unittest.mock import patch

from tests.support import do, found, man, tortuga_commands
from tools.generator import Club, moves
from tools.generator.club import WEIGHTS

MARKUP = "<img src=//a.test/x>&amp;"


def busy_season(entries, warbands):
    """The generator's club fights less than a real one, so it is hurried whenever it falls behind."""
    hurry = {each: WEIGHTS[each] * 30 for each in ("battle", "result", "injury", "answer", "turn")}
    script, played, share = [], moves(Club(warbands, seed=1)), share_of_battles()
    while len(script) < entries:
        behind = sum(move["do"] == "battle" for move in script) < share * len(script) + warbands
        with patch.dict(WEIGHTS, hurry if behind else {}):
            script.append(next(played))
    return script


def share_of_battles():
    """In the example campaign, which is written as a club plays."""
    commands = tortuga_commands()
    return sum(command["do"] == "battle" for command in commands) / len(commands)


def small_club(tail=""):
    """Gulls meet Otters next, and Crabs have retired. `tail` ends every text that a person typed."""
    gulls, otters, crabs = (name + tail for name in ("Gulls", "Otters", "Crabs"))
    return [
        do("title", name="Main" + tail),
        found(gulls, "english", man("Marsh" + tail, ability="naval-officer")),
        found(otters, "french", man("Luc" + tail)),
        found(crabs, "spanish", man("Ruiz" + tail)),
        do("player", warband=gulls, name="Ann" + tail),
        do("buy", warband=gulls, item="Spyglass" + tail, price=7, remember=True),
        do("battle", name="Reef" + tail, warbands=[gulls, otters], winner=gulls, scenario="Raid" + tail),
        do("loot", warband=gulls, gold=30),
        do("luck", warband=gulls, lose=1, reason="fled" + tail),
        do("confirm", battle="Reef" + tail, warband=gulls),
        do("retire", warband=crabs),
        do("turn"),
        do("publish", games=[[gulls, otters]]),
    ]


class Node:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def walk(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child.walk()

    def all(self, name):
        """By tag, class or id."""
        return [
            node
            for node in self.walk()
            if name in (node.tag, node.attributes.get("id"), *node.attributes.get("class", "").split())
        ]

    def one(self, name):
        return self.all(name)[0]

    @property
    def text(self):
        parts = (child.text if isinstance(child, Node) else child for child in self.children)
        return " ".join(" ".join(parts).split())


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("")]

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(node := Node(tag, attributes))
        if tag not in ("meta", "br", "img"):
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parsed(html):
    reader = _Reader()
    reader.feed(html)
    return reader.open[0]


def written_copy(campaign, folder, **options):
    campaign.export(out := folder / "pocket.html", "html", **options)
    return out
