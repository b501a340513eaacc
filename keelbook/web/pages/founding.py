"""Founding a warband, as a draft with a running cost."""

from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from commands.engine.house_names import term_named
from keelbook import Draft, draft_warband
from keelbook.typed import whole_number
from keelbook.web.context import club, may_found, own_sheet
from keelbook.web.forms import (
    Command,
    complete,
    filled,
    number,
    posted,
    preview,
    read_from,
    screen,
    submit,
    text,
    ticked,
)
from ledger.model.vocabulary import Ability, Nation, Rank, SkillList
from ledger.text.language import _
from projections.book.house_terms import reminder_of

page = Blueprint("founding", __name__)
ROWS = [str(n) for n in range(1, 101)]
"""A row keeps its key while others come and go. The first is the captain's."""


@page.route("/found", methods=["GET", "POST"])
def found() -> ResponseReturnValue:
    rows = _rows()
    if posted():
        action = text("action")
        if removed := text("remove"):
            rows = [rows[0], *(row for row in rows[1:] if row != removed)]
        elif action == "add":
            rows += _unused(rows)[:1]
        elif action != "found":
            preview([_command(rows)])
        elif done := submit([_command(rows)], then=lambda: _fitting_out(rows)):
            return done
    draft, book = _draft(rows), club().book().figures
    return screen(
        "founding.html",
        rows=dict(zip(rows, draft.officers, strict=True)),
        next_row=(_unused(rows) or rows)[0],
        founded=None if may_found() else own_sheet(),
        book=book,
        nations=club().nations(),
        abilities=[(each, reminder_of(book, each)) for each in club().abilities()],
        Rank=Rank,
        SkillList=SkillList,
        **_shown(rows, draft),
    )


@page.get("/found/cost")
def cost() -> ResponseReturnValue:
    rows = _rows()
    return _shown(rows, _draft(rows))


def _fitting_out(rows: list[str]) -> str:
    founded = club().sheet(complete([_command(rows)])[0]["warband"])
    return url_for("shop.shop", warband=founded.id, first=1)


def _rows() -> list[str]:
    return list(dict.fromkeys([ROWS[0], *(row for row in request.values.getlist("row") if row in ROWS)]))


def _unused(rows: list[str]) -> list[str]:
    return [row for row in ROWS if row not in rows]


def _draft(rows: list[str]) -> Draft:
    sent = request.values
    gold = whole_number(sent.get("gold", "").strip())
    return draft_warband(
        club().book().figures,
        term_named(Nation, sent.get("nation", "")),
        gold if isinstance(gold, int) else None,
        [
            (
                Rank.named(sent.get(f"{row}.rank", "")) or Rank.NOVICE,
                term_named(Ability, sent.get(f"{row}.ability", "")),
            )
            for row in rows
        ],
        club().abilities(),
    )


def _shown(rows: list[str], draft: Draft) -> dict[str, Any]:
    """The figures are keyed by the ids of the elements that show them."""
    men = dict(zip(rows, draft.officers, strict=True))
    of_each = {
        f"price-{row}": _("Price {price}, ability fee {fee}", price=man.price, fee=man.fee)
        for row, man in men.items()
    }
    for row, man in men.items():
        ability = term_named(Ability, request.values.get(f"{row}.ability", ""))
        of_each[f"ability-{row}"] = ability.label if ability and ability in man.abilities else "—"
    left = "—" if draft.left is None else draft.left
    return {
        "figures": {"prices": draft.prices, "fees": draft.fees, "left": left, **of_each},
        "offered": {f"{row}.ability": list(man.abilities) for row, man in men.items()},
        "short": (draft.left or 0) < 0,
    }


def _command(rows: list[str]) -> Command:
    return filled(
        do="found",
        warband=text("warband"),
        nation=text("nation"),
        gold=number("gold"),
        luck=number("luck"),
        officers=[_founder(row) for row in rows],
        remember=ticked("remember"),
    )


def _founder(row: str) -> Command:
    inputs = {field: f"{row}.{field}" for field in ("name", "rank", "primary", "secondary", "ability")}
    told = {field: text(name) for field, name in inputs.items()}
    return read_from(**inputs, list=f"{row}.list") | filled(
        **told,
        captain=row == ROWS[0],
        xp=number("xp") if told["rank"] == Rank.SKILLED else None,
        list=text(f"{row}.list") if told["ability"] == Ability.TALENTED else None,
    )
