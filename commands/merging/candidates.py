"""Each copy hires the candidate whom it rolled up, whatever number he has in the merged story."""

from attrs import evolve

from commands.merging.renumbering import CANDIDATE
from ledger.entries import Step
from ledger.streams import WARBAND, kind_of
from projections.replay.world import World
from projections.warband.candidates import pool_of


def same_candidate(world: World, step: Step) -> Step:
    """Candidates are numbered within a turn, so those of the other copy may have shifted the number."""
    label = f"{CANDIDATE}{step.command.get('candidate')}"
    if (since := step.names.get(label)) is None:
        return step
    warbands = (meant for meant in step.names.values() if kind_of(meant) == WARBAND and world.get(meant))
    numbers = [man.number for each in warbands for man in pool_of(world, each) if str(man.since) == since]
    if len(numbers) != 1 or numbers == [step.command["candidate"]]:
        return step
    names = {key: meant for key, meant in step.names.items() if key != label}
    names[f"{CANDIDATE}{numbers[0]}"] = since
    return evolve(step, command=step.command | {"candidate": numbers[0]}, names=names)
