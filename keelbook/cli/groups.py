"""The headings under which `keelbook --help` lists the commands."""

from ledger.text.language import N_

GROUPS = {
    N_("Most used"): "launch demo init serve found battle owed answer sheet standings undo turn",
    N_("Before and during a game"): (
        "pairings publish briefing scenario muster rapier wind soldiers orders grenade melee save repair"
    ),
    N_("After a game"): "result side luck surrender capture injury loot xp pay prize tally confirm",
    N_(
        "Officers"
    ): "candidates candidate reroll recruit hire advance skill post succeed absent scar cure dismiss",
    N_("Gold, gear and ships"): "buy sell find give lose adjust ship guns fit scrap sailors",
    N_("Prisoners"): "deal release take escape hang",
    N_("Reading and sharing"): "log why diff battles tallies pack chronicle finale digest export",
    N_("Putting things right"): "correct move dispute card settle points audit request waiting decline",
    N_("Copies and checks"): "checkpoint verify backups salvage restore merge letter",
    N_("The club and its rules"): (
        "rules ruling quote book remember import opening player flag title rename note retire "
        "season apply host"
    ),
}
"""The first group has to fit a terminal's first screen."""


def grouped(names: list[str]) -> dict[str, list[str]]:
    """Every command once. One that no group names comes last."""
    groups = {title: listed.split() for title, listed in GROUPS.items()}
    placed = {name for group in groups.values() for name in group}
    if rest := [name for name in names if name not in placed]:
        groups[N_("Other commands")] = rest
    return groups
