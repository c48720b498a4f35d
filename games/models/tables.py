"""Tables, and who is at them."""

from django.db import models
from django.db.models import Q

from accounts.clubs.models import Club
from accounts.codes import new_code, read_code
from accounts.models import Player
from games.bots.habits import Habits
from games.engine.catalog import DEFAULT_GAME, GAMES, stored_rules
from games.engine.game import GameRules
from games.models.fields import ValueField
from games.models.nights import Night
from games.models.notes import NightNote
from games.models.state import Coming, Play, SeedOffer
from ledger.models import Account, Book

MAX_BOOT = 10**9


class TableQuerySet(models.QuerySet["Table"]):
    def with_code(self, typed: str) -> "TableQuerySet":
        return self.filter(code=read_code(typed))


class Table(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(max_length=40, blank=True)
    book = models.ForeignKey(Book, models.PROTECT, related_name="+", db_index=False)
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="tables", db_index=False)
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="tables", db_index=False)
    night_note: ValueField[NightNote | None] = ValueField(NightNote, null=True)
    number = models.PositiveSmallIntegerField(null=True)  # within its night
    # A hand's id. While a night's odd player waits, the table stops once it has dealt a later one.
    last_free_hand = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    game = models.CharField(max_length=16, default=DEFAULT_GAME, db_default=DEFAULT_GAME)
    # Its own branch of the book's source, if its game has a bank.
    bank = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+", db_index=False)
    rules: ValueField[GameRules] = ValueField(read=stored_rules)
    rules_version = models.PositiveIntegerField(default=1)
    variants = models.JSONField(default=list, blank=True)  # for dealer's choice
    goes_round = models.BooleanField(default=False, db_default=False)  # `variants` is a lineup
    seat_count = models.PositiveSmallIntegerField(default=6)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    time_bank_seconds = models.PositiveSmallIntegerField(default=30)
    pause_seconds = models.PositiveSmallIntegerField(default=5)
    untimed = models.BooleanField(default=False, db_default=False)  # until a second person sits
    listed = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    watchers = models.BooleanField(default=True)
    closing = models.BooleanField(default=False)
    voice_link = models.CharField(
        max_length=300, blank=True, default="", db_default=""
    )  # for its players alone
    closed_at = models.DateTimeField(null=True)

    # Every write to a table or its seats moves the version, in the same transaction.
    version = models.BigIntegerField(default=0)
    due_at = models.DateTimeField(null=True)
    play: ValueField[Play | None] = ValueField(Play, null=True)
    coming: ValueField[Coming] = ValueField(Coming)
    # No view shows these, so they alone change without the version.
    seeds: ValueField[tuple[SeedOffer, ...]] = ValueField(tuple[SeedOffer, ...], default=tuple)

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_due"),
            models.Index(fields=["id"], condition=Q(listed=True, closing=False), name="tables_listed"),
            models.Index(fields=["host"], condition=Q(closing=False), name="tables_of_a_host"),
            models.Index(fields=["club"], condition=Q(club__isnull=False), name="tables_of_a_club"),
            models.Index(fields=["night"], condition=Q(night__isnull=False), name="tables_of_a_night"),
        ]

    def __str__(self) -> str:
        return self.name or self.code

    @property
    def running(self) -> Play | None:
        """None between hands, which a window with no wager counts as."""
        return self.play if self.play and self.play.at_stake else None

    @property
    def gives_way(self) -> bool:
        return (
            self.last_free_hand is not None and self.play is not None and self.play.id > self.last_free_hand
        )

    @property
    def deals_everyone(self) -> bool:
        """In a knockout nobody sits out."""
        return self.night_note is not None and self.night_note.kind == Night.Kind.KNOCKOUT

    @property
    def is_for_one(self) -> bool:
        """A knockout of the ladder deals only while its one person is there."""
        return self.night_note is not None and self.night_note.rung is not None

    @property
    def min_buy_in(self) -> int:
        return 10 * self.rules.boot

    @property
    def max_buy_in(self) -> int:
        return 1000 * self.rules.boot

    @property
    def min_stack(self) -> int:
        return GAMES[self.game].least_stack(self.rules, among_strangers=self.listed)


class Seat(models.Model):
    """An occupied seat. Its account holds `stack`, which moves only between hands, and `set_aside`."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    account = models.OneToOneField(Account, models.PROTECT, related_name="seat")
    stack = models.BigIntegerField()
    set_aside = models.BigIntegerField(default=0)  # topped up during a hand, for the next
    is_new = models.BooleanField(default=False)  # until they have played a hand here
    bot_level = models.CharField(max_length=8, blank=True)
    agreed_version = models.PositiveIntegerField()  # of the table's rules
    bank_seconds = models.FloatField()
    missed_turns = models.PositiveSmallIntegerField(default=0)
    sitting_out = models.BooleanField(default=False)
    leaving = models.BooleanField(default=False)  # packed when their turn comes
    removed = models.BooleanField(default=False)  # by the host: they play this hand out
    moving = models.BooleanField(default=False)  # to another table of the night, after this hand
    clawback_due = models.BooleanField(default=False, db_default=False)  # for a void, when this hand ends
    took_over_from = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    active_at = models.DateTimeField()
    habits: ValueField[Habits | None] = ValueField(Habits, null=True)  # as an expert bot here has seen them

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player"),
            models.CheckConstraint(condition=Q(stack__gte=0), name="no_negative_stack"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of table {self.table_id}"


class Visitor(models.Model):
    """Someone with no seat whom the table has to remember."""

    class Role(models.TextChoices):
        WAITING = "waiting"
        CLAIMING = "claiming"  # says that a seat is theirs, from another browser
        GRANTED = "granted"  # and gets it when it is out of a hand
        REFUSED = "refused"  # their claim was turned down
        BARRED = "barred"
        MOVED = "moved"  # to another table of the night

    table = models.ForeignKey(Table, models.CASCADE, related_name="visitors", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    role = models.CharField(max_length=8, choices=Role)
    since = models.FloatField(default=0)
    buy_in = models.BigIntegerField(default=0)
    agreed_version = models.PositiveIntegerField(default=0)
    moved_to = models.CharField(max_length=16, blank=True)  # a table's code
    claims = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_role_a_visitor")]

    def __str__(self) -> str:
        return f"{self.role} at table {self.table_id}"


class Departure(models.Model):
    """When a person last gave up a seat at a table, and with how many chips."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="departures", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    stack = models.BigIntegerField()
    at = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_departure_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} left table {self.table_id}"
