"""The Zealot's save and the Carpenter's repair."""

from ledger.model.tabletop import RepairTried, SaveTried

ZEALOT_SAVES_ON = 6


def zealots_save(face: int) -> SaveTried:
    return SaveTried(face, saved=face >= ZEALOT_SAVES_ON)


def repair(face: int, carpenter: bool, boatswain: bool) -> RepairTried:
    bonus = int(carpenter and boatswain)
    return RepairTried(face, bonus, face + bonus)
