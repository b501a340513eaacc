"""The one way of every form. It shows all that it will send, and a refusal comes back at its input.

    if posted() and (done := submit([command], warbands=[warband])):
        return done
    return screen("shop.html", ...)

The template's side is `fields.html`.
"""

from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import Command, dice, filled, number, posted, read_from, text, ticked
from keelbook.web.forms.repeats import answer_a_repeat, recorded_with
from keelbook.web.forms.sending import complete, preview
from keelbook.web.forms.showing import GLOBALS, draft_address, held_by, is_draft, labelled, screen
from keelbook.web.forms.submitting import AT_THE_END, submit

__all__ = [
    "AT_THE_END",
    "GLOBALS",
    "Command",
    "answer_a_repeat",
    "complete",
    "dice",
    "draft_address",
    "filled",
    "held_by",
    "is_draft",
    "labelled",
    "number",
    "posted",
    "preview",
    "read_from",
    "recorded_with",
    "refuse",
    "screen",
    "submit",
    "text",
    "ticked",
]
