"""Reports and their notes, the log of what staff did, and the notices that tell players of it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import ChatLine, Hand, Table
from ledger.models import Book, Transfer

MAX_TEXT = 500
CORRECTION = "language:"


class Report(models.Model):
    class Reason(models.TextChoices):
        CHEATING = "cheating", _("Cheating")
        ABUSE = "abuse", _("Abuse")
        STALLING = "stalling", _("Stalling")
        OTHER = "other", _("Something else")

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        REVIEWING = "reviewing", _("In review")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(Player, models.PROTECT, related_name="+")
    filed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    subject = models.CharField(max_length=32)  # "hand:12", "player:7", "line:40" or "language:ta:DIGEST"
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # of a line, its author
    line = models.ForeignKey(ChatLine, models.PROTECT, null=True, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+", db_index=False)
    reason = models.CharField(max_length=10, choices=Reason)
    text = models.CharField(max_length=MAX_TEXT, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    assignee = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["state", "id"], name="reports_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "subject"],
                condition=Q(state__in=["open", "reviewing"]),
                name="one_waiting_report_a_subject",
            )
        ]

    def __str__(self) -> str:
        return f"report {self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.state in WAITING

    @property
    def language(self) -> str:
        """Of a correction: the code of the language that it corrects."""
        return self.subject.split(":")[1] if self.subject.startswith(CORRECTION) else ""


WAITING = (Report.State.OPEN, Report.State.REVIEWING)


class Note(models.Model):
    """What staff wrote on a report. Players never see it."""

    append_only = True

    report = models.ForeignKey(Report, models.PROTECT, related_name="notes")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"note {self.pk}"


class Deed(models.Model):
    """A line of the log: one thing that a member of staff did, and why."""

    class Kind(models.TextChoices):
        LOOK = "look", _("Opened the cards")
        VOID = "void", _("Voided a hand")
        WARN = "warn", _("Warned")
        SUSPEND = "suspend", _("Suspended")
        REINSTATE = "reinstate", _("Lifted a suspension")
        MUTE = "mute", _("Muted")
        UNMUTE = "unmute", _("Lifted a mute")
        ADJUST = "adjust", _("Adjusted a wallet")
        CLOSE = "close", _("Closed a table")
        UPHOLD = "uphold", _("Upheld a report")
        DISMISS = "dismiss", _("Dismissed a report")
        EXPORT = "export", _("Exported hands")
        APPOINT = "appoint", _("Made a moderator")
        RETIRE = "retire", _("Retired a moderator")
        SIGNAL = "signal", _("Ruled on a signal")
        FILE = "file", _("Filed a report for a player")
        ASSIGN = "assign", _("Assigned a report")
        UNASSIGN = "unassign", _("Put a report back in the queue")
        NOTE = "note", _("Added a note")
        RENAME = "rename", _("Renamed a player")
        DEACTIVATE = "deactivate", _("Deactivated a player")
        ACTIVATE = "activate", _("Activated a player")
        RIGHTS = "rights", _("Changed a player's rights")
        FACTORS = "factors", _("Removed second factors")
        SIGN_OUT = "sign_out", _("Signed a player out")
        LINK = "link", _("Made a sign-in link")
        LINK_USED = "link_used", _("A sign-in link was used")
        EDIT = "edit", _("Changed a record")

    append_only = True

    kind = models.CharField(max_length=10, choices=Kind)
    # None for whoever runs the server's commands. Of a used link, its maker.
    moderator = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    as_party = models.BooleanField(default=False)  # the moderator had a stake in it
    reason = models.CharField(max_length=MAX_TEXT, blank=True)  # every remedy has one
    detail = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="deeds")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+", db_index=False)
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="deeds")
    # Whose chips moved. For a sanction, which holds everywhere, where the trouble was.
    book = models.ForeignKey(Book, models.PROTECT, null=True, related_name="+", db_index=False)
    transfer = models.ForeignKey(Transfer, models.PROTECT, null=True, related_name="+", db_index=False)
    amount = models.BigIntegerField(null=True)  # an adjustment, or what a void found nowhere at the time
    until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["kind", "id"], name="deeds_by_kind")]
        permissions = [
            ("use_desk", "Can read the desk: reports, hands, players and the log"),
            ("open_cards", "Can open a finished hand's cards"),
            ("export_hands", "Can export hands"),
            ("handle_reports", "Can file, assign, annotate and decide reports, and rule on signals"),
            ("warn_player", "Can warn a player"),
            ("mute_player", "Can mute a player"),
            ("suspend_player", "Can suspend a player"),
            ("close_table", "Can close a table"),
            ("adjust_wallet", "Can adjust a wallet"),
            ("void_hand", "Can void a hand"),
        ]

    def __str__(self) -> str:
        return f"log line {self.pk}"


class Notice(models.Model):
    """A deed that a player is told of."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    deed = models.ForeignKey(Deed, models.PROTECT, related_name="notices")
    read = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "deed"], name="one_notice_a_deed")]

    def __str__(self) -> str:
        return f"notice {self.pk}"
