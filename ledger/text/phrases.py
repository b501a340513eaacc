"""The program's own words in an entry. They are stored as a code, and worded for whoever reads them."""

import json
from collections.abc import Callable
from enum import Enum
from typing import Any, overload

from ledger.text.language import LANGUAGES, N_, _, current_language, speaking
from ledger.text.spelling import REFEREE, is_the_referee

_MARK = "keelbook:"


class Phrase(Enum):
    """A member's name makes its code, and so is part of the format. Its words may change."""

    KEPT_IN_A_MERGE = N_("kept in a merge")
    COULD_NOT_STAND = N_("it could not stand in a merge")
    CHANGED_IN_BOTH = N_("changed in both copies")
    MOVED_IN_BOTH = N_("moved in both copies")
    TYPED_IN_BOTH = N_("typed in both copies")
    GAME_IN_BOTH = N_("the game was typed in both copies")
    TURN_ENDED_IN_BOTH = N_("the turn was ended in both copies")
    NAME_TAKEN = N_("another game has that name")
    RULED_OTHERWISE = N_("ruled otherwise in the other copy")
    SET_OTHERWISE = N_("set otherwise in the other copy")
    PAIRED_OTHERWISE = N_("paired otherwise in the other copy")
    TURN_WAS_OVER = N_("the turn was over in the other copy")
    TWO_THINGS = N_("two different things, one from each copy")
    DECIDED_DIFFERENTLY = N_("the copies decided differently about a double")
    MERGED_AGAIN = N_("it counts although a merge was undone")
    KEPT_AFTER_A_LATE_ENTRY = N_("kept after a late entry")
    HAPPENED_FIRST = N_("it happened first")
    DURING_THE_GAME = N_("during the game")
    AS_LAST_SEASON = N_("as in the last season")
    NOT_IN_THE_BOOK = N_("It is no longer in the club's book.")
    FIGURES_DISPUTED = N_("I do not agree with the figures of this battle.")

    @property
    def code(self) -> str:
        """What to store where a person would have typed his own words."""
        return _MARK + self.name.lower().replace("_", "-")

    @property
    def words(self) -> str:
        return _(self.value)

    def unless_changed(self, typed: str | None) -> str | None:
        """For an input that was offered with these words in it."""
        return self.code if typed == self.words else typed


_ONCE_STORED = {
    Phrase.KEPT_IN_A_MERGE: ("kept in a merge", "оставлено при слиянии"),
    Phrase.COULD_NOT_STAND: ("it could not stand in a merge", "запись потеряла силу при слиянии"),
    Phrase.CHANGED_IN_BOTH: ("changed in both copies", "изменено в обеих копиях"),
    Phrase.MOVED_IN_BOTH: ("moved in both copies", "перенесено в обеих копиях"),
    Phrase.TYPED_IN_BOTH: ("typed in both copies", "записано в обеих копиях"),
    Phrase.GAME_IN_BOTH: ("the game was typed in both copies", "игра записана в обеих копиях"),
    Phrase.TURN_ENDED_IN_BOTH: ("the turn was ended in both copies", "ход завершён в обеих копиях"),
    Phrase.NAME_TAKEN: ("another game has that name", "так уже называется другая игра"),
    Phrase.RULED_OTHERWISE: ("ruled otherwise in the other copy", "в другой копии принята иная трактовка"),
    Phrase.SET_OTHERWISE: ("set otherwise in the other copy", "в другой копии задано иначе"),
    Phrase.PAIRED_OTHERWISE: ("paired otherwise in the other copy", "в другой копии объявлены другие пары"),
    Phrase.TURN_WAS_OVER: ("the turn was over in the other copy", "в другой копии ход уже завершён"),
    Phrase.KEPT_AFTER_A_LATE_ENTRY: ("kept after a late entry", "оставлено после записи задним числом"),
    Phrase.HAPPENED_FIRST: ("it happened first", "это случилось раньше"),
    Phrase.DURING_THE_GAME: ("during the game", "по ходу игры"),
    Phrase.AS_LAST_SEASON: ("as in the last season", "как в прошлом сезоне"),
    Phrase.NOT_IN_THE_BOOK: ("It is no longer in the club's book.", "В книге клуба этого больше нет."),
    Phrase.FIGURES_DISPUTED: (
        "I do not agree with the figures of this battle.",
        "Оспариваю цифры этого боя.",
    ),
}
"""What earlier releases stored in place of a code. So these must not follow the message catalogue."""

_BY_CODE = {phrase.code: phrase for phrase in Phrase}
_CODE_OF = {words: phrase.code for phrase, stored in _ONCE_STORED.items() for words in stored}
_MAY_HOLD_A_PHRASE = ("reason", "override", "claim")


@overload
def worded(stored: str) -> str: ...
@overload
def worded(stored: None) -> None: ...
def worded(stored: str | None) -> str | None:
    """A code in the reader's language. A person's words stay as they are."""
    if not stored or not stored.startswith(_MARK):
        return stored
    if stored in _BY_CODE:
        return _BY_CODE[stored].words
    try:
        return str(json.loads(stored.removeprefix(_MARK))[current_language()])
    except (ValueError, LookupError, TypeError, RecursionError):
        return stored


def in_each_language(word: Callable[[], str]) -> str:
    """What to store for words that are put together from figures, and so have no code of their own."""
    said = {}
    for language in LANGUAGES:
        with speaking(language):
            said[language] = word()
    return _MARK + json.dumps(said, ensure_ascii=False)


def in_codes(value: Any, field: str = "") -> Any:
    """A command as it would be stored today, to compare with one that was stored in another language."""
    if isinstance(value, dict):
        return {key: in_codes(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [in_codes(each, field) for each in value]
    if isinstance(value, str) and field == "by" and is_the_referee(value):
        return REFEREE
    return _CODE_OF.get(value, value) if isinstance(value, str) and field in _MAY_HOLD_A_PHRASE else value
