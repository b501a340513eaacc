"""What each ability does, who may hold it, and when it is off."""

from typing import NamedTuple

from ledger.model.vocabulary import Ability, Nation
from ledger.text.language import N_


class Terms(NamedTuple):
    heading: str
    """As the supplement prints it."""
    text: str
    off: str | None = None
    nation: Nation | None = None
    captain: bool = False


AWAY = N_("While he is a captive, or wounds keep him from the next game.")
ABSENT = N_("While he is a captive, or anything keeps him from the next game.")
MARINES = N_(
    "While he is a captive, or wounds keep him from the next game. Going out does not end it in that battle."
)
CAMPAIGN = N_("Outside battle, as in injury rolls.")
BONUS = N_("The bonuses only, while he is a captive or wounds keep him from the next game.")
DOWN = N_("After a battle in which he went out.")
REFITS = N_("The free work only, while he is a captive or wounds keep him from the next game.")
UNPLAYED = N_("When he is not in the game, or is its prisoner or condemned man.")

ABILITIES = {
    Ability.NAVAL_OFFICER: Terms(
        "Флотский офицер",
        N_(
            "Ships and modifications need no rarity roll; he picks the modifications. Extra guns are "
            "free, on the first ship too."
        ),
        off=AWAY,
        nation=Nation.ENGLISH,
        captain=True,
    ),
    Ability.MUSKETEER_COMMANDER: Terms(
        "Командир мушкетеров",
        N_(
            'Spends his whole turn to lend one of his Muskets skills to allies within 3" who carry a '
            "musket, musketoon or long arquebus, for this turn or the enemy's next."
        ),
        nation=Nation.ENGLISH,
    ),
    Ability.MERCHANT: Terms(
        "Негоциант",
        N_("Only gold limits his shopping, however rare the item. Ships and modifications are excepted."),
        off=AWAY,
        nation=Nation.DUTCH,
        captain=True,
    ),
    Ability.TREASURER: Terms("Казначей", N_("Loot is 2d6 gold higher."), off=ABSENT, nation=Nation.DUTCH),
    Ability.MARINE_COMMANDER: Terms(
        "Командир морской пехоты",
        N_("An extra die in crew-loss tests at sea; d3 more soldiers in each land game."),
        off=MARINES,
        nation=Nation.SPANISH,
        captain=True,
    ),
    Ability.ZEALOT: Terms(
        "Ревнитель веры",
        N_("A last 6+ save against any harm in battle, even where no other save is allowed."),
        off=CAMPAIGN,
        nation=Nation.SPANISH,
    ),
    Ability.ARISTOCRAT: Terms(
        "Аристократ",
        N_(
            "1 more Luck for a surrender taken without compensation, for each prisoner let go with his "
            "gear, and for a ship let go. The warband loses Luck twice over."
        ),
        off=BONUS,
        nation=Nation.FRENCH,
        captain=True,
    ),
    Ability.RECRUITER: Terms(
        "Вербовщик",
        N_("Each campaign turn brings d6 rerolls for generating officers."),
        off=AWAY,
        nation=Nation.FRENCH,
    ),
    Ability.SEASONED: Terms(
        "Бывалый",
        N_("Can have the scenario rolled again. Among rivals, the least XP speaks first."),
        off=AWAY,
        captain=True,
    ),
    Ability.TALENTED: Terms(
        "Талантливый",
        N_(
            "Has two secondary lists. A founder picks the extra one; a later man dices it from six that"
            " he lacks."
        ),
    ),
    Ability.DILIGENT: Terms("Усердный", N_("His secondary list counts as primary too.")),
    Ability.SURGEON: Terms(
        "Судовой врач",
        N_("Rolls for each wounded ally who is not a captive: on 5+ the injury result is 1 higher."),
        off=DOWN,
    ),
    Ability.CARPENTER: Terms(
        "Плотник",
        N_(
            "In the boatswain's post, repairs hull and rigging at +1. In any post, fits and removes "
            "modifications free, bar reinforced armament, reinforced hull and roomy hold."
        ),
        off=REFITS,
    ),
    Ability.DODGER: Terms(
        "Проныра",
        N_(
            "A 5+ turns death or a serious wound into full recovery, and brings him home from the "
            "gallows. He may reroll capture, and escapes on 1-2. In Hanging and Prison Assault, a "
            "Reaction test in his own turn frees him with a hand weapon: he can be attacked, and acts "
            "from his next turn."
        ),
    ),
    Ability.TREASURE_HUNTER: Terms(
        "Кладоискатель",
        N_(
            'Rerolls for searches by him or allies within 6" (Treasure Hunt), and for chests taken off '
            "the table (also Ambush)."
        ),
    ),
    Ability.INSPIRATION: Terms(
        "Воодушевление",
        N_(
            'Once a game, as his turn opens: one reroll that turn for every other ally within 6". He '
            "still acts."
        ),
    ),
    Ability.DESPERATE_FIGHTER: Terms(
        "Отчаянный рубака",
        N_("A drawn melee is his, but earns only a penetration roll with the weapon in hand."),
    ),
    Ability.PYROTECHNICIAN: Terms(
        "Пиротехник",
        N_("The officers share d3 grenades for one battle; none can be kept or sold."),
        off=UNPLAYED,
    ),
}

REMINDERS: dict[Ability, str] = {ability: terms.text for ability, terms in ABILITIES.items()} | {
    Ability.NAVAL_OFFICER: N_("No rarity rolls for ships or modifications; extra guns are free."),
    Ability.MUSKETEER_COMMANDER: N_(
        'Full turn: allies within 3" with long guns use one of his Muskets skills.'
    ),
    Ability.MERCHANT: N_("No rarity rolls or quantity limits, except for ships and modifications."),
    Ability.ARISTOCRAT: N_(
        "+1 Luck for a free surrender, a prisoner freed with gear or a freed ship. Luck losses double."
    ),
    Ability.TALENTED: N_("Has two secondary lists."),
    Ability.CARPENTER: N_("+1 to hull and rigging repairs as boatswain; most modifications are fitted free."),
    Ability.DODGER: N_("Shrugs off death or a serious wound on 5+; rerolls capture; escapes on 1-2."),
    Ability.TREASURE_HUNTER: N_('Rerolls for treasure searches within 6" and for chests carried off.'),
}
"""One line each for a printed sheet: the full text where it fits. Translate them where they are shown."""
