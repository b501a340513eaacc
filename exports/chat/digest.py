"""The evening as one chat message."""

from exports.chat.card import quarrel_in_words
from exports.chat.message import one_message
from exports.league.columns import titled
from exports.sheet import wording
from ledger.text.language import _
from projections.chronicle.digest import Digest, Purse
from projections.chronicle.turns import BattleSummary
from projections.record.restatements import played_and_entered


def digest_as_text(digest: Digest) -> str:
    title = _("The evening of {day}", day=digest.day) if digest.day else _("Nothing has been played yet.")
    battles = [
        line for battle in digest.battles for line in (_heading(battle), *(f"- {x}" for x in battle.lines))
    ]
    sections = [
        (_("Battles"), battles),
        (_("Between battles"), [f"- {line}" for line in digest.news]),
        (_("Luck and gold"), [_purse(purse) for purse in digest.purses]),
        (_("Standings"), _league(digest)),
        (_("Entered late"), [f"#{each.entry} {each.text}" for each in digest.late]),
        (_("Corrections and rulings"), [f"#{each.entry} {each.text}" for each in digest.decisions]),
        (
            _("Disputes"),
            [f"#{each.entry} {line}" for each in digest.disputes for line in quarrel_in_words(each)],
        ),
        (_("Owed"), [f"{o.warband}: {o.prompt.removeprefix(f'{o.warband}: ')}" for o in digest.owed]),
    ]
    return one_message(
        [
            [wording.in_campaign(digest.campaign, title)],
            *([f"{name}:", *lines] for name, lines in sections if lines),
        ],
        digest.checkpoint,
    )


def _heading(battle: BattleSummary) -> str:
    heading = f"{battle.name}: {wording.listed(battle.sides)}"
    return f"{heading}. {played_and_entered(battle.day, battle.entered)}" if battle.entered else heading


def _league(digest: Digest) -> list[str]:
    """Only for a club that plays for points."""
    playing = (row for row in digest.standings if row.points is not None and not row.retired)
    return [
        _(
            "{place}. {warband}: points {points}, played {played}",
            place=place,
            warband=titled(row),
            points=row.points,
            played=row.played,
        )
        for place, row in enumerate(playing, 1)
    ]


def _purse(purse: Purse) -> str:
    return _(
        "{warband}: gold {gold}, Luck {luck}",
        warband=purse.warband,
        gold=_changed(purse.gold, purse.gold_change),
        luck=_changed(purse.luck, purse.luck_change),
    )


def _changed(figure: int, change: int) -> str:
    return f"{figure} ({change:+})" if change else str(figure)
