"""The dispute card as a chat message."""

from exports.chat.message import one_message
from exports.sheet import wording
from ledger.text.language import _
from ledger.text.spelling import quoted, signature
from projections.record.authors import how_known, signed
from projections.record.card import Before, Card, OtherReading, Quarrel
from projections.record.citations import cited_in_words
from projections.record.log import LogEntry, LogVersion
from projections.rulebook.rulings import reading_name


def card_as_text(card: Card) -> str:
    return one_message([[title, *lines] for title, lines in card_sections(card)], card.checkpoint)


def card_sections(card: Card) -> list[tuple[str, list[str]]]:
    entry, battle = card.entry, card.battle
    dice = [f"{die.subject}: {die.purpose.label} {die.face}, {die.source.label}" for die in entry.dice]
    earlier = [
        line
        for each in entry.versions[:-1]
        for line in (version_heading(each), *(f"- {x}" for x in each.lines))
    ]
    others = [line for other in card.other_readings for line in _other(other)]
    sections = [
        (
            _("Entry #{n}, played {day}", n=entry.entry, day=entry.day),
            [*origin_in_words(entry), *entry.lines],
        ),
        (_("Dice:"), dice),
        *(
            [(_("The battle {name}:", name=quoted(battle.name)), battle.agreement)]
            if battle and battle.ended
            else []
        ),
        (_("Earlier versions:"), earlier),
        (_("Just before:"), [line for before in card.before for line in before_in_words(before)]),
        (_("Rules applied:"), [line for rule in card.rules for line in cited_in_words(rule)]),
        (_("Under other readings:"), others or [_("No ruling bears on it.")]),
        (_("Dispute:"), [line for quarrel in card.disputes for line in quarrel_in_words(quarrel)]),
    ]
    return [(title, lines) for title, lines in sections if lines]


def origin_in_words(entry: LogEntry) -> list[str]:
    said = [
        _("Entered by {name} on {time}.", name=signed(entry.by, entry.by_link), time=entry.recorded)
        if entry.by
        else _("Entered on {time}, unsigned.", time=entry.recorded)
    ]
    if entry.versions:
        said.append(version_heading(entry.versions[-1]))
    return said


def version_heading(version: LogVersion) -> str:
    return version.heading_as(version.by and f"{signature(version.by)}, {how_known(version.by_link)}")


def before_in_words(before: Before) -> list[str]:
    captain = before.captain or _("the succession is open")
    figures = _(
        "gold {gold}, Luck {luck}, captain: {captain}", gold=before.gold, luck=before.luck, captain=captain
    )
    officers = [
        ", ".join(filter(None, (wording.labelled_xp(man), wording.ability(man), wording.status(man))))
        for man in before.officers
    ]
    return [
        f"{before.warband}: {figures}",
        *(f"- {man.name}: {text}" for man, text in zip(before.officers, officers, strict=True)),
    ]


def _other(other: OtherReading) -> list[str]:
    heading = _(
        "“{title}”: {reading} (in force: {now}):",
        title=other.ruling.label,
        reading=reading_name(other.ruling, other.reading),
        now=reading_name(other.ruling, other.in_force),
    )
    return [heading, *(f"- {line}" for line in other.lines or [_("The outcome is the same.")])]


def quarrel_in_words(quarrel: Quarrel) -> list[str]:
    def who(entry: int | None, name: str | None, by_link: bool | None) -> str:
        return f"#{entry}, {signature(name)}, {how_known(by_link)}" if name else f"#{entry}"

    claim = _(
        "Claim ({who}): {claim}",
        who=who(quarrel.dispute, quarrel.claimed_by, quarrel.claimed_by_link),
        claim=quarrel.claim,
    )
    if quarrel.verdict is None:
        return [claim, _("No verdict yet.")]
    return [
        claim,
        _(
            "Verdict ({who}): {verdict}",
            who=who(quarrel.settled_in, quarrel.settled_by, quarrel.settled_by_link),
            verdict=quarrel.verdict,
        ),
    ]
