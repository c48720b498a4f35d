"""Game nights, their entrants, and the replies of those who have not entered."""

from dataclasses import replace

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.clubs.models import Club
from accounts.codes import new_code, new_key
from accounts.models import Player
from games.engine import Rules
from games.engine.game import MAX_CHIPS
from games.models.fields import ValueField
from games.models.notes import NightNote
from games.models.series import Series
from ledger.models import Book

RISES = (1, 2, 3, 5)  # and then ten times these, and so on


class Night(models.Model):
    class Kind(models.TextChoices):
        TIMED = "timed", _("Timed")
        KNOCKOUT = "knockout", _("Knockout")

    class State(models.TextChoices):
        COMING = "coming", _("Not started")
        RUNNING = "running", _("Under way")
        PAUSED = "paused", _("Paused")
        ENDING = "ending", _("Last hands")
        OVER = "over", _("Over")
        CANCELLED = "cancelled", _("Cancelled")

    code = models.CharField(max_length=16, unique=True, default=new_code)
    # For the standings alone: the television, and the results page that is shared.
    voice_link = models.CharField(
        max_length=300, blank=True, default="", db_default=""
    )  # for its players alone
    share_key = models.CharField(max_length=32, unique=True, default=new_key)
    name = models.CharField(max_length=40)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_nights")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="nights")
    book = models.OneToOneField(Book, models.PROTECT, related_name="night")
    by_link = models.BooleanField(default=True)  # whoever has the code may look, and enter
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField()
    revision = models.PositiveIntegerField(default=0)  # of what a calendar holds
    series: ValueField[Series | None] = ValueField(Series, null=True)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")  # in its series

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TIMED)
    rules: ValueField[Rules] = ValueField(Rules)
    variants = models.JSONField(default=list, blank=True)
    goes_round = models.BooleanField(default=False, db_default=False)  # `variants` is a lineup
    chips = models.BigIntegerField(default=1000)
    seats = models.PositiveSmallIntegerField(default=6)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    time_bank_seconds = models.PositiveSmallIntegerField(default=30)
    pause_seconds = models.PositiveSmallIntegerField(default=5)
    rebuys = models.PositiveSmallIntegerField(default=0)
    late_entry_seconds = models.PositiveIntegerField(default=15 * 60)
    length_seconds = models.PositiveIntegerField(default=60 * 60)  # of a timed night
    level_seconds = models.PositiveIntegerField(default=10 * 60)  # of each boot in a knockout
    bots = models.PositiveSmallIntegerField(default=0, db_default=0)
    bot_level = models.CharField(max_length=8, default="medium", db_default="medium")
    rung = models.PositiveSmallIntegerField(null=True)  # of the ladder, if its host plays it alone

    state = models.CharField(max_length=10, choices=State, default=State.COMING)
    # The night's own clock showed `elapsed` at `clocked_at`, and last stood still at `steady_since`.
    elapsed = models.FloatField(default=0)
    clocked_at = models.FloatField(default=0)
    steady_since = models.FloatField(default=0)
    level = models.PositiveIntegerField(default=0)
    level_ends = models.FloatField(default=0)  # on the night's clock
    risen_at = models.FloatField(default=0)
    attended_at = models.FloatField(default=0, db_default=0)  # when a night with bots last had a person there
    note: ValueField[NightNote | None] = ValueField(NightNote, null=True)  # as its tables have it
    due_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="nights_due")]

    def __str__(self) -> str:
        return self.name

    @property
    def repeat(self) -> str | None:
        return self.series.repeat if self.series else None

    @property
    def zone(self) -> str | None:
        return self.series.zone if self.series else None

    @property
    def is_knockout(self) -> bool:
        return self.kind == self.Kind.KNOCKOUT

    @property
    def is_on(self) -> bool:
        return self.state in (self.State.RUNNING, self.State.PAUSED)

    @property
    def is_past(self) -> bool:
        return self.state in (self.State.OVER, self.State.CANCELLED)

    @property
    def boot(self) -> int:
        return self.rules_at(self.level).boot

    @property
    def seconds_left(self) -> float:
        """Until the boot rises, or a timed night ends."""
        return max(0.0, (self.level_ends if self.is_knockout else self.length_seconds) - self.elapsed)

    @property
    def takes_entries(self) -> bool:
        in_time = self.is_on and self.elapsed < self.late_entry_seconds and self.chips > self.boot
        return self.state == self.State.COMING or in_time

    def valid_replies(self) -> "models.QuerySet[Reply]":
        """Without those of people to whom the night has since closed."""
        if self.by_link:
            return self.replies.all()
        return self.replies.filter(player__memberships__club=self.club_id)

    def rules_at(self, level: int) -> Rules:
        """The caps rise with the boot."""
        tens, step = divmod(level, len(RISES))
        factor = RISES[step] * 10 ** min(tens, 14)

        def risen(amount: int) -> int:
            return min(amount * factor, MAX_CHIPS)

        rules = self.rules
        return replace(
            rules,
            boot=risen(rules.boot),
            max_stake=rules.max_stake and risen(rules.max_stake),
            pot_limit=rules.pot_limit and risen(rules.pot_limit),
        )


class Entrant(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for a seat")
        SEATED = "seated", _("Playing")
        AWAY = "away", _("Away")  # from a timed night; their chips still count
        OUT = "out", _("Out")
        LEFT = "left", _("Forfeited")
        REMOVED = "removed", _("Removed")
        FINISHED = "finished", _("Played to the end")

    IN_PLAY = (Status.WAITING, Status.SEATED)

    night = models.ForeignKey(Night, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    bot_level = models.CharField(max_length=8, blank=True, default="", db_default="")
    rebuys = models.PositiveSmallIntegerField(default=0)
    table = models.ForeignKey("Table", models.PROTECT, null=True, related_name="+")  # now, or last
    # By the host. It is kept while they sit there, so that balancing moves somebody else.
    sent_to = models.ForeignKey("Table", models.PROTECT, null=True, related_name="+")
    has_played = models.BooleanField(default=False)  # made a move of their own, as last noted
    missing_since = models.FloatField(null=True)  # from their seat in a timed night
    waited_at = models.FloatField(default=0)  # when they were last the odd player
    left_club = models.BooleanField(default=False)  # which removed them, and not the host
    out_at = models.FloatField(null=True)
    chips_before = models.BigIntegerField(default=0)  # going out
    final_chips = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_entry_a_night")]

    def __str__(self) -> str:
        return f"player {self.player_id} in night {self.night_id}"

    @property
    def in_play(self) -> bool:
        return self.status in self.IN_PLAY

    @property
    def is_there(self) -> bool:
        return self.missing_since is None

    @property
    def is_sent_away(self) -> bool:
        return self.sent_to_id not in (None, self.table_id)

    def may_return(self, night: Night) -> bool:
        """Leaving forfeits a knockout, while a timed night keeps a player's chips for them."""
        return night.is_on and not night.is_knockout and (self.status == self.Status.AWAY or self.left_club)

    def may_rebuy(self, night: Night) -> bool:
        has_one = self.status == self.Status.OUT and self.rebuys < night.rebuys and not self.bot_level
        return has_one and night.is_on and night.chips > night.boot

    def set(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=list(values))


class Reply(models.Model):
    """A no or a maybe. Whoever says yes is an entrant instead."""

    class Answer(models.TextChoices):
        YES = "yes", _("Coming")
        MAYBE = "maybe", _("Maybe")
        NO = "no", _("Not coming")

    night = models.ForeignKey(Night, models.CASCADE, related_name="replies", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="night_replies")
    answer = models.CharField(max_length=5, choices=Answer)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_reply_a_night")]

    def __str__(self) -> str:
        return f"player {self.player_id} to night {self.night_id}: {self.answer}"
