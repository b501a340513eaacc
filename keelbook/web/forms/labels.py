"""What a form calls a command's field. Its help serves, unless that was written for a terminal."""

from keelbook.typed import Field
from keelbook.web.context import club
from ledger.text.language import N_, _

_LABELS = {
    "as_of": N_("If it was played earlier: after which entry, or on which day"),
    "commands": N_("What is asked for"),
    "direction": N_("Direction"),
    "figures": N_("A figure, written as in the book's file"),
    "forget": N_("A figure to make blank, named as in the book's file"),
    "id": N_("Ruling"),
    "intruders": N_("An enemy for the swordsmen"),
    "near": N_("A fighter near the landing point"),
    "note": N_("Note"),
    "on": N_("Which roll they go to"),
    "question": N_("What is being answered"),
    "range": N_("Range"),
    "rarity": N_("Its rarity, as your book gives it"),
    "targets": N_("An enemy in the musketeers' sight and range"),
    "ways": N_("A way that leads to him"),
    "with": N_("What replaces it"),
}
_COMMON = {
    "battle": N_("After which battle, if not the last"),
    "date": N_("Day played"),
    "warband": N_("Whose officer, if two have that name"),
}


def label_of(field: Field) -> str:
    own = (field.common and _COMMON.get(field.key)) or _LABELS.get(field.key)
    return _(own or field.about).rstrip(".")


def options_of(field: Field) -> list[tuple[str, str]]:
    """For a field that takes a script's word or an id, and lists no choices of its own."""
    if field.key == "question":
        return [(each.id, f"{each.warband}: {each.prompt}") for each in club().owed()]
    if field.key == "on":
        return [("melee", _("The melee roll")), ("penetration", _("The penetration roll"))]
    return []
