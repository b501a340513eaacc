"""Facts of recruiting, on the warband's stream."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.candidate import Candidate, GeneratorDie, Rerolls
from ledger.model.warband import Warband
from ledger.references import OfficerId


@fact("candidate.offered/1")
class CandidateOffered(Fact):
    """After a reroll he replaces the candidate of his number. Those of earlier turns leave."""

    candidate: Candidate

    def evolve(self, warband: Warband, event: Event) -> Warband:
        new = self.candidate
        pool = {each.number: each for each in warband.candidates if each.turn == new.turn}
        pool[new.number] = evolve(
            new, since=pool[new.number].since if new.number in pool else event.stamp.number
        )
        return evolve(warband, candidates=tuple(pool[number] for number in sorted(pool)))


@fact("candidate.hired/1")
class CandidateHired(Fact):
    number: int
    officer: OfficerId

    def evolve(self, warband: Warband, event: Event) -> Warband:
        pool = (
            evolve(each, hired_as=self.officer) if each.number == self.number else each
            for each in warband.candidates
        )
        return evolve(warband, candidates=tuple(pool))


@fact("rerolls.allowed/1")
class RerollsAllowed(Fact):
    turn: int
    count: int

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, rerolls=Rerolls(self.turn, self.count))


@fact("reroll.spent/1")
class RerollSpent(Fact):
    number: int
    die: GeneratorDie

    def evolve(self, warband: Warband, event: Event) -> Warband:
        rerolls = warband.rerolls
        return evolve(warband, rerolls=evolve(rerolls, used=rerolls.used + 1)) if rerolls else warband
