"""When an ability works. Each has its own condition in the supplement, so there is no shared flag."""

from collections.abc import Callable

from ledger.model.battle import Battle
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import Officer
from ledger.model.questions import Question
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability
from ledger.places import END
from projections.book.house_terms import open_to_joiner
from projections.replay.world import Reader

STOPPED_BY_WOUNDS_OR_CAPTIVITY = {
    Ability.NAVAL_OFFICER,
    Ability.MERCHANT,
    Ability.RECRUITER,
    Ability.SEASONED,
    Ability.MARINE_COMMANDER,
    Ability.TREASURER,
    Ability.ARISTOCRAT,  # His bonuses only: the doubling of losses goes on.
    Ability.CARPENTER,  # His free fittings only: the repair bonus has no such clause.
}
NEED_THE_TABLE = {
    Ability.MUSKETEER_COMMANDER,
    Ability.ZEALOT,
    Ability.SURGEON,
    Ability.INSPIRATION,
    Ability.DESPERATE_FIGHTER,
    Ability.PYROTECHNICIAN,
}
DECIDE_WHO_CAN_FIGHT = ("injury", "escape", "hanging")
"""The procedures whose open questions hold up a battle."""
ONCE_A_GAME = {Ability.INSPIRATION, Ability.SEASONED}


def hindrance(holder: Officer | None) -> Unused | None:
    """Why the holder's ability is off between games, or None if it works."""
    if holder is None or holder.gone:
        return Unused.NO_HOLDER
    if holder.ability not in STOPPED_BY_WOUNDS_OR_CAPTIVITY:
        return None
    if holder.captor:
        return Unused.HOLDER_CAPTIVE
    # Only the Treasurer's clause does not speak of wounds, so any absence stops him.
    if holder.misses or (holder.away and holder.ability is Ability.TREASURER):
        return Unused.HOLDER_MISSES
    return None


def owes_injury(reader: Reader, officer: Officer) -> bool:
    """Until it is settled, nobody knows whether he can fight."""
    owed = reader.warband(officer.warband).owed.values()
    return any(each.subject == officer.id and each.procedure == "injury" for each in owed)


def unread_injuries(reader: Reader, holder: Officer | None) -> list[Question]:
    """His ability waits while the meaning of his injury result is owed (A9), unless it is off anyway."""
    if not holder or hindrance(holder):
        return []
    owed = reader.warband(holder.warband).owed.values()
    return [each for each in owed if (each.subject, each.procedure) == (holder.id, "injury") and not each.die]


def undecided_newcomers(
    reader: Reader, warband: str, ability: Ability, thrown: bool = False, counts: Callable[[str], bool] = bool
) -> list[Question]:
    """The open questions by which a newcomer may still turn out to have this ability.

    An unthrown joining die holds up only a command for which the ability's own die was `thrown`.
    `counts` says, of a newcomer's id, whether it would matter in his hands.
    """
    open_ = [
        question
        for question in reader.warband(warband).owed.values()
        if question.procedure == "joining"
        and counts(question.subject)
        and reader.officer(question.subject).ability is None
        and (thrown or question.die is not Purpose.JOINING)
        and ability in (question.state.get("options") or [ability])
    ]
    return open_ if open_ and ability in open_to_joiner(reader, warband) else []


def missed_the_fight(holder: Officer, battle: Battle) -> Unused | None:
    if holder.captured_in == battle.id:
        return Unused.HOLDER_CAPTIVE
    return off_the_table(holder, battle.took_part(holder.id))


def holder_at_start(reader: Reader, battle: Battle, warband: str, ability: Ability) -> Officer | None:
    """Who held the ability when the battle began, whatever has become of him since."""
    for man in reader.roster(warband):
        if man.ability is ability and man.joined <= battle.place and (man.left or END)[0] > battle.place[0]:
            return man
    return None


def off_the_table(holder: Officer, fights: bool) -> Unused | None:
    """Why an ability that needs its holder among the fighters is off."""
    if fights:
        return None
    return Unused.HOLDER_CAPTIVE if holder.captor else Unused.HOLDER_AWAY


def treats_from_afar(reader: Reader, officer: Officer) -> bool:
    """Whether he is a Surgeon whom the club lets treat after a battle that he missed."""
    return officer.ability is Ability.SURGEON and reader.campaign.reading(Ruling.ABSENT_SURGEON) == "treats"
