"""What a club sends: personal links by mail, and a member's wish for more chips."""

from collections.abc import Callable
from datetime import timedelta
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from accounts.clubs.joining import MOST_MEMBERS
from accounts.clubs.models import Club, Invitation, Member
from accounts.clubs.rights import hold_club, require_admin
from accounts.clubs.roll import personal_links
from accounts.direction import fenced
from accounts.models import Player
from accounts.refusals import Conflict, Refused
from games.notices import outbox
from games.notices.models import Topic

ASK_AGAIN_AFTER = timedelta(hours=1)


def personal_text(link: Invitation, club: Club) -> str:
    text = _("%(name)s, this is your own link to our Teen Patti club, %(club)s. It works once:")
    return text % {"name": fenced(link.name), "club": fenced(club.name)}


def unmailed(club: Club) -> QuerySet[Invitation]:
    return personal_links(club).filter(uses=0, mailed_at=None).exclude(email="")


@transaction.atomic
def mail_links(club: Club, admin: Player, address_of: Callable[[str], str]) -> tuple[int, int]:
    """Each link is mailed once. Returns how many will leave, and how many were to."""
    require_admin(hold_club(club, admin))
    # Anybody can found a club, and must not be able to mail strangers without a name or a limit.
    if not (admin.is_staff or EmailAddress.objects.filter(user=admin, verified=True).exists()):
        raise Refused("no_address", _("To send mail, first confirm an e-mail address of your own."))
    links, now = list(unmailed(club)), outbox.now()
    own_clubs = admin.memberships.exclude(role=Member.Role.MEMBER).values("club")
    if (
        Invitation.objects.filter(club__in=own_clubs, mailed_at__gt=now - timedelta(days=1)).count()
        + len(links)
        > MOST_MEMBERS
    ):
        raise Refused("too_many_letters", _("You can mail %(most)s links a day.") % {"most": MOST_MEMBERS})
    subject = _("Join our Teen Patti club: %(club)s") % {"club": fenced(club.name)}
    letters = [
        outbox.Letter(
            link.email, subject, f"{personal_text(link, club)}\n\n{address_of(f'/invite/{link.key}/')}"
        )
        for link in links
    ]
    taken = outbox.mail(letters, origin=address_of(""))
    left = set(taken)
    mailed = [link.pk for link, letter in zip(links, letters, strict=True) if letter in left]
    Invitation.objects.filter(pk__in=mailed).update(mailed_at=now)
    return len(taken), len(links)


@transaction.atomic
def ask_for_chips(club: Club, player: Player) -> None:
    require_good_standing(player)
    hold_club(club, player)
    tag = f"chips:{club.pk}:{player.pk}"
    if outbox.told_since(tag, outbox.now() - ASK_AGAIN_AFTER):
        raise Conflict(
            "asked_already", _("The admins have been asked already. You can ask again in an hour.")
        )
    outbox.tell(
        club.members.exclude(role=Member.Role.MEMBER).values("player"),
        Topic.CLUBS,
        lambda: (club.name, _("%(name)s asks for more chips.") % {"name": fenced(player.name)}),
        f"/c/{club.code}/manage/?{urlencode({'member': player.name, 'to': player.pk})}#grant",
        tag=tag,
        names=player,
    )
