"""Keeping the book's nations and abilities whole: one spelling each, and no figure without its term."""

from typing import Any

from commands.engine.house_names import among, read_open_term
from ledger.errors import InvalidInput, Refused
from ledger.model.campaign import Campaign
from ledger.model.vocabulary import HOUSE_SECTIONS, Ability, Nation, OpenTerm
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.rulebook.abilities import ABILITIES

MOST_HOUSE_TERMS = 200


def settle_house_terms(campaign: Campaign, wanted: dict[str, Any]) -> dict[str, Any]:
    """The figures to write, where None forgets one. A term's other figures go with its text."""
    if not any(map(_is_about_a_term, wanted)):
        return wanted
    spelt = {(type(term), fold(term)): term.value for term in campaign.house_terms}
    settled = {_respelt(key, spelt): value for key, value in wanted.items()}
    struck = {_row(key) for key, value in settled.items() if value is None and key.endswith(".text")}
    settled |= {key: None for key in campaign.book if _row(key) in struck and key not in settled}
    book = {key: value for key, value in (campaign.book | settled).items() if value is not None}
    terms = [_term(key) for key in book if _is_about_a_term(key) and key.endswith(".text")]
    if len(terms) > MOST_HOUSE_TERMS:
        raise Refused(_("The book takes at most {n} house nations and abilities.", n=MOST_HOUSE_TERMS))
    for key in filter(_is_about_a_term, book):
        if (term := _term(key)).house and f"{_row(key)}.text" not in book:
            raise _no_text(term, terms)
        if key.endswith(".abilities") and key in settled:
            _check_national(book[key])
        elif key.endswith(".nations") and key in settled:
            with among(lambda: terms):
                settled[key] = [read_open_term(Nation, name).value for name in book[key]]
        elif key.endswith(".nations"):
            _check_nations_stay(term, book[key], terms)
    return settled


def _is_about_a_term(key: str) -> bool:
    return key.partition(".")[0] in HOUSE_SECTIONS


def _row(key: str) -> str:
    return key.rpartition(".")[0]


def _term(key: str) -> OpenTerm:
    section, _dot, name = _row(key).partition(".")
    return HOUSE_SECTIONS[section].stored(name)


def _respelt(key: str, spelt: dict[tuple[type[OpenTerm], str], str]) -> str:
    """A name keeps the spelling in which the campaign first met it."""
    if not _is_about_a_term(key):
        return key
    section, _dot, name = _row(key).partition(".")
    first = spelt.setdefault((HOUSE_SECTIONS[section], fold(name)), name)
    return f"{section}.{first}.{key.rpartition('.')[2]}"


def _no_text(term: OpenTerm, terms: list[OpenTerm]) -> InvalidInput:
    kind = type(term)
    hint = did_you_mean(term, [*(each.label for each in kind), *(e.value for e in terms if type(e) is kind)])
    return InvalidInput(
        _("The book has no {name}. To add it, give its text too.", name=quoted(term.value)) + hint
    )


def _check_national(abilities: list[str]) -> None:
    for ability in map(Ability, abilities):
        if not ABILITIES[ability].nation:
            raise InvalidInput(_("{ability} is already open to every nation.", ability=ability.label))


def _check_nations_stay(ability: OpenTerm, nations: list[str], terms: list[OpenTerm]) -> None:
    for nation in map(Nation.stored, nations):
        if nation.house and not any(nation is term for term in terms):
            raise Refused(
                _(
                    "{ability} is kept for {nation}. First change who may take it, or strike it out too.",
                    ability=quoted(ability.value),
                    nation=quoted(nation.value),
                )
            )
