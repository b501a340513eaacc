"""The dispute card as a chat message."""

from bisect import bisect_right

from attrs import evolve

from exports.chat.message import LONGEST_MESSAGE, one_message
from exports.sheet import wording
from ledger.text.language import _
from ledger.text.spelling import quoted, signature
from projections.record.authors import how_known, signed
from projections.record.card import Before, Card, OtherReading, Quarrel
from projections.record.log import LogEntry, LogVersion
from projections.rulebook.rulings import reading_name
from projections.rulebook.wording import Citation


def card_as_text(card: Card) -> str:
    """Passages take only the room that the rest leaves, so that none crowds out a die or a verdict."""
    room = LONGEST_MESSAGE - _length(_message(without_passages(card)))
    return _message(with_passages_in(card, room))


def _message(card: Card) -> str:
    return one_message([[title, *lines] for title, lines in card_sections(card)], card.checkpoint)


def without_passages(card: Card) -> Card:
    return evolve(card, cited=tuple(evolve(each, passage=None) for each in card.cited))


def with_passages_in(card: Card, room: int) -> Card:
    """The short ones stay whole, and the others share what is left. A repeated one is quoted once."""
    waiting = sorted(dict.fromkeys(each.passage for each in card.cited if each.passage), key=len)
    fitted: dict[str | None, str] = {}
    for done, passage in enumerate(waiting):
        if shown := _start_of(passage, room // (len(waiting) - done)):
            fitted[passage] = shown
            room -= _room_for(shown)
    return evolve(
        card, cited=tuple(evolve(each, passage=fitted.pop(each.passage, None)) for each in card.cited)
    )


def _start_of(passage: str, room: int) -> str:
    if _room_for(passage) <= room:
        return passage
    fits = bisect_right(range(1, len(passage)), room, key=lambda end: _room_for(f"{passage[:end]}…"))
    return f"{passage[:fits].rstrip()}…" if fits else ""


def _room_for(passage: str) -> int:
    return _length("".join(f"\n> {paragraph}" for paragraph in passage.split("\n\n")))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def card_sections(card: Card) -> list[tuple[str, list[str]]]:
    entry, battle = card.entry, card.battle
    dice = [f"{die.subject}: {die.purpose.label} {die.face}, {die.source.label}" for die in entry.dice]
    earlier = [
        line
        for each in entry.versions[:-1]
        for line in (version_heading(each), *(f"- {x}" for x in each.lines))
    ]
    others = [line for other in card.other_readings for line in _other(other)]
    entered, *rewritten = origin_in_words(entry)
    sections = [
        (
            _("Entry #{n}, played {day}", n=entry.entry, day=entry.day),
            [*_result(card), *rewritten, *entry.lines, entered],
        ),
        (_("Dice:"), dice),
        (_("Dispute:"), [line for quarrel in card.disputes for line in quarrel_in_words(quarrel)]),
        (rules_title(), [line for rule in card.cited for line in _cited(rule)]),
        (_("Under other readings:"), others or [_("No ruling bears on it.")]),
        *(
            [(_("The battle {name}:", name=quoted(battle.name)), battle.agreement)]
            if battle and battle.ended
            else []
        ),
        (_("Earlier versions:"), earlier),
        (_("Just before:"), [line for before in card.before for line in before_in_words(before)]),
    ]
    return [(title, lines) for title, lines in sections if lines]


def _result(card: Card) -> list[str]:
    """A correction's own lines only point at another entry. Any other's say what happened."""
    return [card.headline] if card.entry.do == "correct" and card.headline not in card.entry.lines else []


def rules_title() -> str:
    return _("The rules:")


def _cited(rule: Citation) -> list[str]:
    return [f"{rule.title}: {rule.text}", rule.source, *(f"> {each}" for each in rule.paragraphs)]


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
