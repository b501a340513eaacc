"""The club's own nations and abilities, and the abilities that it bans."""

from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.inputs.book_figures import read_figures, read_key
from keelbook import InvalidInput
from keelbook.web.context import club
from keelbook.web.forms import Command, filled, posted, screen, submit, text, ticked
from keelbook.web.forms.reading import digest
from ledger.model.vocabulary import Ability, Nation, Stoppage
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.rulebook.abilities import ABILITIES

page = Blueprint("house_terms", __name__)


@page.route("/book/terms", methods=["GET", "POST"])
def house_terms() -> ResponseReturnValue:
    terms = club().house_terms()
    abilities = [*Ability, *(each.id for each in terms.abilities)]
    rows: list[tuple[str, str | None]] = [("abilities", None), ("nations", None)]
    rows += [("abilities", each.id.value) for each in terms.abilities]
    rows += [("nations", each.id.value) for each in terms.nations]
    for section, name in rows:
        if posted(form_of(section, name)) and (done := submit(partial(_term, section, name))):
            return done
    if posted("bans") and (done := submit(partial(_bans, abilities))):
        return done
    if posted() and not any(posted(each) for each in ("bans", *(form_of(*row) for row in rows))):
        submit(_struck_meanwhile)
    return screen(
        "house_terms.html",
        terms=terms,
        abilities=abilities,
        national=[ability for ability, it in ABILITIES.items() if it.nation],
        nations=[*Nation, *(each.id for each in terms.nations)],
        Stoppage=Stoppage,
        form_of=form_of,
    )


def form_of(section: str, name: str | None) -> str:
    """The name itself may hold any sign."""
    return f"{section}-{digest(str(name))}" if name else section


def _struck_meanwhile() -> list[Command]:
    raise InvalidInput(_("It is no longer in the club's book."))


def _term(section: str, name: str | None) -> list[Command]:
    """Changes the term with this `name`, or adds one."""
    row = f"{section}.{name or _new_name(section)}"
    if name and text("action") == "strike":
        return [{"do": "remember", "forget": [f"{row}.text"]}]
    figures: dict[str, Any] = {"text": text("text") or ""}
    if section == "nations":
        figures["abilities"] = request.form.getlist("abilities")
    else:
        figures |= {each: request.form.getlist(each) for each in ("nations", "off")}
        figures["captain"] = ticked("captain")
    try:
        read_figures({f"{row}.text": figures["text"]})
    except InvalidInput as error:
        error.path = ("text",)
        raise
    return _changes({f"{row}.{column}": value or None for column, value in figures.items()})


def _new_name(section: str) -> str:
    try:
        key = read_key(f"{section}.{text('name') or ''}.text")[0]
    except InvalidInput as error:
        error.path = ("name",)
        raise
    name = key.partition(".")[2].removesuffix(".text")
    if fold(key) in map(fold, club().book().figures):
        raise InvalidInput(_("The book already has {name}.", name=quoted(name)), path=("name",))
    return name


def _bans(abilities: list[Ability]) -> list[Command]:
    banned = request.form.getlist("banned")
    return _changes({f"abilities.{each}.banned": each in banned or None for each in abilities})


def _changes(wanted: dict[str, Any]) -> list[Command]:
    book = club().book().figures
    changed = {key: value for key, value in wanted.items() if (book.get(key) or None) != value}
    figures = {key: value for key, value in changed.items() if value is not None}
    forget = [key for key in changed if key not in figures]
    return [filled(do="remember", figures=figures, forget=forget)] if changed else []
