"""The finale as blocks: a document by itself, a page, and the chronicle's opening."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from exports.document import Block, Document, parts
from exports.league.columns import (
    Column,
    league_columns,
    legend,
    order_in_words,
    place_of,
    purse_columns,
    titled,
)
from exports.sheet.wording import listed
from ledger.text.language import _, ngettext, written
from projections.chronicle.finale import Finale
from projections.chronicle.honours import Honour
from projections.chronicle.the_dead import Death
from projections.league.standings import Standing

MOST_NAMED = 4
"""An honour that more warbands share only says how many they are."""
MOST_DEATHS_TOLD = 10
"""With more, a picture gives only their names, since a chat shrinks a tall one until it cannot be read."""


def finale_picture(finale: Finale) -> Document:
    return finale_document(finale, names_only=len(finale.dead) > MOST_DEATHS_TOLD)


def finale_document(finale: Finale, *, names_only: bool = False) -> Document:
    days = sorted(filter(None, {finale.first_day, finale.last_day}))
    said = (finale.campaign, _("The season's finale"), " – ".join(map(written, days)))
    title, *under = filter(None, said)
    return Document(title, " · ".join(under), finale_blocks(finale, names_only=names_only), finale.checkpoint)


def finale_blocks(finale: Finale, *, names_only: bool = False) -> list[Block]:
    earlier = [season.champions_in_words() for season in finale.follows if season.champions]
    titled_parts = [
        (_("Standings"), _table(finale)),
        (_("Honours"), (block for honour in finale.honours for block in _honour(finale, honour))),
        (_("The roll of the dead"), _names_of_the_dead(finale) if names_only else _dead(finale)),
        (_("Earlier champions"), [Block("list", lines=earlier)] if earlier else []),
    ]
    return [*_champions(finale), *parts(titled_parts)]


def _champions(finale: Finale) -> Iterator[Block]:
    if not finale.champions:
        yield Block("text", _("There is no champion yet."))
        return
    n = finale.battles
    title = (
        ngettext("Joint champions after {n} battle", "Joint champions after {n} battles", n)
        if finale.champions[1:]
        else ngettext("Champion after {n} battle", "Champion after {n} battles", n)
    )
    flags = {each.warband: each.flag for each in finale.champions}
    players = [each.player or "" for each in finale.champions]
    yield Block("banner", title, list(flags), [players], flags)
    said = [_("As the season stands in turn {turn}.", turn=finale.turn)]
    if finale.unfinished:
        said.append(_("Still being played: {battles}.", battles=listed(finale.unfinished)))
    yield Block("aside", " ".join(said))


def _table(finale: Finale) -> Iterator[Block]:
    """Only the figures that give the order, so that it fits a phone."""
    if not (rows := finale.standings):
        return
    columns = [each for each in league_columns(rows) if each.key != "rating"]
    record = [each for each in columns if each.key in ("wins", "draws", "losses")]
    figures = [each for each in columns if not each.short] + _tie_breaks(rows)
    headings = ["", _("Warband"), "–".join(each.short for each in record), *(each.title for each in figures)]
    cells = [
        [
            place_of(row),
            titled(row),
            "–".join(each.cell(row) for each in record),
            *(each.cell(row) for each in figures),
        ]
        for row in rows
    ]
    flags = {titled(row): finale.flags[row.warband] for row in rows}
    yield Block("table", lines=headings, rows=cells, flags=flags, names=1)
    yield Block("aside", f"{legend(record)}. {order_in_words(rows)}")
    for column in columns:  # The points that did not come from games.
        if column.key in ("byes", "adjustment"):
            scored = (f"{row.warband} ({column.cell(row)})" for row in rows if getattr(row, column.key))
            yield Block("aside", f"{column.title}: {listed(scored)}.")


def _tie_breaks(rows: Sequence[Standing]) -> list[Column]:
    """Luck and gold, as far as they part any two who are level in their games."""
    level = [
        (one, other)
        for one, other in pairwise(row for row in rows if not row.retired)
        if (one.points, one.wins, one.draws) == (other.points, other.wins, other.draws)
    ]
    return purse_columns()[: max((1 if one.luck != other.luck else 2 for one, other in level), default=0)]


def _honour(finale: Finale, honour: Honour) -> Iterator[Block]:
    officers: dict[str, list[str]] = defaultdict(list)
    for holder in honour.holders:
        officers[holder.warband] += filter(None, [holder.officer])
    yield Block("head", f"{honour.feat.label}: {honour.figure}")
    if len(officers) > MOST_NAMED:
        shared = ngettext("Shared by {n} warband.", "Shared by {n} warbands.", len(officers))
        yield Block("text", shared)
        return
    flags = {f"{listed(men)} ({name})" if men else name: finale.flags[name] for name, men in officers.items()}
    yield Block("sides", lines=list(flags), flags=flags)


def _dead(finale: Finale) -> list[Block]:
    lines = [_death(death) for death in finale.dead]
    flags = {line: finale.flags[death.warband] for line, death in zip(lines, finale.dead, strict=True)}
    return [Block("list", lines=lines, flags=flags)] if lines else []


def _names_of_the_dead(finale: Finale) -> list[Block]:
    names: dict[str, list[str]] = defaultdict(list)
    for death in finale.dead:
        names[death.warband].append(death.name)
    flags = {f"{warband}: {listed(men)}.": finale.flags[warband] for warband, men in names.items()}
    return [Block("list", lines=list(flags), flags=flags)]


def _death(death: Death) -> str:
    if death.cause == "earlier":  # His day is that of the import, and the cause is not known.
        return f"{death.name} ({death.warband}): {_('died before the warband joined the campaign')}."
    how = _("hanged") if death.cause == "hanged" else _("died of wounds")
    return f"{death.name} ({death.warband}): {listed(filter(None, (how, death.battle, death.day)))}."
