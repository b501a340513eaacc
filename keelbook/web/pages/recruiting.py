"""Candidates, the Recruiter's rerolls, hiring and starting skills."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import Sheet
from keelbook.web.between_games import between_games_page, officer_named, serving, warband_command
from keelbook.web.context import club
from keelbook.web.forms import Command, dice, filled, labelled, number, text
from keelbook.web.questions import asked
from ledger.model.vocabulary import Rank, SkillList
from projections.warband.candidates import gift_in_words

page = Blueprint("recruiting", __name__)
PROCEDURES = ("candidate", "joining", "second-list")
SKILL_INPUTS = (1, 2, 3)


@page.route("/w/<warband>/recruit", methods=["GET", "POST"])
def recruit(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    return between_games_page(
        "recruiting.html",
        sheet,
        {"candidate": _candidate, "reroll": _reroll, "recruit": _recruit, "hire": _hire, "skill": _skill},
        questions=asked(owed for owed in sheet.owed if owed.procedure in PROCEDURES or owed.need == "xp"),
        pool=club().candidates(sheet.id),
        officers=serving(sheet),
        ranks=labelled(Rank),
        lists=labelled(SkillList),
        skill_inputs=SKILL_INPUTS,
        gift_in_words=gift_in_words,
    )


def _rank_and_lists() -> Command:
    return filled(rank=text("rank"), primary=text("primary"), secondary=text("secondary"))


def _terms() -> Command:
    skills = [name for n in SKILL_INPUTS if (name := text(f"skill.{n}"))]
    return filled(name=text("name"), xp=number("xp"), price=number("price"), skills=skills)


def _candidate(sheet: Sheet) -> Command:
    if text("action") == "roll":
        return warband_command("candidate", sheet, roll=True)
    return warband_command("candidate", sheet) | _rank_and_lists() | dice(pattern="pattern")


def _reroll(sheet: Sheet) -> Command:
    return warband_command(
        "reroll", sheet, candidate=number("candidate"), die=text("die"), roll=text("action") == "roll"
    )


def _recruit(sheet: Sheet) -> Command:
    return warband_command("recruit", sheet, candidate=number("candidate")) | _terms()


def _hire(sheet: Sheet) -> Command:
    return warband_command("hire", sheet) | _rank_and_lists() | _terms() | dice(joining="joining")


def _skill(sheet: Sheet) -> Command:
    command = warband_command(
        "skill", sheet, officer=officer_named(sheet, text("officer")), skill=text("skill")
    )
    return command | dice(skills="skills", secondary_skill="secondary_skill")
