"""What the next season cannot take over as it is, in words. Nothing is left behind unsaid."""

from collections.abc import Iterator

from commands.rules.warband.succession import Tie
from commands.seasons.company import Company
from commands.seasons.questions import carried, is_asked_anew
from ledger.model.dispute import DisputeRaised
from ledger.model.league import tally_title
from ledger.model.warband import Warband
from ledger.text.language import _
from ledger.text.phrases import worded
from projections.chronicle.highlights import events_of
from projections.record.waiting import waiting
from projections.warband.owed import prompt


def loose_ends(company: Company) -> Iterator[str]:
    moment = company.moment
    for warband in company.staying:
        if not warband.retired_in:
            yield _("{warband} stays behind. Its player's link will have no warband.", warband=warband.name)
    for battle in map(moment.battle, dict.fromkeys(key for each in company.going for key in each.battles)):
        if not battle.ended:
            yield _("The battle {battle} has not ended, and is not carried.", battle=battle.name)
    for event in events_of(moment):
        if type(event.fact) is DisputeRaised and (dispute := moment.get(event.originator_id)).verdict is None:
            yield _(
                "The open dispute about entry {n} is not carried: {claim}",
                n=dispute.entry,
                claim=worded(dispute.claim),
            )
    for asked in waiting(moment.history.story):
        yield _("Entry {n} still waits for the referee, and is not carried.", n=asked.entry)
    for name in company.tallies_of(company.going):
        if name not in company.kept_tallies:
            yield _("The tally “{tally}” starts again at 0.", tally=tally_title(name))
    for warband in company.going:
        for part in (_questions, _captives_and_prizes, _lapsing, _changes):
            yield from (f"{warband.name}: {line}" for line in part(company, warband))


def _questions(company: Company, warband: Warband) -> Iterator[str]:
    for question in warband.owed.values():
        if not is_asked_anew(question) and not carried(company, warband, question):
            yield _("An open question is not carried. {prompt}", prompt=prompt(question, company.moment.name))


def _captives_and_prizes(company: Company, warband: Warband) -> Iterator[str]:
    moment = company.moment
    for man in map(moment.officer, warband.prisoners):
        if man.warband not in company:
            yield _(
                "The prisoner {name} is not carried, because his warband, {warband}, stays behind.",
                name=man.name,
                warband=company.name(man.warband),
            )
    for man in moment.serving(warband.id):
        if man.captor and man.captor not in company:
            yield _(
                "{name} remains a captive of {warband}, which is not in the new season. "
                "He can escape, or the referee can free him. What was taken from him is lost.",
                name=man.name,
                warband=company.name(man.captor),
            )
    for ship in warband.ships.values():
        if ship.taken_from and ship.taken_from not in company:
            yield _(
                "The prize {ship} can be returned only if {warband} joins the new season.",
                ship=ship.name,
                warband=company.name(ship.taken_from),
            )


def _lapsing(company: Company, warband: Warband) -> Iterator[str]:
    turn = company.moment.campaign.turn
    if unhired := sum(each.turn == turn and not each.hired_as for each in warband.candidates):
        yield _("Candidates who were not hired lapse: {n}.", n=unhired)
    if (rerolls := warband.rerolls) and rerolls.turn == turn and rerolls.used < rerolls.allowed:
        yield _("The Recruiter's unused rerolls lapse: {n}.", n=rerolls.allowed - rerolls.used)
    if any(offer.turn == turn and offer.left for offer in warband.offers.values()):
        yield _("Rare goods that are still on offer lapse.")
    if warband.next_scenario:
        yield _("The scenario that was rolled, {scenario}, lapses.", scenario=warband.next_scenario[1])


def _changes(company: Company, warband: Warband) -> Iterator[str]:
    serving = company.moment.serving(warband.id)
    if warband.retired_in:
        yield _("It had retired, and will play again.")
    if serving and not warband.captain and all(q.procedure != Tie.name for q in warband.owed.values()):
        yield _("It has no captain. The heir will be found by XP as it stands.")
    gone = [man for man in company.moment.roster(warband.id) if man.gone]
    for name in company.kept_tallies:
        if lost := sum(man.tallies.get(name, 0) for man in gone):
            yield _(
                "The tally “{tally}” loses the part of its dead and dismissed: {n}.",
                tally=tally_title(name),
                n=lost,
            )
    for man in serving:
        if man.profile.fight < 0:
            yield _("The Fight of {name} is below 0, and becomes 0.", name=man.name)
