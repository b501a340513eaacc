"""A player's phone: the club's copy up to a checkpoint, and on top of it what the club has not yet taken."""

from keelbook.phone.players_copy import PlayersCopy
from keelbook.phone.views import Arrival, Outbox, OwnEntry, Relation, RivalsLetter, Verdict

__all__ = ["Arrival", "Outbox", "OwnEntry", "PlayersCopy", "Relation", "RivalsLetter", "Verdict"]
