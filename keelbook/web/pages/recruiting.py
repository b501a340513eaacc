"""Candidates, the Recruiter's rerolls, hiring and starting skills."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from keelbook import Sheet
from keelbook.web.context import club, runs
from keelbook.web.forms import Command, dice, filled, labelled, number, read_from, text, ticked
from keelbook.web.forms.between_games import (
    between_games_page,
    obstacle,
    officer_named,
    recorded,
    serving,
    warband_command,
)
from keelbook.web.forms.questions import asked
from ledger.model.candidate import Pattern
from ledger.model.vocabulary import Rank, SkillList
from projections.warband.candidates import gift_in_words

page = Blueprint("recruiting", __name__)
PROCEDURES = ("candidate", "joining", "second-list")
SKILL_INPUTS = (1, 2, 3)
FACES = range(1, 7)


@page.route("/w/<warband>/recruit", methods=["GET", "POST"])
def recruit(warband: str) -> ResponseReturnValue:
    sheet, book = club().sheet(warband), club().book().figures
    return recorded(
        sheet,
        {"candidate": _candidate, "reroll": _reroll, "recruit": _recruit, "hire": _hire, "skill": _skill},
    ) or between_games_page(
        "recruiting.html",
        sheet,
        questions=asked(owed for owed in sheet.owed if owed.procedure in PROCEDURES or owed.need == "xp"),
        pool=club().candidates(sheet.id),
        officers=serving(sheet),
        ranks=labelled(Rank),
        lists=labelled(SkillList),
        patterns=labelled(Pattern),
        unranked=[str(face) for face in FACES if f"generator.rank.{face}" not in book],
        no_candidate=runs(sheet.id) and obstacle(warband_command("candidate", sheet)),
        skill_inputs=SKILL_INPUTS,
        gift_in_words=gift_in_words,
    )


def _rank_and_lists() -> Command:
    return filled(rank=text("rank"), primary=text("primary"), secondary=text("secondary"))


def _terms() -> Command:
    skills = [name for n in SKILL_INPUTS if (name := text(f"skill.{n}"))]
    return filled(name=text("name"), xp=number("xp"), price=number("price"), skills=skills) | read_from(
        skills="skill."
    )


def _candidate(sheet: Sheet) -> Command:
    if text("action") == "roll":
        return warband_command("candidate", sheet, roll=True)
    after_six = text("pattern") == "6"
    thrown = {die: name for die in ("rank", "primary", "secondary") if (name := f"{die}_die") in request.form}
    kinds = text("kinds") if after_six and text("after_six") == "6" else None
    return (
        warband_command("candidate", sheet, pattern=kinds, remember=ticked("remember"))
        | _rank_and_lists()
        | dice(pattern=["pattern", "after_six"] if after_six else "pattern", **thrown)
    )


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
        "skill", sheet, officer=officer_named(sheet, text("officer")), skill=text("skill"), list=text("list")
    )
    return command | dice(skills="skills", secondary_skill="secondary_skill")
