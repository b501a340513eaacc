"""What to call the rule behind a refusal or a waiver."""

from ledger.text.language import N_, _

BOOKKEEPING = {
    "ability": N_("only the campaign's abilities"),
    "advance": N_("an advance is earned by XP"),
    "banned": N_("no ability that the club has banned"),
    "battle": N_("one battle at a time"),
    "candidates": N_("the book's number of candidates"),
    "captive": N_("a captive's gear is out of reach"),
    "capture": N_("who can be captured"),
    "dispute": N_("one verdict for a dispute"),
    "injury": N_("who rolls for an injury"),
    "injury-figures": N_("a figure of the book describes one injury result"),
    "luck": N_("no spending beyond the Luck in hand"),
    "nation": N_("only the campaign's nations"),
    "owed": N_("open questions come first"),
    "purse": N_("no spending beyond the purse"),
    "rarity": N_("rare goods need their roll"),
    "retired": N_("a retired warband does not play"),
    "skill": N_("a skill is learned once"),
}
"""The program's own checks, which the supplement does not number."""

BY_NAME = {
    "diligent": N_("Diligent"),
    "recruiter": N_("Recruiter"),
    "seasoned": N_("Seasoned"),
    "surgeon": N_("Surgeon"),
    "talented": N_("Talented"),
}
"""The rules that the supplement names and does not number: those of the abilities that can refuse a move."""


def citation(rule: str) -> str | None:
    """The words under which `keelbook rules` finds it, if it is there."""
    if rule in BOOKKEEPING:
        return None
    return _(BY_NAME[rule]) if rule in BY_NAME else rule


def rule_in_words(rule: str) -> str:
    return citation(rule) or _("“{text}”", text=_(BOOKKEEPING[rule]))
