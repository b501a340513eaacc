"""The prices that the supplement gives. The rules charge them, and the pages show them beforehand."""

from ledger.model.holdings import Rapier
from ledger.model.vocabulary import Rank

RANK_PRICES = {Rank.NOVICE: 20, Rank.SKILLED: 40, Rank.VETERAN: 60}
RAPIER_PRICES = {Rapier.PLAIN: 6, Rapier.SUPERIOR: 20}
