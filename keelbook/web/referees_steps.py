"""What leads the referee: through setting a campaign up, and then through each turn."""

from collections.abc import Iterator

from flask import current_app, url_for

from exports.sheet.wording import listed
from keelbook.web.context import club, next_games, sheets, site
from keelbook.web.to_do import Task, in_the_tray, result_awaited
from ledger.text.language import _
from projections.book.keys import is_passage


def setting_up() -> Iterator[Task]:
    """Until the first battle, or the end of the first turn."""
    if club().battles() or next_games().turn > 1:
        return
    if current_app.config.get("HAS_LINKS_PAGE"):
        players = [each.name for each in site().keyring.links if not (each.referee or each.spectator)]
        said = listed(players) or _("Each player scans a code of his own.")
        yield Task(
            "qr-code", _("Players' links"), url_for("links.links"), _("Invite"), said, done=bool(players)
        )
    names = [each.warband for each in sheets()]
    said = listed(names) or _("Players found theirs on their phones, or you do it here.")
    yield Task("flag", _("Found a warband"), url_for("founding.found"), _("Begin"), said, done=len(names) > 1)
    said = _("Prices and tables from your rulebook. What you skip is asked for when it is needed.")
    yield Task(
        "book-open",
        _("The club's book"),
        url_for("book.book"),
        sub=said,
        done=not all(map(is_passage, club().book().figures)),
    )
    if site().in_browser:
        said = _("Players open the file on their phones, and send their entries back as letters.")
        address = url_for("downloads.downloads", _anchor="club-file")
        yield Task("send", _("Send the campaign to the club"), address, sub=said)
    yield Task(
        "hard-drive", _("Backups"), url_for("safekeeping.backups"), sub=_("Keep a second copy elsewhere.")
    )


def waiting_for_him() -> list[Task]:
    return [in_the_tray(each, each.warband, _("Look at it")) for each in club().waiting()]


def the_turn() -> Iterator[Task]:
    """In the order of an evening."""
    if not sheets():
        return
    paired = next_games()
    if len(sheets()) > 1:
        yield _pairing()
    for game in (each for each in paired.games if each.state == "due"):
        address = url_for("aftermath.aftermath", side=list(game.warband_ids))
        yield Task("swords", game.title, address, _("Record"), _("Not played yet"))
    yield from (result_awaited(each) for each in club().battles() if not each.ended)
    if not paired.published and len(paired.waiting) > 1:
        said = _("Yet to play: {warbands}", warbands=listed(paired.waiting))
        yield Task("swords", _("Record a battle"), url_for("aftermath.aftermath"), _("Record"), said)
    if owed := club().owed():
        who = listed(dict.fromkeys(each.warband for each in owed))
        yield Task("dices", f"{_('Owed')}: {len(owed)}", url_for("owed.owed"), _("Answer now"), who)
    yield Task("hourglass", _("End the turn"), url_for("turns.end_turn"), _("Finish"))
    said = _("A message for the chat, the club file, sheets to print, the pocket copy")
    yield Task("share", _("Share the evening"), url_for("downloads.downloads"), sub=said)


def _pairing() -> Task:
    paired, address = next_games(), url_for("turns.change")
    if paired.published:
        return Task("shuffle", _("Pair the warbands"), address, sub=_("Change the pairings"), done=True)
    return Task("shuffle", _("Pair the warbands"), address, _("Pair"), done=len(paired.waiting) < 2)
