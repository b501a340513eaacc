"""Why gold or Luck moved, in words."""

from collections.abc import Callable

from ledger.model.holdings import counted
from ledger.model.vocabulary import Source, Status
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import N_, _
from ledger.text.phrases import worded

Namer = Callable[[str], str]

OLD_OPENINGS = ("to make up for #", "возмещение за #")
"""How earlier releases began a compensation's reason. Stored words must not follow the message catalogue."""

CAUSES = {
    "founding": N_("at founding"),
    "opening": N_("the opening balance"),
    "hire": N_("hiring {name}"),
    "ability": N_("the founding ability of {name}"),
    "loot": N_("loot"),
    "treasurer": N_("the share of {name}, the Treasurer"),
    "surrender": N_("the surrender of {name}, accepted without compensation"),
    "surrender-bonus": N_("the Aristocrat's bonus for the surrender of {name}"),
    "advance": N_("a 6 on the advance roll of {name}"),
    "buy": N_("buying {text}"),
    "sell": N_("selling {text}"),
    "sailors": N_("sailors ({count})"),
    "guns": N_("guns ({count})"),
    "naval-guns": N_("extra guns ({count}), free with a Naval Officer"),
    "refit": N_("work on the ship: {text}"),
    "carpenter": N_("work on the ship: {text}, free with a Carpenter"),
    "cure": N_("the cure of {name}"),
    "ransom": N_("a ransom, agreed with {name}"),
    "paid": N_("to {name}, “{words}”"),
    "received": N_("from {name}, “{words}”"),
    "compensation-paid": N_("compensation for its surrender to {name}"),
    "compensation-received": N_("compensation for the surrender of {name}"),
    "free-ship": N_("freeing a ship of {name}"),
    "free-ship-bonus": N_("the Aristocrat's bonus for freeing a ship of {name}"),
    "release": N_("freeing {name}"),
    "release-bonus": N_("the Aristocrat's bonus for freeing {name} with all the gear"),
}


def reason(moved: GoldMoved | LuckMoved, name: Namer) -> str:
    if moved.cause not in CAUSES:
        words = worded(moved.text or "")
        if moved.makes_up_for and not words.startswith(OLD_OPENINGS):
            return _("to make up for #{entry}: {reason}", entry=moved.makes_up_for, reason=words)
        return words
    count = getattr(moved, "count", 1)
    text = counted(moved.text or "", count)
    return _(
        CAUSES[moved.cause],
        name=name(moved.subject) if moved.subject else "",
        text=text,
        count=count,
        words=moved.text,
    )


def grounds(moved: GoldMoved | LuckMoved, name: Namer) -> list[str]:
    """What else a reader needs in order to arrive at the figure."""
    if isinstance(moved, GoldMoved):
        listed = [] if moved.listed is None else [_("The list price is {price}.", price=moved.listed)]
        if moved.source is Source.HOUSE:
            listed.append(_("The price is the club's own: a house rule."))
        return [*listed, _("Reason: {reason}", reason=moved.remark)] if moved.remark else listed
    due = abs(moved.change) + moved.shortfall
    said = []
    if moved.doubled_by:
        sentence = {
            None: N_("{base}, doubled by Aristocrat."),
            Status.CAPTIVE: N_(
                "{base}, doubled by Aristocrat, which applies even while {name} is a captive."
            ),
            Status.WOUNDED: N_("{base}, doubled by Aristocrat, which applies even while {name} is wounded."),
            Status.DEAD: N_("{base}, doubled by Aristocrat, which by the club's ruling outlives {name}."),
        }[moved.despite]
        said.append(_(sentence, base=due // 2, name=name(moved.doubled_by)))
    if moved.shortfall and moved.cause in ("lose", "spend"):
        said.append(_("{n} of the {due} could not be taken: Luck stops at zero.", n=moved.shortfall, due=due))
    elif moved.shortfall:
        said.append(_("{n} of the {due} could not be added: Luck is at its cap.", n=moved.shortfall, due=due))
    return said
