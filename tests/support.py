"""What tests share. Scenarios are written as the commands that a user would send."""

import json
from pathlib import Path

import pytest

from exports.as_json import to_json
from keelbook import KeelbookError

CAMPAIGNS = Path(__file__).parent / "campaigns"


def json_lines(name):
    return [json.loads(line) for line in (CAMPAIGNS / name).read_text("utf-8").splitlines()]


def fault(name):
    """The commands of a script in tests/faults."""
    return json_lines(CAMPAIGNS.with_name("faults") / f"{name}.jsonl")


def tortuga_commands():
    return json_lines("tortuga.jsonl")


def man(name, rank="veteran", primary="melee", secondary="pistols", **more):
    return {"name": name, "rank": rank, "primary": primary, "secondary": secondary, **more}


def found(warband, nation, captain, *others, gold=1000, luck=3, **more):
    officers = [captain | {"captain": True}, *others]
    return {
        "do": "found",
        "warband": warband,
        "nation": nation,
        "gold": gold,
        "luck": luck,
        "officers": officers,
    } | more


def do(verb, /, **fields):
    return {"do": verb, **{key.rstrip("_"): value for key, value in fields.items()}}


def officer(campaign, name, at=None):
    sheets = (campaign.sheet(warband, at) for warband in campaign.warbands())
    return next(line for sheet in sheets for line in sheet.officers if line.name == name)


def figures(sheet):
    """A sheet's JSON without its checkpoint, for comparing one campaign with another."""
    return {key: value for key, value in json.loads(to_json(sheet)).items() if key != "checkpoint"}


def refusal(campaign, *commands):
    """The error that the commands get. It also proves that nothing was stored."""
    before = campaign.checkpoint()
    with pytest.raises(KeelbookError) as caught:
        campaign.apply(commands)
    assert campaign.checkpoint() == before
    return caught.value


def accounts_of(campaign, battle=True):
    """The lines of the chronicle's appendix on the first battle, or on what belongs to none."""
    every = (each for turn in campaign.chronicle().turns for each in turn.accounts)
    return next((each.lines for each in every if bool(each.battle) == battle), ())
