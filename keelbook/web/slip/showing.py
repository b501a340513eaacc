"""What the two pages with a slip show: After battle, and Add my side.

Each is a `row` of the form, so a draft brings it back. A side that is unticked keeps its slip for as long
as something is filled in for it.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from flask import request, url_for
from markupsafe import Markup

from keelbook import Sheet
from keelbook.web.context import club, next_games, once_a_request, overview, own_warband
from keelbook.web.forms import form_inputs, held_by, posted
from keelbook.web.forms.table import club_reading
from keelbook.web.slip.outcome import slip_outcome
from keelbook.web.slip.unusable_inputs import UNTOUCHED, with_entries
from ledger.model.rulings import Ruling
from ledger.text.spelling import fold
from projections.battle.account import Account
from projections.battle.aftermath import aftermath_dice, luck_for_a_surrender, possible_stakes
from projections.battle.lineup import Lineup
from projections.battle.slip_line import About, Holds, Line
from projections.battle.slip_lines import LINES


def slip_of(lineup: Lineup, shown: Sequence[Sheet]) -> dict[str, Any]:
    """What `aftermath_parts.html` reads."""
    return {
        "bands": shown,
        "alike_for": alike_for,
        "is_given": is_given,
        "has_the_rest": has_the_rest,
        "outcome": slip_outcome(),
        "on_table": lineup.fighting,
        "captives": possible_stakes(shown),
        "dice": {band.id: aftermath_dice(band, lineup.book) for band in shown},
        "side_numbers": _lines(About.SIDE, Holds.NUMBER),
        "officer_numbers": _lines(About.OFFICER, Holds.NUMBER),
        "ship_takers": _lines(About.SHIP, Holds.WARBAND),
        "luck_for_a_surrender": luck_for_a_surrender,
        "treats_afar": treats_afar(),
        "loot_first": lineup.book.get("loot.before_injuries"),
    }


def _lines(about: About, holds: Holds) -> list[Line]:
    return [line for line in LINES if (line.about, line.holds) == (about, holds) and not line.part_of]


def treats_afar() -> bool:
    return club_reading(Ruling.ABSENT_SURGEON) == "treats"


def next_page(name: str, sides: Sequence[Sheet]) -> str:
    if {owed.warband for owed in club().owed()} & {side.warband for side in sides}:
        return url_for("owed.owed")
    battle = next((each for each in overview().battles if fold(each.name) == fold(name)), None)
    return url_for("story.battle_page", battle=battle.id) if battle else url_for("front.campaign")


FORM, ROW = "aftermath", "row"
_ANY_MAN = "\0"


def sides_ticked(bands: Sequence[Sheet]) -> list[str]:
    """By the reader or by the address. Failing that, the sides that are likeliest."""
    if (held := held_by(FORM)) is not None:
        return held.getlist("side")
    if ROW in request.args:
        return request.args.getlist(ROW)
    if len(bands) <= 2:
        return [band.id for band in bands]
    if named := request.args.getlist("side"):
        return named
    if not (own := own_warband()):
        return []
    if game := next_games().next_for(own):
        return list(game.warband_ids)
    return next((list(sides) for sides in club().games_overdue() if own in sides), [own])


def slips_to_show(bands: Sequence[Sheet], ticked: Sequence[str]) -> list[Sheet]:
    kept = (
        [band.id for band in with_entries(bands)]
        if posted()
        else (held_by(FORM) or request.args).getlist(ROW)
    )
    return [band for band in bands if band.id in ticked or band.id in kept]


def sent_unseen(bands: Sequence[Sheet]) -> list[Sheet]:
    """The ticked sides whose slips the sent form lacked. A sender that names no rows answers for them all."""
    if ROW not in form_inputs():
        return []
    unseen = set(form_inputs().getlist("side")) - set(form_inputs().getlist(ROW))
    return [band for band in bands if band.id in unseen]


def is_given(*names: str) -> bool:
    """Whether the form comes back with something in one of these inputs. If so, their fold is open."""
    held = held_by(FORM)
    return held is not None and any(held.get(name, "").strip() not in UNTOUCHED for name in names)


def has_the_rest(band: Sheet, account: Account | None) -> bool:
    """Whether there is anything in the fold of a side's Luck, surrender, sailors, prizes and bench."""
    if (held := held_by(FORM)) is None:
        return account is not None and (
            any(each.by == band.id for each in account.battle.surrenders)
            or any(account.of(band.id, ship.name, "prize") for ship in band.ships)
        )
    outside = (f"{band.id}.loot", f"{band.id}.treasurer.1", f"{band.id}.treasurer.2")
    inside = (name for name in held if name.startswith(f"{band.id}.") and name not in outside)
    return is_given(*inside) or any("benched" in held.getlist(f"{man.id}.part") for man in band.officers)


def alike_for(offer: Hashable, officer: str, caller: Callable[[str], Markup]) -> Markup:
    """For a template's `call`: inputs that differ only by the officer's id, while the form is blank.

    They are most of a slip, so they are drawn once for all who have the same `offer`.
    """
    if held_by(FORM) is not None:
        return caller(officer)
    drawn: dict[Hashable, Markup] = once_a_request("drawn alike", dict)
    if offer not in drawn:
        drawn[offer] = caller(_ANY_MAN)
    return drawn[offer].replace(_ANY_MAN, officer)
