"""The one way in which chips enter a club's book."""

from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.clubs.models import Club, Grant
from accounts.clubs.rights import hold_club, member_of, require_admin
from accounts.models import Player
from accounts.refusals import Refused, id_reused
from accounts.wallets import give_each
from ledger.models import Transfer

MOST_GRANTED = 10**8


@transaction.atomic
def grant(club: Club, admin: Player, amount: int, to: int | None = None, request_id: str = "") -> Grant:
    """To one member, or to each. Sent twice with one `request_id`, it acts once."""
    require_admin(hold_club(club, admin))
    if not 1 <= amount <= MOST_GRANTED:
        raise Refused("bad_amount", _("A grant is from 1 to %(most)s chips.") % {"most": MOST_GRANTED})
    key = f"grant:{club.pk}:{admin.pk}:{request_id or uuid4().hex}"
    if earlier := club.grants.filter(transfer__key=key).first():
        if (earlier.to_id, earlier.amount) != (to, amount):
            raise id_reused()
        return earlier
    members = club.members.all() if to is None else [member_of(club, to)]
    players = [member.player_id for member in members]
    moved = give_each(club.book_id, players, amount, Transfer.Kind.GRANT, key, f"club:{club.code}")
    return club.grants.create(by=admin, to_id=to, amount=amount, transfer=moved)
