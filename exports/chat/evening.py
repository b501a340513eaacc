"""The evening as one chat message, and as a picture. Both are laid out from the same blocks."""

from collections.abc import Iterable, Iterator, Sequence

from exports.chat.message import LONGEST_MESSAGE, length, one_message
from exports.document import Block, Document, listing, parts
from exports.league.columns import titled
from exports.sheet.wording import listed
from ledger.text.language import _, ngettext, written
from ledger.text.league_points import points_in_words
from projections.chronicle.evening import Evening, Game, Purse
from projections.chronicle.tale import Matters, Sentence
from projections.league.standings import Standing
from projections.narration.headlines import signed

ROOM_FOR_A_GAME = 500
"""In characters. A message has room for two games at least."""
_EVERYTHING, _NO_REMINDERS, _NO_ROSTERS, _NO_WOUNDS, _BRIEF_ADVANCES, _THE_NEWS, _RESULTS = range(7)
"""How much is left out. Past `_THE_NEWS`, only to fit a chat's limit."""


def evening_as_text(evening: Evening) -> str:
    """What matters least is left out until it is short enough to be read. The picture has everything."""
    room = min(ROOM_FOR_A_GAME * max(len(evening.games), 2), LONGEST_MESSAGE)
    for brevity in range(_RESULTS + 1):
        sections = [[" · ".join(filter(None, _heading(evening)))], *_paragraphs(_blocks(evening, brevity))]
        text = "\n\n".join([*map("\n".join, sections), evening.checkpoint])
        if length(text) <= (room if brevity < _THE_NEWS else LONGEST_MESSAGE):
            break
    return one_message(sections, evening.checkpoint, shortest=60)


def evening_document(evening: Evening) -> Document:
    title, *under = filter(None, _heading(evening))
    return Document(title, " · ".join(under), _blocks(evening, _EVERYTHING), evening.checkpoint)


def _paragraphs(blocks: Iterable[Block]) -> list[list[str]]:
    found: list[list[str]] = []
    for block in blocks:
        if block.kind in ("part", "chapter") or not found:
            found.append([])
        if block.kind == "text" and len(found[-1]) == 1:
            found[-1] = [f"{found[-1][0]} {block.text}"]
        elif block.kind != "sides":
            found[-1] += block.lines or [block.text if block.kind == "text" else f"{block.text}:"]
    return found


def _heading(evening: Evening) -> list[str | None]:
    days = {game.day for game in evening.games if game.is_new and not game.late}
    day = evening.day or (days.pop() if len(days) == 1 else None)
    turn = _("Turn {turn}", turn=evening.turn) if evening.turn else None
    return [evening.campaign, turn, written(day) if day else None]


def _blocks(evening: Evening, brevity: int) -> Iterator[Block]:
    def flagged(lines: dict[str, str]) -> list[Block]:
        flags = {line: evening.flags[name] for line, name in lines.items() if name in evening.flags}
        return [Block("list", lines=list(lines), flags=flags)] if lines else []

    if not evening.has_news:
        yield Block("text", _("There is no news."))
    for game in evening.games:
        if told := _text(game.sentences, brevity):
            yield Block("chapter", _title(game, dated=written(game.day) != _heading(evening)[2]))
            yield from (Block("sides", lines=game.sides, flags=evening.flags), *told)
    purses = {_purse(each): each.warband for each in evening.purses} if brevity < _THE_NEWS else {}
    waiting = listed(dict.fromkeys(each.warband for each in evening.owed)) if brevity == _EVERYTHING else ""
    yield from parts(
        [
            (_("Between battles"), _text(evening.news, brevity)),
            (_("No longer stands"), listing(evening.withdrawn)),
            (
                _("Disputes, rulings and corrections"),
                listing(evening.decisions if brevity < _THE_NEWS else ()),
            ),
            (_("Luck and gold"), flagged(purses)),
            (_("Top of the table"), flagged({_place(row): row.warband for row in evening.top})),
            (_("Still being fought"), listing(evening.under_way)),
            (_("Next games"), listing(game.title for game in evening.next_games)),
            (_("Rolls and choices still owed"), [Block("text", waiting)] if waiting else []),
        ]
    )


def _text(sentences: Sequence[Sentence], brevity: int) -> list[Block]:
    least = {_NO_ROSTERS: Matters.WOUND, _NO_WOUNDS: Matters.ADVANCE, _RESULTS: Matters.RESULT}.get(
        brevity, Matters.ROSTER if brevity < _NO_ROSTERS else Matters.CAPTIVE
    )
    said = [each.text for each in sentences if each.matters <= least]
    if least is Matters.CAPTIVE and (men := [e.about for e in sentences if e.matters is Matters.ADVANCE]):
        said.append(_("Advanced: {names}.", names=listed(men)))
    return [Block("text", " ".join(said))] if said else []


def _title(game: Game, *, dated: bool) -> str:
    title = f"{game.name}, {written(game.day)}" if dated and game.is_new else game.name
    return title if game.is_new else _("{battle}, continued", battle=title)


def _place(row: Standing) -> str:
    if row.points is None:
        figure = ngettext("{n} win", "{n} wins", row.wins)
    else:
        figure = _("points {points}", points=points_in_words(row.points))
    return f"{row.place}. {titled(row)}: {figure}"


def _purse(purse: Purse) -> str:
    gold, luck = (
        f"{figure} ({signed(change)})" if change else str(figure)
        for figure, change in ((purse.gold, purse.gold_change), (purse.luck, purse.luck_change))
    )
    return _("{warband}: gold {gold}, Luck {luck}", warband=purse.warband, gold=gold, luck=luck)
