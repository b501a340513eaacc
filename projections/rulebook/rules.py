"""What the supplement settles."""

from ledger.text.language import N_

GRENADES = N_("Grenades")
MELEE = N_("Melee")
RAPIERS = N_("Rapiers")
WIND = N_("Wind")
SOLDIERS = N_("Soldiers")
OFFICERS = N_("Officers")
GAINING_ABILITIES = N_("Gaining abilities")
SUCCESSION = N_("Succession")
RECRUITS = N_("Recruits")
ADVANCES = N_("Advances")

RULES: dict[str, tuple[str, str]] = {
    "R1": (GRENADES, N_("A throw that misses still lands and explodes, unless it was a misfire.")),
    "R2": (
        GRENADES,
        N_("Find where it drifts by any means agreed on, such as a spinner or scatter die."),
    ),
    "R3": (GRENADES, N_("It drifts d3 from that edge of the target's base; d6 past short range.")),
    "R4": (
        GRENADES,
        N_('The blast covers 1" around that spot, friends included, and always spares the original target.'),
    ),
    "R5": (
        MELEE,
        N_(
            "Four or more foes, with a base flush against all four sides of his, surround a man: "
            "another -1 in melee."
        ),
    ),
    "R6": (RAPIERS, N_("A rapier is a one-handed blade: 6 gold, one slot, rare (d3-1).")),
    "R7": (RAPIERS, N_("Every turn, put the -1 of either rapier on melee or on penetration.")),
    "R8": (
        RAPIERS,
        N_("A Fencer whose two dice both win rolls twice to penetrate, but not with Sweeping Blow."),
    ),
    "R9": (RAPIERS, N_("A superior rapier is one-handed: 20 gold, one slot, very rare (5+).")),
    "R10": (
        RAPIERS,
        N_(
            "A superior rapier has d3 Luck per fight for its own combat and penetration rolls; none "
            "carries over."
        ),
    ),
    "R11": (WIND, N_("In wind of 1 to 3, ships turn 10° less.")),
    "R12": (WIND, N_("An opening die, plus 1, names the turn that begins with the first wind check.")),
    "R13": (WIND, N_("On 2 to 6 the wind holds, and is checked again that many turns later.")),
    "R14": (
        WIND,
        N_(
            "On 1, roll for the change: 1, two more such dice; 2, a step left (south to south-east); 3,"
            " a step right; 4, weaker by 1; 5, stronger by 1; 6, no change at all this turn. Strength "
            "stays within 1 to 6."
        ),
    ),
    "R15": (WIND, N_("A new die then counts the turns to the next check.")),
    "R16": (SOLDIERS, N_("Soldiers whom no player owns are played as sailors with 3/4+/5+.")),
    "R17": (
        SOLDIERS,
        N_("Half carry muskets and half blades; whoever places the odd man picks his weapon."),
    ),
    "R18": (SOLDIERS, N_("On land, each player adds five soldiers.")),
    "R19": (
        SOLDIERS,
        N_(
            'Once all else is set up, players take turns, in deployment order, placing one within 6" of'
            " the objective; muskets before blades."
        ),
    ),
    "R20": (
        SOLDIERS,
        N_("Their turn comes last: fire, reloading, then the swordsmen's move. The rest stand still."),
    ),
    "R21": (
        SOLDIERS,
        N_("Any who can fire does, picking by range band (short first), then weakest cover, then distance."),
    ),
    "R22": (
        SOLDIERS,
        N_("A prone man is the last choice of target; a melee with a friend in it is never one."),
    ),
    "R23": (SOLDIERS, N_("No hit takes effect until the whole volley is rolled.")),
    "R24": (SOLDIERS, N_("Every empty musket is then reloaded.")),
    "R25": (
        SOLDIERS,
        N_(
            'Each swordsman goes for the closest intruder within 6" of the objective, into melee if possible.'
        ),
    ),
    "R26": (SOLDIERS, N_("Climbing is a last resort; jumping down or over a gap is barred.")),
    "R27": (
        OFFICERS,
        N_(
            "A Novice costs 20 and starts at 4 XP and 2/5+/5+, one step better where his primary list points."
        ),
    ),
    "R28": (
        OFFICERS,
        N_(
            "Fight goes with Melee, Strength and Boatswain; Shooting with Muskets, Pistols and Gunner; "
            "Reaction with Agility, Speed and Navigator."
        ),
    ),
    "R29": (
        OFFICERS,
        N_(
            "A Skilled man costs 40 and has 3/4+/4+; the club supplies his XP. A Veteran costs 60 and "
            "has 4/3+/3+ and 19 XP."
        ),
    ),
    "R30": (GAINING_ABILITIES, N_("A man who enters the warband without an ability never earns one.")),
    "R31": (GAINING_ABILITIES, N_("One ability to a man, and one holder of each to a warband.")),
    "R32": (
        GAINING_ABILITIES,
        N_("A warband keeps its nation for good, and cannot take another nation's abilities."),
    ),
    "R33": (GAINING_ABILITIES, N_("A captain's ability is closed to other officers.")),
    "R34": (
        SUCCESSION,
        N_(
            "The highest XP succeeds a dead captain and gains nothing by it. The book's two captain "
            "rules (p. 67) are void."
        ),
    ),
    "R35": (
        GAINING_ABILITIES,
        N_(
            "Founders pick their abilities: the captain's for nothing, in place of an extra skill list;"
            " four more at 15, 30, 45 and 60 gold."
        ),
    ),
    "R36": (
        GAINING_ABILITIES,
        N_("A newcomer, once taken on and paid for, has an ability on a roll of 6."),
    ),
    "R37": (
        GAINING_ABILITIES,
        N_("A die picks it from six that the player lists: none already held, foreign or for captains."),
    ),
    "R38": (GAINING_ABILITIES, N_("A generated recruit skips the roll of R36.")),
    "R39": (
        RECRUITS,
        N_(
            "The second die gives the kinds of primary and secondary list: 1-2, combat and combat; 3, "
            "combat and ship; 4-5, ship and combat; 6, an ability and another roll, where 6 is a free "
            "pick of the three."
        ),
    ),
    "R40": (RECRUITS, N_("The third and fourth dice name the lists, primary first.")),
    "R41": (
        RECRUITS,
        N_("Once hired, he rolls as many skills as his rank allows; above Novice, one may be secondary."),
    ),
    "R42": (
        ADVANCES,
        N_(
            "On 1-3 his lowest characteristic gains a step. The primary list breaks a tie, and then the"
            " player."
        ),
    ),
    "R43": (
        ADVANCES,
        N_(
            "On 4-5 he learns a skill: picked from the primary list, or rolled on the secondary, or "
            "rolled on a list diced from six others. A skill die of 6, or a repeat, lets him pick "
            "within that list."
        ),
    ),
    "R44": (
        ADVANCES,
        N_("A 6 is worth 1 Luck and another roll; a repeated 6 only lets the player pick the result."),
    ),
}
"""By id: the topic and the rule."""
