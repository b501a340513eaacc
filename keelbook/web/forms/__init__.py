"""The one way of every form. It shows all that it will send, and a refusal comes back at its input.

    if posted() and (done := submit([command], warbands=[warband])):
        return done
    return screen("shop.html", ...)

What was sent, and what came of it, is `submission()`. The template's side is `fields.html`.
"""

from keelbook.web.forms.commands import Command, filled, read_from
from keelbook.web.forms.problems import refuse
from keelbook.web.forms.reading import dice, number, posted, text, ticked
from keelbook.web.forms.repeats import answer_a_repeat, recorded_with
from keelbook.web.forms.reviewing import preview
from keelbook.web.forms.sending import complete, rehearsed
from keelbook.web.forms.showing import GLOBALS, held_by, is_draft, labelled, screen
from keelbook.web.forms.submission import form_inputs, submission
from keelbook.web.forms.submitting import chosen_place, submit

__all__ = [
    "GLOBALS",
    "Command",
    "answer_a_repeat",
    "chosen_place",
    "complete",
    "dice",
    "filled",
    "form_inputs",
    "held_by",
    "is_draft",
    "labelled",
    "number",
    "posted",
    "preview",
    "read_from",
    "recorded_with",
    "refuse",
    "rehearsed",
    "screen",
    "submission",
    "submit",
    "text",
    "ticked",
]
