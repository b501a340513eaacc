"""Where a reader of the paper supplement finds a rule. Headings stay in Russian, as they are printed."""

from typing import NamedTuple

from ledger.text.language import N_, _

POINT = N_("{heading}, point {n}")
ROW = N_("{heading}, row {n}")
FOOTNOTE = N_("{heading}, the footnote")
UNTITLED_BEFORE = N_("the recruit's dice, just before {heading}")


class Section(NamedTuple):
    heading: str
    n: str = ""
    """The point or row under that heading."""
    wording: str = POINT


def sections_in_words(*sections: Section) -> str:
    return "; ".join(map(_in_words, sections))


def _in_words(section: Section) -> str:
    heading = _("“{text}”", text=section.heading)
    if section.wording == POINT and not section.n:
        return heading
    return _(section.wording, heading=heading, n=section.n)


_SCATTER = "Снос гранаты"
_RAPIER, _SUPERIOR = Section("Рапира"), Section("Превосходная рапира")
_SOLDIERS_TURN = "Искусственные идиоты › Ход солдат"
_GENERAL, _GAINING = "Способности › Общие положения", "Способности › Получение способностей"
_ADVANCES = "Новая таблица набора опыта"

SECTIONS_OF_RULES: dict[str, tuple[Section, ...]] = {
    "R1": (Section(_SCATTER),),
    "R2": (Section(_SCATTER, "1"),),
    "R3": (Section(_SCATTER, "2"),),
    "R4": (Section(_SCATTER, "3"),),
    "R5": (Section("Окружение"),),
    "R6": (_RAPIER,),
    **dict.fromkeys(("R7", "R8"), (_RAPIER, _SUPERIOR)),
    **dict.fromkeys(("R9", "R10"), (_SUPERIOR,)),
    "R11": (Section("Сила ветра и максимальный угол поворота"),),
    **dict.fromkeys(("R12", "R13", "R14", "R15"), (Section("Смена направления ветра"),)),
    **dict.fromkeys(("R16", "R17", "R18"), (Section("Искусственные идиоты › Характеристики"),)),
    "R19": (Section("Искусственные идиоты › Расстановка"),),
    "R20": (Section(_SOLDIERS_TURN),),
    **dict.fromkeys(("R21", "R22", "R23"), (Section(_SOLDIERS_TURN, "1"),)),
    "R24": (Section(_SOLDIERS_TURN, "2"),),
    **dict.fromkeys(("R25", "R26"), (Section(_SOLDIERS_TURN, "3"),)),
    "R27": (Section("Неопытный"),),
    "R28": (Section("Неопытный"), Section(_ADVANCES, "1–3", ROW)),
    "R29": (Section("Умелый"), Section("Ветеран")),
    "R30": (Section(_GENERAL, "1"),),
    "R31": (Section(_GENERAL, "2–3"),),
    "R32": (Section(_GENERAL, "4"),),
    "R33": (Section(_GENERAL, "5"),),
    "R34": (Section(_GENERAL, "6"),),
    "R35": (Section(_GAINING, "1"),),
    **dict.fromkeys(("R36", "R37"), (Section(_GAINING, "2"),)),
    "R38": (Section(_GAINING, wording=FOOTNOTE),),
    **dict.fromkeys(("R39", "R40", "R41"), (Section(_ADVANCES, wording=UNTITLED_BEFORE),)),
    "R42": (Section(_ADVANCES, "1–3", ROW),),
    "R43": (Section(_ADVANCES, "4–5", ROW),),
    "R44": (Section(_ADVANCES, "6", ROW),),
}

RESTS_ON: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("A1", "A2"), ("surgeon", "dodger")),
    **dict.fromkeys(("A3", "A4"), ("surgeon",)),
    **dict.fromkeys(("A5", "A6", "A7", "A8", "A10a", "A10b", "A41"), ("aristocrat",)),
    "A9": (
        *("naval-officer", "merchant", "treasurer", "marine-commander"),
        *("aristocrat", "recruiter", "seasoned", "carpenter"),
    ),
    **dict.fromkeys(("A10c", "A42"), ("treasurer",)),
    **dict.fromkeys(("A11", "A12", "A13"), ("R34",)),
    "A14": ("R34", "R30"),
    **dict.fromkeys(("A15", "A16"), ("R37",)),
    "A17": ("R39", "R36"),
    "A18": ("R38", "R36"),
    "A19": ("recruiter",),
    "A20": ("R35",),
    **dict.fromkeys(("A21", "A22"), ("R42",)),
    "A23a": ("diligent", "R42"),
    "A23b": ("diligent", "R27"),
    "A24": ("R43", "R44"),
    "A25": ("R10",),
    "A26": ("R6", "R7"),
    "A27": ("desperate-fighter",),
    "A28": ("R12", "R14", "R15"),
    "A29": ("R14",),
    "A30": ("R24",),
    "A31": ("R21",),
    "A32": ("R17", "R19"),
    "A33": ("marine-commander",),
    "A34": ("seasoned",),
    "A35": ("naval-officer",),
    "A35a": ("naval-officer", "carpenter"),
    "A35b": ("carpenter",),
    "A36": ("musketeer-commander", "inspiration"),
    "A37": ("treasure-hunter", "zealot"),
    "A38": ("dodger",),
    "A39": ("R4", "R5"),
    "A40": ("R27", "R29"),
    "rarity": ("R6", "R9"),
    "gear": (),
}
"""By a ruling's row or a fixed reading's id: the rules and abilities whose words it interprets."""


def rests_on(row: str) -> tuple[str, ...]:
    """A4a and A4b both go by A4, unless they are listed apart."""
    return RESTS_ON[row if row in RESTS_ON else row[:-1]]
