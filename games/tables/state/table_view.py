"""A table as one viewer may see it: the `state` frame, in a public and a private part."""

from collections.abc import Callable

from games.engine.catalog import GAMES
from games.engine.game import Json
from games.engine.proof import proof_of
from games.models import Visitor
from games.models.clock import as_milliseconds
from games.models.state import Play, bank_for
from games.tables.state.hand_view import events_json, public_hand
from games.tables.state.snapshot import Snapshot

_EARLIER_EVENTS = 3  # before those of the last action, for a socket that skipped a view
# Clients of 0.1.0 know three values of `bot`, and ignore a field that they don't know.
_LATER_LEVELS: dict[str | None, Json] = {"expert": {"bot": "hard", "level": "expert"}}


def view_for(snapshot: Snapshot, player: int | None, translate: Callable[[str], str]) -> Json:
    shut_out = snapshot.shuts_out(player)
    return {**public_part(snapshot, shut_out), "you": private_part(snapshot, player, shut_out, translate)}


def public_part(snapshot: Snapshot, shut_out: bool) -> Json:
    play, names = None if shut_out else snapshot.play, snapshot.names
    if play and snapshot.terms.closed and not play.hand.over:
        play = None  # a window in which nobody will ever wager
    in_hand = play.stacks if play and not play.hand.over else {}
    return {
        "type": "state",
        "version": snapshot.version,
        "table": snapshot.terms,
        "seats": [
            {
                "seat": sitter.seat,
                "player": sitter.player,
                "name": names[sitter.player],
                **_LATER_LEVELS.get(sitter.bot, {"bot": sitter.bot}),
                "stack": in_hand.get(sitter.player, sitter.stack),
                "set_aside": sitter.set_aside,
                "sitting_out": sitter.sitting_out,
                "leaving": sitter.leaving or sitter.removed,
                "moving": sitter.moving,
                "avatar": sitter.avatar,
                "agreed": sitter.agreed,
                "took_over_from": sitter.took_over_from and names[sitter.took_over_from],
            }
            for sitter in snapshot.sitters
        ],
        "waiting": [
            {"player": each.player, "name": names[each.player]}
            for each in snapshot.bystanders
            if each.role == Visitor.Role.WAITING
        ],
        "claims": [
            {
                "player": each.player,
                "name": names[each.player],
                "seat": each.seat,
                "granted": each.role == Visitor.Role.GRANTED,
            }
            for each in snapshot.bystanders
            if each.role in (Visitor.Role.CLAIMING, Visitor.Role.GRANTED)
        ],
        **({"called": snapshot.called} if snapshot.called else {}),
        "hand": play and _hand(snapshot, play),
        "next": None if shut_out else _next(snapshot),
    }


def _hand(snapshot: Snapshot, play: Play) -> Json:
    view = public_hand(play.hand, play.seats, play.players, snapshot.names)
    view["id"] = play.id
    view["commitment"] = play.shuffle.commitment
    view["events"] = events_json(
        play.hand, play.log[-_EARLIER_EVENTS - play.last_events :], play.logged, play.seats
    )
    if GAMES[play.game].has_bank:
        view["earlier"], view["reveal"] = play.earlier, None
        if play.hand.over:
            times = play.turn_started, play.reveal_ends(snapshot.terms.pause_seconds)
            view["reveal"] = dict(zip(("started", "ends"), map(as_milliseconds, times), strict=True))
    view["clock"] = None
    if play.hand.waits_for:
        ends = play.turn_started + snapshot.terms.turn_seconds
        view["clock"] = {
            "started": as_milliseconds(play.turn_started),
            "ends": as_milliseconds(ends),
            "bank_ends": as_milliseconds(ends + bank_for(play.hand, play.banks)),
        }
    return view


def _next(snapshot: Snapshot) -> Json | None:
    coming = snapshot.coming
    deal_at = coming.deal_at(snapshot.terms.pause_seconds)
    if deal_at is None:
        return None
    shuffle, terms = coming.shuffle, None if coming.choosing else coming.terms
    return {
        "deal_at": as_milliseconds(deal_at),
        "chooser": coming.dealer if coming.choosing else None,
        "variant": (terms.rules.to_json() if terms else snapshot.terms.rules).get("variant"),
        "terms": (shuffle and shuffle.terms) or None,
        "commitment": shuffle and shuffle.commitment,
        "seeds": [{"seat": seed.seat, "hash": seed.hash} for seed in shuffle.seeds] if shuffle else [],
    }


def private_part(
    snapshot: Snapshot, player: int | None, shut_out: bool, translate: Callable[[str], str]
) -> Json:
    sitter, play = snapshot.sitter(player), snapshot.play
    seats: tuple[int, ...] = ()
    hand, position = None, None
    if play and not shut_out:
        hand, seats, position = play.hand, play.seats, play.position_of(player)
    may_act = sitter is not None and not sitter.leaving
    invited = snapshot.voice_link and (sitter or (player and player == snapshot.terms.host))
    return {
        **({"voice_link": snapshot.voice_link} if invited else {}),
        "player": player,
        "seat": sitter and sitter.seat,
        "shut_out": shut_out,
        "moved_to": None if sitter else snapshot.where_moved(player),
        "refused_claim": None if sitter else snapshot.refused_claim(player),
        **GAMES[snapshot.terms.game].private_view(hand, seats, position, may_act, translate),
    }


def proof_for(play: Play, player: int | None) -> Json:
    """The deal's proof, with the salts of the cards that this player may see."""
    return proof_of(play.shuffle, GAMES[play.game].known_cards(play.hand, play.position_of(player)).cards)
