"""What hangs on an open question: what its answers bring about, and what it would write in the book."""

from collections.abc import Mapping
from typing import Any

from ledger.model.dice import Purpose
from ledger.model.questions import Question
from ledger.model.vocabulary import Fate
from ledger.text.language import N_, _
from projections.battle.injury_table import (
    DODGER_NEEDS,
    FACES,
    SURGEON_NEEDS,
    after_surgery,
    fate_in,
    further_row,
    row_key,
)
from projections.warband.luck import award_for

Figures = Mapping[str, Any]

STAKES = {
    "surgeon": N_("His injury result is {result}, and {surgeon}+ raises it by one."),
    "dodger": N_("On {dodger}+ he recovers. Otherwise injury result {result} stands."),
    "escape": N_("He gets away on a 1, or on 1 or 2 if he is a Dodger. Otherwise he stays a captive."),
    "treasurer": N_("Their sum is added to the gold."),
    "recruiter": N_("It gives the number of this turn's rerolls. Declining it gives up this reroll."),
    "gear": N_("If it is kept, it goes to the captor."),
}
"""By need, where the question itself leaves it unsaid."""


def _fatal_faces(question: Question, book: Figures) -> tuple[int, ...]:
    """The faces of the owed die that kill the man, unless a later die saves him."""
    result = question.state.get("result") or 0

    def kills(row: int) -> bool:
        return fate_in(book, row) is Fate.DEATH

    def is_fatal(face: int) -> bool:
        match question.die:
            case Purpose.INJURY:
                return kills(face)
            case Purpose.SURGEON:
                return kills(after_surgery(result) if face >= SURGEON_NEEDS else result)
            case Purpose.FURTHER:
                return kills(further_row(result, face))
            case Purpose.DODGER:
                return face < DODGER_NEEDS and kills(result)
        return False

    return tuple(filter(is_fatal, FACES))


def death_in_words(question: Question, book: Figures) -> str:
    """Nothing for a hanging, whose question needs no book to say it."""
    if question.procedure == "hanging" or not (faces := _fatal_faces(question, book)):
        return ""
    listed = ", ".join(map(str, faces))
    if question.die and question.die.optional and FACES[0] in faces:
        return _("Death on: {faces}, or if you decline.", faces=listed)
    return _("Death on: {faces}.", faces=listed)


def figure_asked_for(question: Question) -> str | None:
    """The key under which the book can keep the answer. None if it is a choice, or holds only this once."""
    state = question.state
    match question.need:
        case "outcome" | "misses":
            return f"{row_key(state['result'])}.{question.need}"
        case "xp":
            return "xp.skilled"
        case "luck":
            return award_for(state["terms"])
        case "ship_luck":
            return "luck.ship" if state.get("gratis") else None
    key: str | None = state.get("looks_up")
    return key
