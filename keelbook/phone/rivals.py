"""Rivals' letters on a phone. Each is taken whole, or waits for the referee."""

from collections.abc import Collection
from datetime import datetime

from commands.engine.draft import Draft
from commands.letters.chains import NotYet, after, chain_of
from commands.letters.on_top import Topping
from commands.letters.taking import letters_in
from commands.letters.text import Found, damaged, read_letter
from keelbook.phone.views import RivalsLetter, Verdict
from ledger.errors import InvalidInput, Refused
from ledger.storage.archive_check import MISFITS
from ledger.text.language import _
from projections.replay.history import History


def draft_rivals_letters(
    ours: History, text: str, own: Collection[str], by: str | None, now: datetime
) -> tuple[list[RivalsLetter], Draft]:
    """`own` has the seals of the player's entries. Each letter is read after those before it are taken."""
    whole, history, letters = Draft(ours), ours, []
    for found in letters_in(text):
        draft = None
        try:
            letter, draft = _read(history, found, own, by, now)
        except NotYet:
            why = _(
                "It follows a file of the club's that this phone has not seen. Open the newest one first."
            )
            letter = RivalsLetter(found.line, Verdict.WAITS, why=why)
        except (InvalidInput, Refused) as error:
            letter = RivalsLetter(found.line, Verdict.UNREADABLE, why=error.plain)
        except (*MISFITS, RecursionError):
            letter = RivalsLetter(found.line, Verdict.UNREADABLE, why=damaged().plain)
        letters.append(letter)
        if draft:
            whole.events, whole.story, whole.restates = whole.events + draft.events, draft.story, True
            history = after(history, draft)
    return letters, whole


def _read(
    history: History, found: Found, own: Collection[str], by: str | None, now: datetime
) -> tuple[RivalsLetter, Draft | None]:
    claim = read_letter(found)
    if not (chain := chain_of(history, claim)).entries:
        return RivalsLetter(found.line, Verdict.OWN, history.now().name(claim.warband)), None
    put = Topping(history, history, chain, claim.warband, by, now).put()
    sender, known = put.sender, put.sender.known
    his = [each for each in sender.claimed if not each.rival and not each.closes_a_merge]
    if any(each.seal in own for each in his):
        return RivalsLetter(found.line, Verdict.OWN, sender.name), None
    new = [each for each in his if each.seal not in known.held]
    reasons = [why for _number, why in sorted((put.held | put.fallen).items())]
    if not put.draft:
        declined = filter(None, map(known.decline_of, new))
        reasons += [_("The referee declined it: {reason}", reason=reason) for _entry, reason in declined]
    if reasons:
        lines = tuple(line for each in new for line in sender.told.get(each.number, ()))
        return RivalsLetter(found.line, Verdict.WAITS, sender.name, lines, reasons[0]), None
    lines = tuple(line for each in put.merge.entries for line in each.lines)
    return RivalsLetter(
        found.line, Verdict.READY if put.draft else Verdict.TAKEN, sender.name, lines
    ), put.draft
