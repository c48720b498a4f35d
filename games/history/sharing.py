"""Making, following and revoking a link to a hand."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.codes import read_code
from accounts.limits.checks import guessed
from accounts.links import address_of
from accounts.refusals import Missing
from games.history.models import Share
from games.history.records import Record, Viewer, own_hand, record_for


def share_hand(player_id: int, hand_id: int, with_cards: bool) -> Share:
    """Asking again gives the same link, until it is revoked."""
    hand = own_hand(player_id, hand_id)
    return Share.objects.get_or_create(player_id=player_id, hand=hand, with_cards=with_cards)[0]


def revoke_share(player_id: int, key: str) -> None:
    deleted, _kinds = Share.objects.filter(player=player_id, key=read_code(key)).delete()
    if not deleted:
        raise _no_link()


def shared_record(key: str) -> Record:
    shares = Share.objects.filter(key=read_code(key), player__is_active=True)
    share = guessed(shares.select_related("hand").first())
    if share is None:
        raise _no_link()
    return record_for(share.hand, Viewer(share.player_id if share.with_cards else None, by_link=True))


def link_of(request: HttpRequest, share: Share) -> str:
    return address_of(request, reverse("shared_hand", args=[share.key]))


def _no_link() -> Missing:
    return Missing("no_link", _("This link has been revoked, or is mistyped."))
