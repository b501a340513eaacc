"""Two warbands, Us and Them, and the moves that the rule tests repeat."""

from tests.support import do, found, man


def muster(campaign, *others, nation="english", ability=None, **more):
    """Us is led by Cap. Them has Foe and Thug, neither with an ability."""
    captain = man("Cap", ability=ability) if ability else man("Cap")
    us = found("Us", nation, captain, *others, **more)
    campaign.apply([us, found("Them", "spanish", man("Foe"), man("Thug"))])


def fight(*out, name="Reef", **more):
    return do("battle", name=name, warbands=["Us", "Them"], out=list(out), **more)


def injury(name, face, surgeon=None, dodger=None, **more):
    dice = {"injury": face, "surgeon": surgeon, "dodger": dodger}
    return do("injury", officer=name, dice={key: value for key, value in dice.items() if value}, **more)


def capture(name, captor="Them"):
    return do("capture", officer=name, captor=captor)


def hire(name="Finn", rank="novice", **more):
    return do("hire", warband="Us", **man(name, rank), **more)


def luck(**more):
    return do("luck", warband="Us", reason="fortunes of war", **more)


def answer(campaign, **fields):
    """The command that answers the only open question."""
    (question,) = campaign.owed()
    return do("answer", question=question.id, **fields)


def needs(campaign):
    return [(question.subject, question.need) for question in campaign.owed()]


def unused(receipt):
    return [(die.purpose, die.unused) for die in receipt.dice if die.unused]
