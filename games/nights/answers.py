"""Who is coming: yes, no or maybe. To say yes is to enter."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import news
from accounts.access import require_good_standing
from accounts.clubs.models import Member
from accounts.models import Player
from accounts.refusals import Forbidden, Refused
from games.models import Entrant, Night, Reply
from games.nights import entries
from games.nights.hosting import require_coming
from games.nights.lock import hold_night
from games.tables.who_may_see import night_with_code

Answer = Reply.Answer


class Answered(NamedTuple):
    player: int
    name: str
    answer: str | None  # None for a member of the club who has given none


@transaction.atomic
def give(night: Night, player: Player, answer: str) -> None:
    if answer not in Answer.values:
        raise Refused("bad_answer", _("Answer yes, no or maybe."))
    if answer == Answer.YES:
        entries.enter(night, player)
        return
    require_good_standing(player)
    night = hold_night(night.pk)
    night_with_code(night.code, player)
    require_coming(night)
    if night.entrants.filter(player=player, status=Entrant.Status.REMOVED).exists():
        raise Forbidden("removed", _("The host has removed you from this game night."))
    entries.withdraw(night, player)
    night.replies.update_or_create(player=player, defaults={"answer": answer})
    news.announce(news.night(night.pk))


def of(night: Night, player: Player) -> str | None:
    if night.entrants.filter(player=player).exclude(status=Entrant.Status.REMOVED).exists():
        return Answer.YES.value
    return night.replies.filter(player=player).values_list("answer", flat=True).first()


def everyones(night: Night) -> list[Answered]:
    """Yes, maybe, no, and then the club's members who have not answered."""
    entrants = (
        night.entrants.filter(bot_level="").order_by("pk").values_list("player", "player__name", "status")
    )
    rows = [Answered(pk, name, "yes") for pk, name, status in entrants if status != Entrant.Status.REMOVED]
    replies = night.valid_replies().order_by("answer", "pk")
    rows += [Answered(*row) for row in replies.values_list("player", "player__name", "answer")]
    heard = {row[0] for row in (*entrants, *rows)}
    members = Member.objects.filter(club=night.club_id).order_by("pk").values_list("player", "player__name")
    return rows + [Answered(pk, name, None) for pk, name in members if pk not in heard]
