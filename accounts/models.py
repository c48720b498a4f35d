"""Players, their former names, their ways in (tokens, sessions and links), and the site's notice."""

from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.sessions.models import Session
from django.db import IntegrityError, models, transaction
from django.utils import timezone

from accounts.reserved_names import RESERVED_KEYS
from accounts.text import MAX_NAME, name_key


def unguessable_username() -> str:
    return f"player-{uuid4().hex}"


class PlayerManager(BaseUserManager["Player"]):
    def called(self, name: str) -> models.QuerySet["Player"]:
        """The people whose name looks like this one. Only names from version 0.1.0 can be several."""
        key = name_key(name)
        return self.filter(models.Q(name_key=key) | models.Q(typed_key=key, name_key__startswith=f"{key}\t"))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **{"is_member": password is not None, **fields})
        player.set_password(password)
        player.save_as(fields.get("name") or username[:MAX_NAME])
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        rights = {"is_member": True, "is_staff": True, "is_superuser": True}
        return self.create_user(username, password, **rights, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    # For signing in with a password. Guests and bots have none, and never see this.
    username = models.CharField(max_length=150, unique=True)
    email = models.EmailField(blank=True)
    name = models.CharField(max_length=MAX_NAME + 10)
    # Where a name from version 0.1.0 looks like an older one, a tab and the player's id follow its key.
    name_key = models.CharField(max_length=220, unique=True, editable=False)
    # The key of the name as it was typed, before a number made it unique.
    typed_key = models.CharField(max_length=220, db_index=True, editable=False)
    avatar = models.CharField(max_length=20, blank=True, default="", db_default="")
    language = models.CharField(max_length=10, blank=True, default="", db_default="")
    # A member has an account to sign in to. A guest has only a session or a token.
    is_member = models.BooleanField(default=False, db_default=False)
    # What signed a guest's sessions. Kept when they set a first password, so that they play on undisturbed.
    guest_secret = models.CharField(max_length=128, editable=False, default="", db_default="")
    is_bot = models.BooleanField(default=False, editable=False)
    is_simulated = models.BooleanField(default=False, editable=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    refilled_at = models.DateTimeField(null=True, editable=False)
    suspended_until = models.DateTimeField(null=True, editable=False)
    muted_until = models.DateTimeField(null=True, editable=False)
    erased_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        if self.guest_secret:
            return Player(password=self.guest_secret).get_session_auth_hash()
        return super().get_session_auth_hash()

    @property
    def typed_name(self) -> str:
        """Without the number that made it unique, unless that tells them from a bot."""
        typed, _, number = self.name.rpartition(" ")
        was_numbered = number.isdecimal() and self.name_key.partition("\t")[0] != self.typed_key
        return typed if typed and was_numbered and self.typed_key not in RESERVED_KEYS else self.name

    @property
    def is_guest(self) -> bool:
        return not (self.is_member or self.is_staff or self.is_bot)

    @property
    def has_wallet(self) -> bool:
        """A bot's chips are the source's, and so are those of a player who deleted their account."""
        return not self.is_bot and self.erased_at is None

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    def save_as(self, name: str) -> None:
        """Save under `name`, with a number added if it looks like somebody else's."""
        self.typed_key = name_key(name)
        others = Player.objects.exclude(pk=self.pk)
        number = 1
        while True:
            self.name = name if number == 1 else f"{name} {number}"
            self.name_key = name_key(self.name)
            wearers = Player.objects.called(self.name).exclude(pk=self.pk)
            if self.name_key not in RESERVED_KEYS and not wearers.exists():
                try:
                    with transaction.atomic():
                        self.save()
                    return
                except IntegrityError:
                    if not wearers.exists():
                        raise
            number = max(number, others.filter(typed_key=self.typed_key).count()) + 1


class FormerName(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME + 10)
    name_key = models.CharField(max_length=220, db_index=True)
    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)  # the token itself is never stored
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"token {self.pk}"


class Device(models.Model):
    """Whose a session is, which Django keeps only inside its signed data."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="device")
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"a device of player {self.player_id}"


class Link(models.Model):
    class Kind(models.TextChoices):
        DEVICE = "device", "A guest's other device"
        RECOVERY = "recovery", "One-time sign-in link"
        INVITATION = "invitation", "Invitation"
        FIRST_ADMIN = "first_admin", "First admin"

    kind = models.CharField(max_length=12, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)  # the key itself is never stored
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    issued_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    note = models.CharField(max_length=60, blank=True, help_text="Only staff see it.")
    uses = models.PositiveIntegerField(default=0)
    most_uses = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "invitation"
        verbose_name_plural = "invitations and sign-in links"

    def __str__(self) -> str:
        return f"link {self.pk}"


class SiteNotice(models.Model):
    """The operator's part of the page at /about/. There is at most one."""

    operator = models.CharField("who runs the site", max_length=200, blank=True)
    contact = models.TextField("how to reach them", max_length=500, blank=True)
    storage = models.TextField(
        "what is stored, and for how long",
        max_length=4000,
        blank=True,
        help_text="Leave it empty for the standard wording, which is translated.",
    )
    more = models.TextField("anything else", max_length=4000, blank=True)

    class Meta:
        verbose_name_plural = "site notice"

    def __str__(self) -> str:
        return "The notice at /about/"


class CacheEntry(models.Model):
    """The table of Django's database cache, declared here so that migrations make it."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.cache_key
