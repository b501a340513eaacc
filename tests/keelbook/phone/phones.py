"""A player with a phone, who records as the pages do."""

import shutil
from itertools import count

from commands.engine.permissions import Player
from keelbook import Campaign
from keelbook.phone import PlayersCopy

_files = count()


def file_of(campaign):
    return shutil.copy(campaign.path, campaign.path.with_name(f"sent-{next(_files)}.keelbook"))


class Phone:
    def __init__(self, club, name, warband):
        self.name, self.warband = name, warband and club.sheet(warband).id
        self.campaign = Campaign(file_of(club))
        self.copy = PlayersCopy.begin(self.campaign)

    def record(self, *commands):
        player = Player(self.name, self.warband)
        for command in commands:
            (receipt,) = self.campaign.apply([command | {"by": self.name}], player=player, by_link=True)
        return receipt

    @property
    def outbox(self):
        return self.copy.outbox(self.warband)

    def send(self, *commands):
        if commands:
            self.record(*commands)
        outbox = self.outbox
        self.copy.mark_sent(outbox.mark)
        return outbox.text

    def take(self, text):
        return [str(each.verdict) for each in self.copy.take_rivals_letters(text, self.name, None)]

    def catch_up(self, club, **more):
        arrival = self.copy.catch_up(file_of(club), self.warband, self.name, **more)
        if arrival.replaced:
            self.warband = arrival.warband_id
        return arrival


def fates(arrival):
    kinds = "taken", "waiting", "declined", "fallen", "held"
    return {kind: len(getattr(arrival, kind)) for kind in kinds if getattr(arrival, kind)}
