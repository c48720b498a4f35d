"""One person on the ladder, in the test database."""

from django.test import Client

from accounts.guests import create_guest
from games import engine
from games.ladder import starting
from games.models import Seat
from tests.nights.evening import Evening
from tests.nights.test_knockout import with_stacks
from tests.plays import lease_that_never_fails


class Climber(Evening):
    def __init__(self, time, name="Asha"):
        self.time, self.lease, self.host = time, lease_that_never_fails(), create_guest(name)
        self.client = Client()
        self.client.force_login(self.host)

    def play(self, rung=None):
        self.table = starting.play(self.host, rung)
        self.night = self.table.night
        return self

    def arrive(self):
        self.connect(self.host)
        return self

    def step(self, choose=None):
        """Three seconds pass. `choose` picks the person's offer, or else they do nothing."""
        self.wait(3)
        game = self.game(self.table)
        game.sweep()
        if choose and (play := game.row.running) and self.host.pk in play.waits_for:
            offer = choose(engine.offers(play.hand, play.hand.to_act))
            game.act(offer.type, offer.min or None)

    def end_with(self, chips):
        """The person is left with these chips, and the bots share the rest."""
        seats = list(Seat.objects.order_by("number"))
        each, odd = divmod(sum(seat.stack for seat in seats) - chips, len(seats) - 1)
        with_stacks(self, *(each if seat.bot_level else chips + odd for seat in seats))
        self.all_have_played().tick()
        return self

    def win(self):
        return self.end_with(self.chips())
