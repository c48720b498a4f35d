"""A few of a player's hands that are worth remembering.

They are picked from the history each time, so a voided hand drops out, and the next best steps in.
"""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.cards import Cards
from games.engine.catalog import DEFAULT_GAME
from games.engine.ranking import Kind, rank
from games.ladder.progress import WON, entries_of
from games.models import HandPlayer
from games.models.hands import of_games

TITLES = {
    "ladder": _("My highest knockout"),
    "best_cards": _("My best cards"),
    "biggest_win": _("My biggest win"),
    "blind_win": _("Won without looking"),
    "high_card_win": _("Won with only a high card"),
}


class Keepsake(NamedTuple):
    kind: str
    hand: int
    at: datetime
    net: int
    cards: Cards | None

    @property
    def title(self) -> str:
        return str(TITLES[self.kind])


def keepsakes_of(player: Player) -> list[Keepsake]:
    hands = HandPlayer.objects.filter(of_games([DEFAULT_GAME]), player=player, hand__voided_at=None)
    wins = hands.filter(net__gt=0).order_by("-net", "hand")
    # In the variations, three plain cards don't say how good a hand was.
    picked = {
        "ladder": _winning_hand(player, hands),
        "best_cards": _best(hands.filter(variant="classic", seen=True, kind__gt=Kind.HIGH_CARD)),
        "biggest_win": wins.first(),
        "blind_win": wins.filter(variant="classic", seen=False).first(),
        "high_card_win": wins.filter(variant="classic", seen=True, kind=Kind.HIGH_CARD).first(),
    }
    kept: dict[int, Keepsake] = {}  # a hand is shown once, under the first of its titles
    for kind, row in picked.items():
        if row and row.hand_id not in kept:
            # Cards that a player never looked at stay face down, for them too.
            cards = row.held if row.seen and row.variant == "classic" else None
            kept[row.hand_id] = Keepsake(kind, row.hand_id, row.ended_at, row.net, cards)
    return list(kept.values())


def _winning_hand(player: Player, hands: QuerySet[HandPlayer]) -> HandPlayer | None:
    """The last hand that they won in it: the last rival may have gone out to a rising boot."""
    entry = entries_of(player).filter(WON).order_by("-night__rung", "pk").select_related("night").first()
    return hands.filter(book=entry.night.book_id, net__gt=0).order_by("-hand").first() if entry else None


def _best(hands: QuerySet[HandPlayer]) -> HandPlayer | None:
    kind = hands.order_by("-kind").values_list("kind", flat=True).first()
    if kind is None:
        return None
    return max(hands.filter(kind=kind).order_by("hand"), key=lambda row: rank(row.held))
