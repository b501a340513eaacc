"""Events in plain words. Each module here tells the facts of one kind of stream."""

from projections.narration import battles, officers, procedure, warbands
from projections.narration.narrator import Narrator

__all__ = ["Narrator", "battles", "officers", "procedure", "warbands"]
