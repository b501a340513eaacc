"""An entry's card, with its disputes and their verdicts."""

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from commands.engine.registry import COMMANDS
from exports.chat.card import (
    before_in_words,
    card_as_text,
    origin_in_words,
    quarrel_in_words,
    version_heading,
    without_passages,
)
from keelbook import Card, LogEntry
from keelbook.web.context import club, sees_passages
from keelbook.web.forms import Command, filled, number, posted, recorded_with, screen, submit, text
from keelbook.web.forms.reviewing import entries_from
from keelbook.web.pages.correcting import made_up_by
from keelbook.web.pages.downloads import hand_out
from projections.rulebook.rulings import reading_name

page = Blueprint("entry", __name__)


@page.route("/entry/<int:n>", methods=["GET", "POST"])
def card_page(n: int) -> ResponseReturnValue:
    card = _card(n)
    if posted() and (done := submit([_command(card.entry.entry)])):
        return done
    return screen(
        "entry.html",
        asked=n,
        asked_entry=card.entry if card.entry.entry == n else entries_from(n)[0],
        card=card,
        together=recorded_with(card.entry),
        movable=_is_movable(card.entry),
        made_up=made_up_by(card.entry.entry),
        brief=club().briefs([card.entry.entry])[0],
        origin=origin_in_words(card.entry),
        earlier=[(version_heading(each), each.lines) for each in card.entry.versions[:-1]],
        before=[line for each in card.before for line in before_in_words(each)],
        quarrels=[(each, quarrel_in_words(each)) for each in card.disputes],
        message=card_as_text(card),
        reading_name=reading_name,
        rulings={ruling.id: ruling for ruling in club().rules().rulings},
    )


@page.get("/entry/<int:n>/card.png")
def picture(n: int) -> Response:
    card = _card(n)
    return hand_out(card, f"{club().name()[:60]}-{card.entry.entry}", "png")


def _card(n: int) -> Card:
    return club().card(n) if sees_passages() else without_passages(club().card(n))


def _is_movable(entry: LogEntry) -> bool:
    return (
        bool(entry.commands)
        and not entry.void
        and all(each["do"] in COMMANDS and COMMANDS[each["do"]].may_be_late for each in entry.commands)
    )


def _command(entry: int) -> Command:
    if posted("dispute"):
        return filled(do="dispute", entry=entry, claim=text("claim"))
    return filled(do="settle", dispute=number("dispute"), verdict=text("verdict"))
