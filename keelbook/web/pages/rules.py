"""The rules: an index, and a page for each, where the referee pastes the supplement's own words."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from attrs import evolve
from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands.inputs.passage import read_passage
from keelbook import InvalidInput, Rulebook
from keelbook.web.context import club, sees_passages
from keelbook.web.forms import Command, posted, screen, submit, text
from keelbook.web.forms.commands import digest
from ledger.text.language import _
from projections.book.keys import LONGEST_PASSAGE, passage_key
from projections.rulebook.search import about
from projections.rulebook.views import rule_number
from projections.rulebook.wording import citations

page = Blueprint("rules", __name__)


class Row(NamedTuple):
    title: str
    sub: str
    href: str


class Part(NamedTuple):
    id: str
    title: str
    rows: list[Row]


@page.get("/rules")
def index() -> str:
    book, trouble = club().rules(), None
    if topic := request.args.get("search", "").strip():
        try:
            book = about(book, topic)
        except InvalidInput as error:
            trouble = error.plain
    parts = [part for part in _parts(book) if part.rows]
    if asked := request.args.get("part"):
        parts = [part for part in parts if part.id == asked] or abort(404)
    opened = bool(asked or (topic and not trouble))
    return render_template("rules.html", parts=parts, opened=opened, own=book.house_rules, trouble=trouble)


def _parts(book: Rulebook) -> Iterator[Part]:
    def at(id: str) -> str:
        return url_for(".rule", rule=id)

    house = url_for("house_rules.overview")
    abilities = [
        Row(each.name, each.who, house if each.house_rule else at(each.id)) for each in book.abilities
    ]
    yield Part("abilities", _("The abilities"), abilities)
    topics = list(dict.fromkeys(each.topic for each in book.rules))
    by_topic = sorted(book.rules, key=lambda each: topics.index(each.topic))
    for topic, run in groupby(by_topic, lambda each: each.topic):
        rules = list(run)
        yield Part(rules[0].id, topic, [Row(each.text, each.id, at(each.id)) for each in rules])
    rulings = [Row(each.title, each.question, at(each.id)) for each in book.rulings]
    yield Part("rulings", _("Rulings that a club can switch"), rulings)
    readings = [Row(each.text, rule_number(each.id), at(each.id)) for each in book.readings]
    yield Part("readings", _("Fixed readings"), readings)


@page.route("/rules/<rule>", methods=["GET", "POST"])
def rule(rule: str) -> ResponseReturnValue:
    book = club().rules()
    rulings = [each for each in book.rulings if rule == each.id or rule in each.rests_on]
    readings = [each for each in book.readings if rule == each.id or rule in each.rests_on]
    ability = next((each for each in book.abilities if each.id == rule and not each.house_rule), None)
    # A ruling or a reading has no words of its own in the supplement: it shows those that it interprets.
    resting = [each.rests_on for each in rulings if each.id == rule]
    resting += [each.rests_on for each in readings if each.id == rule]
    if not (resting or ability or any(each.id == rule for each in book.rules)):
        abort(404)
    cited = citations(book, resting[0] if resting else [rule])
    if not sees_passages():
        cited = tuple(evolve(each, passage=None) for each in cited)
    entry = request.args.get("entry", type=int)
    held = digest([each.passage for each in cited])
    if posted() and not resting:
        stale = text("was") != held  # Another phone has changed this passage since the form was shown.
        back = url_for("entry.card_page", n=entry) if entry else url_for(".rule", rule=rule)
        if done := submit(lambda: [_pasting(rule)], warbands=None if stale else (), then=back):
            return done
    return screen(
        "rule.html",
        cited=cited,
        held=held,
        interprets=bool(resting),
        ability=ability,
        rulings=rulings,
        readings=readings,
        number=rule_number(rule),
        longest=LONGEST_PASSAGE,
    )


def _pasting(rule: str) -> Command:
    if posted("remove"):
        return {"do": "remember", "forget": [passage_key(rule)]}
    try:
        return {"do": "remember", "figures": {passage_key(rule): read_passage(text("passage") or "")}}
    except InvalidInput as error:
        error.path = ("passage",)
        raise
