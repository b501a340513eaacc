"""Dice that the program threw stay with their entry, even those of a rule that the entry only set going."""

from tests.support import do, found, man


def test_a_treasurers_dice_thrown_with_his_injury_outlast_the_loot(campaign, monkeypatch):
    faces = iter([3, 4])
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: next(faces))
    campaign.apply(
        [
            found("Otters", "dutch", man("Veen"), man("Bram", ability="treasurer")),
            found("Gulls", "english", man("Marsh")),
            do("battle", name="Reef", warbands=["Otters", "Gulls"], out=["Bram"]),
        ]
    )
    before = campaign.sheet("Otters").gold
    loot = campaign.record(do("loot", warband="Otters", gold=10))
    injury = campaign.record(do("injury", officer="Bram", dice={"injury": 6}, outcome="recovered", roll=True))

    def thrown():
        (entry,) = (each for each in campaign.log() if each.entry == injury.entry)
        return [(die.face, die.unused) for die in entry.dice if die.purpose == "treasurer"]

    assert thrown() == [(3, None), (4, None)]
    campaign.record(do("undo", entry=loot.entry))
    assert (thrown(), campaign.sheet("Otters").gold) == ([(3, "not-needed"), (4, "not-needed")], before)
    campaign.record(
        do("correct", entry=loot.entry, with_=[do("loot", warband="Otters", gold=10)], reason="so")
    )
    assert (thrown(), campaign.sheet("Otters").gold) == ([(3, None), (4, None)], before + 17)
