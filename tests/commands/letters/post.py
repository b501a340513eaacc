"""A club, its players' phones, and letters that no honest program would write."""

import json
import shutil

from attrs import evolve

from commands.letters.text import find_letters, read_letter, write_letter
from keelbook import Campaign
from ledger.storage.codec import compact
from tests.commands.scenes import capture, fight, hire, injury
from tests.support import do


def phone_of(club, name="phone"):
    """A copy, with the checkpoint at which it was made."""
    phone = Campaign(shutil.copy(club.path, club.path.with_name(f"{name}.keelbook")))
    phone.since = club.checkpoint()
    return phone


def sent(phone, *commands, warband="Us", by="Olga"):
    for command in commands:
        phone.record({"by": by} | command)
    return phone.letter(phone.since, warband)


def loot(gold=5, warband="Us", **more):
    return do("loot", warband=warband, gold=gold, **more)


def evening():
    return [
        fight("Cap", "Foe", "Thug", winner="Us"),
        capture("Thug", "Us"),
        injury("Cap", 5),
        do("injury", officer="Foe", roll=True),
        loot(40),
        loot(15, "Them"),
        do("buy", warband="Us", item="Сабля", price=7, rarity="common"),
        hire("Финн"),
    ]


def forged(letter, change):
    """`change` is given each row's topic and state, to alter in place."""
    claim = read_letter(*find_letters(letter))

    def altered(stream, version, topic, stored):
        change(topic, state := json.loads(stored))
        return stream, version, topic, compact(state)

    return write_letter(
        evolve(claim, entries=tuple([altered(*row) for row in each] for each in claim.entries)), "Us"
    )


def gold(campaign):
    return [campaign.sheet(name).gold for name in ("Us", "Them")]
