"""Counts that a club names for itself, such as ports held or kills."""

from ledger.model.vocabulary import Term
from ledger.text.language import N_


class Counted(Term):
    """Whom a tally is kept for."""

    WARBAND = "warband", N_("each warband")
    OFFICER = "officer", N_("each officer")
