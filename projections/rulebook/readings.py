"""The readings that no ruling switches."""

from ledger.text.language import N_

HOUSE, TEXT = True, False

READINGS: dict[str, tuple[bool, str]] = {
    "A4a": (TEXT, N_("The owner may decline treatment, man by man, before the die.")),
    "A4b": (HOUSE, N_("No Surgeon's die is owed for a full recovery or a result that is already 6.")),
    "A7": (
        TEXT,
        N_(
            "Keeping a prisoner's gear forfeits the Aristocrat's bonus for that man alone, and not the "
            "book's award."
        ),
    ),
    "A9a": (
        TEXT,
        N_("Wounds switch an ability off from the final injury result to the end of the missed game."),
    ),
    "A9b": (HOUSE, N_("A turn without a battle serves no missed game, but games missed in captivity count.")),
    "A10a": (
        TEXT,
        N_("An Aristocrat who is out, with his injury unrolled, still earns the surrender bonus."),
    ),
    "A10b": (HOUSE, N_("A swap is judged by how things stood before it.")),
    "A10c": (
        HOUSE,
        N_(
            "A Treasurer who went out gets his share only once his own injury is rolled, unless the "
            "book puts loot first."
        ),
    ),
    "A11": (HOUSE, N_("The owner settles a tie for the captaincy, and the choice is recorded.")),
    "A13a": (TEXT, N_("A captive captain stays captain.")),
    "A13b": (HOUSE, N_("A dismissed captain is succeeded by XP as it stands.")),
    "A14": (TEXT, N_("An heir has the ability that he had before, and no other.")),
    "A16": (
        TEXT,
        N_("The six listed abilities all differ; a captive's is taken, a dead man's is free again."),
    ),
    "A18": (TEXT, N_("Anyone who joins other than by the generator still makes the joining roll.")),
    "A19a": (
        TEXT,
        N_(
            "A Recruiter rerolls generator dice before hiring, never in his own batch, and an ability "
            "is lost only by rerolling its 6."
        ),
    ),
    "A19b": (HOUSE, N_("A Recruiter rerolls no die twice.")),
    "A20": (
        TEXT,
        N_(
            "Each founding price buys one ability, five holders is the limit, and the free one, of any "
            "kind, is the captain's alone."
        ),
    ),
    "A22": (
        TEXT,
        N_("If the primary list points outside a tie for lowest, the player picks within the tie."),
    ),
    "A23a": (TEXT, N_("A Diligent man breaks ties by either list and has no secondary skill roll.")),
    "A23b": (HOUSE, N_("A Diligent Novice takes his single step up by his first list.")),
    "A24": (
        TEXT,
        N_(
            "Two sixes pick a row of the advance table, whose rule still binds; a skill die of 6 opens "
            "every unlearnt skill of the list."
        ),
    ),
    "A26": (
        TEXT,
        N_("Both rapiers are blades, and the penalty is set once in a player's turn, before the dice."),
    ),
    "A27a": (TEXT, N_("A draw gives a Desperate Fighter one penetration roll, even with a rapier.")),
    "A27b": (HOUSE, N_("Two Desperate Fighters who draw hit each other.")),
    "A28": (
        TEXT,
        N_("The opening wind die is a wait, and a cancelling 6 still leaves the next wait to roll."),
    ),
    "A31a": (TEXT, N_("Soldiers prefer the worst-protected target.")),
    "A31b": (HOUSE, N_("A die decides between equally near targets.")),
    "A32": (TEXT, N_("The odd soldier is the last one placed, whatever his weapon.")),
    "A33": (TEXT, N_("A Marine Commander's soldiers obey the player and leave after the game.")),
    "A34": (TEXT, N_("Each Seasoned captain speaks once, about the scenario then showing.")),
    "A35a": (
        TEXT,
        N_("A Naval Officer pays for modifications; a Carpenter still rolls for rarity."),
    ),
    "A35b": (TEXT, N_("A ship can be sold with what a Carpenter fitted to it free.")),
    "A36": (
        TEXT,
        N_(
            "A Musketeer Commander lends all the others the same skill for a single turn; Inspiration "
            "is never used in an enemy's turn."
        ),
    ),
    "A37": (
        TEXT,
        N_(
            "A Treasure Hunter need not play to reroll chests; a Zealot saves against the noose only in"
            " battle."
        ),
    ),
    "A38": (
        HOUSE,
        N_(
            "A Dodger rerolls capture once, and comes back from the gallows without gear unless the "
            "book differs."
        ),
    ),
    "A39": (TEXT, N_('A drift of just 1" still spares the target, and touching corners surround nobody.')),
    "A40": (
        HOUSE,
        N_("Founders, the captain too, cost their rank's price unless the entry or the book sets another."),
    ),
    "rarity": (
        HOUSE,
        N_(
            "Rarity d3-1 is the number of copies on offer, and 5+ offers one copy on that roll; the "
            "roll stands for the turn."
        ),
    ),
    "gear": (HOUSE, N_("A dead or dismissed officer's gear goes to the hold, or stays with his captor.")),
}
"""By id: whether it is a house rule or rests on the supplement's text, and the reading."""
