"""A player's notices: `tell` makes every one, and `words_for` says it, wherever it is shown."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import access, broadcast
from accounts.direction import fenced
from accounts.models import Player
from games.history.voids import beyond_wallets
from games.moderation.models import Deed, Notice, Report
from games.templatetags.look import signed_chips

Kind = Deed.Kind
# Whoever came in by a sign-in link could read the notice of it away, so reading doesn't clear it this long.
LINK_STAYS_NEW = timedelta(days=7)
HEADLINES = {
    Kind.WARN: gettext_lazy("A moderator has warned you."),
    Kind.SUSPEND: gettext_lazy("A moderator has suspended you."),
    Kind.REINSTATE: gettext_lazy("Your suspension was lifted."),
    Kind.MUTE: gettext_lazy("A moderator has muted you."),
    Kind.UNMUTE: gettext_lazy("You can chat again."),
    Kind.APPOINT: gettext_lazy("You are now a moderator."),
    Kind.RETIRE: gettext_lazy("You are no longer a moderator."),
    Kind.RIGHTS: gettext_lazy("An admin changed your rights on this site."),
    Kind.RENAME: gettext_lazy("An admin changed your name."),
    Kind.DEACTIVATE: gettext_lazy("An admin switched your account off."),
    Kind.ACTIVATE: gettext_lazy("An admin switched your account on again."),
    Kind.FACTORS: gettext_lazy("An admin removed your second factors."),
    Kind.SIGN_OUT: gettext_lazy("An admin signed you out everywhere."),
    Kind.LINK: gettext_lazy("An admin made a sign-in link to your account."),
    Kind.LINK_USED: gettext_lazy("An admin's sign-in link to your account was used."),
}


class Words(NamedTuple):
    """Plain text, in the active language. The deed's reason and its end go beside them."""

    headline: str
    more: str = ""
    path: str = ""


def tell(deed: Deed, player_ids: Iterable[int]) -> None:
    """Call it in the deed's transaction."""
    people = Player.objects.filter(pk__in=set(player_ids), is_bot=False).values_list("pk", flat=True)
    for notice in Notice.objects.bulk_create(Notice(player_id=pk, deed=deed) for pk in people):
        broadcast.publish_on_commit(access.GROUP, "notice", notice.player_id)


def notices_of(player_id: int) -> QuerySet[Notice]:
    """Newest first."""
    own = Notice.objects.filter(player=player_id)
    return own.select_related("deed__report__player", "deed__table", "deed__book").order_by("-deed")


def mark_read(player_id: int, notice_ids: Iterable[int]) -> None:
    unread = Notice.objects.filter(player=player_id, pk__in=notice_ids, read=False)
    unread.exclude(deed__kind=Kind.LINK_USED, deed__at__gt=timezone.now() - LINK_STAYS_NEW).update(read=True)


def words_for(deed: Deed) -> Words:
    match deed.kind:
        case Kind.UPHOLD if deed.report:
            return Words(subject_of(deed.report), _("A moderator looked, and upheld it."))
        case Kind.DISMISS if deed.report:
            return Words(subject_of(deed.report), _("A moderator looked, and dismissed it."))
        case Kind.ADJUST:
            text = _("A moderator changed your wallet by %(amount)s.")
            return Words(text % {"amount": signed_chips(deed.amount)})
        case Kind.VOID if deed.hand_id:
            moved = " ".join([_("What was lost in it has been returned."), *beyond_wallets(deed.hand_id)])
            return Words(
                _("Hand %(number)s was voided.") % {"number": deed.hand_id},
                moved if deed.transfer_id else _("A game night's hand: no chips moved."),
                f"/hands/{deed.hand_id}/",
            )
        case Kind.CLOSE:
            return Words(_("A moderator closed the table %(name)s.") % {"name": fenced(deed.table)})
        case Kind.APPOINT:
            return Words(str(HEADLINES[Kind.APPOINT]), path=reverse("admin:index"))
        case Kind.LINK | Kind.LINK_USED:
            return Words(str(HEADLINES[Kind(deed.kind)]), _about_link(deed), "/profile/devices/")
    return Words(str(HEADLINES.get(Kind(deed.kind), deed.get_kind_display())))


def subject_of(report: Report) -> str:
    if report.language:
        return _("Your correction of a translation")
    if report.hand_id:
        return _("Your report of hand %(number)s") % {"number": report.hand_id}
    text = _("Your report of a message from %(name)s") if report.line_id else _("Your report of %(name)s")
    return text % {"name": fenced(report.player)}


def _about_link(deed: Deed) -> str:
    if deed.kind == Kind.LINK:
        return _("Whoever opens it within a day is signed in as you. Ask for one only if you are locked out.")
    return _(
        "If that wasn't you, somebody else has been in your account: sign your other devices out, and change "
        "any password. Nobody can remove this notice, and it stays new for a week, whoever reads it."
    )
