"""What a running process keeps must equal what a new process reads from the file."""

import ast
import inspect
from importlib import import_module
from itertools import count
from pathlib import Path
from unittest.mock import patch

from attrs import asdict, has

from keelbook import Campaign
from ledger.text.language import speaking
from projections.replay import live

ROOT = Path(live.__file__).parents[2]
PRODUCT = ("keelbook", "commands", "exports", "projections")
KEEPING = (live.kept.__name__, live.until_the_next_entry.__name__)


def views(campaign):
    """Every call that answers from a live model. A new fold or kept view must be reached from here."""
    found = {"sheets": campaign.sheets()}  # First, because it loads the story beside which the rest is kept.
    for call in ("overview", "battles", "log", "standings", "book", "rules", "house_terms", "feed", "finale"):
        found[call] = getattr(campaign, call)()
    found |= {"chronicle": campaign.chronicle(), "digest": campaign.digest()}
    for warband in campaign.warbands():
        found["sheet", warband] = campaign.sheet(warband)
        found["feed", warband] = campaign.feed(warband)
        found["unread", warband] = campaign.unread(warband, "referee")
    return found


def folds(campaign):
    with campaign._connection.history() as history:
        return {kind: vars(fold) for kind, fold in history.live.items() if isinstance(fold, live.Fold)}


class LiveModels:
    """Compares the writer's models, and those of an onlooker who only ever sees the file change."""

    def __init__(self, path, seen):
        """`seen` gathers each fold that was compared, and each line that kept a view which was."""
        self.onlooker, self.seen, self.checks = Campaign(path), seen, count(1)

    def check(self, writer):
        with speaking("ru" if next(self.checks) % 7 == 0 else "en"):
            with Campaign(writer.path) as fresh:
                right = views(fresh) | folds(fresh)
            for who, campaign in (("writer", writer), ("onlooker", self.onlooker)):
                with patch.object(live, "_Watched", noting(self.seen)):
                    held = views(campaign) | folds(campaign)
                assert held.keys() == right.keys()
                for name in right:
                    if repr(held[name]) != repr(right[name]):  # Unlike ==, it leaves out no field.
                        assert in_full(held[name]) == in_full(right[name]), f"The {who}'s {name} is stale."
                self.seen.update(folds(campaign))

    def close(self):
        self.onlooker.close()


def in_full(value):
    if isinstance(value, list):
        return [in_full(each) for each in value]
    return asdict(value) if has(type(value)) else value


def noting(seen):
    class Noting(live._Watched):
        def __init__(self, moment):
            super().__init__(moment)
            caller = inspect.currentframe().f_back
            while caller.f_code.co_filename == live.__file__:
                caller = caller.f_back
            seen.add(f"{Path(caller.f_code.co_filename).relative_to(ROOT).as_posix()}:{caller.f_lineno}")

    return Noting


def every_live_model():
    """From the source: each `Fold`, and each line that keeps a view."""
    lines = set()
    for path in (path for package in PRODUCT for path in (ROOT / package).rglob("*.py")):
        source, name = path.read_text("utf-8"), path.relative_to(ROOT)
        if live.__name__ not in source and "replay import live" not in source:
            continue
        import_module(".".join(name.with_suffix("").parts).removesuffix(".__init__"))
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            if ast.unparse(call.func).removeprefix("live.") in KEEPING:
                lines.add(f"{name.as_posix()}:{call.lineno}")
    return lines | set(kinds_of(live.Fold))


def kinds_of(base):
    for kind in base.__subclasses__():
        if not kind.__module__.startswith("tests."):
            yield kind
        yield from kinds_of(kind)
