"""The work that a Carpenter does free: all but three modifications, however their names are typed."""

import re
from difflib import SequenceMatcher

from commands.engine.run import Run
from commands.rules.warband.abilities import wait_for_newcomers, works
from ledger.errors import MissingField
from ledger.model.holdings import HeavyWork
from ledger.model.mends import Mend
from ledger.model.vocabulary import Ability, Term
from ledger.text.language import LANGUAGES, N_, _, catalogue
from ledger.text.spelling import fold, quoted

ALIKE = 0.75
"""How much of two words must match for one to pass as a slip for the other."""


class Work(Term):
    """What a modification is, where its name leaves that in doubt."""

    EXCEPTED = "excepted", N_("yes, it is paid for")
    ORDINARY = "ordinary", N_("no, it is another one")


def is_free(run: Run, warband: str, name: str, work: Work | None) -> bool:
    """Whether the warband's Carpenter does it for nothing. A name like an excepted one is asked about."""
    if HeavyWork.named(name) or work is Work.EXCEPTED:
        return False
    wait_for_newcomers(run, warband, Ability.CARPENTER)
    free = works(run, warband, Ability.CARPENTER)
    if free and not work and run.mended(Mend.LEAGUE_RULES) and (like := resembled(name)):
        asked = _(
            "Is {name} the modification {excepted}? A Carpenter does not do that one free.",
            name=quoted(name),
            excepted=quoted(like.label),
        )
        raise MissingField("work", f"{asked} {_('Give the field work: excepted or ordinary.')}", asked)
    return free


def resembled(name: str) -> HeavyWork | None:
    """The one whose words, in either language, are all in the name: shortened, inflected or mistyped."""
    typed = _words(name)
    for work in HeavyWork:
        for language in LANGUAGES:
            own = _words(catalogue(language).gettext(work.english))
            run_together = _alike("".join(typed), "".join(own), 0.9)
            if run_together or all(any(_stands_for(each, word) for each in typed) for word in own):
                return work
    return None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def _stands_for(typed: str, word: str) -> bool:
    return (len(typed) > 1 and word.startswith(typed)) or typed[:4] == word[:4] or _alike(typed, word, ALIKE)


def _alike(one: str, other: str, least: float) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= least
