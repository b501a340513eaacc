"""The candidates for the terminal."""

from exports.terminal.layout import bold, hanging
from ledger.text.language import _
from projections.warband.candidates import CandidateLine, Recruiting, gift_in_words


def recruiting_as_text(view: Recruiting) -> str:
    lines = [bold(_("Candidates for {warband}, turn {turn}", warband=view.warband, turn=view.turn))]
    lines += [_candidate(man) for man in view.candidates] or [_("There are no candidates yet.")]
    if view.recruiter:
        lines.append(hanging("", [_rerolls(view)]))
    return "\n".join(lines)


def _candidate(man: CandidateLine) -> str:
    lists = f"{man.primary.label} / {man.secondary.label}"
    parts = [man.rank.label, lists, gift_in_words(man.has_ability, man.ability)]
    if man.house_price and not man.hired_as:
        parts.append(f"{_('Price')}: {man.price} ({_('house rule')})")
    if man.hired_as:
        parts.append(_("hired as {name}", name=man.hired_as))
    return hanging(f"{man.number}. ", [", ".join(parts)])


def _rerolls(view: Recruiting) -> str:
    if view.recruiter_off:
        return _("No rerolls: {why}.", why=view.recruiter_off.label)
    if view.rerolls is None:
        return _("The Recruiter's die is not rolled yet.")
    return _("Rerolls left: {left} of {n}.", left=view.rerolls_left, n=view.rerolls)
