"""Plays the lessons through the engine, and gives each step with the view that a socket would send for it.

No table, player or chip is stored, and the real deal knows nothing of these cards.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from django.utils.translation import gettext as _

from games.engine.catalog import DEFAULT_GAME, GAMES
from games.engine.game import Action, Json
from games.engine.teen_patti.dealing import deal
from games.engine.teen_patti.hand import Hand
from games.engine.teen_patti.rules import Rules
from games.learn.lessons import BOOT, BOTS, LESSONS, RIGHT, STACK, WELCOME, YOU, Move, Pause
from games.models.state import Logged
from games.tables.state.hand_view import events_json, public_hand

GAME, RULES = GAMES[DEFAULT_GAME], Rules(BOOT)
SEATS = range(1 + len(BOTS))  # a player's seat is also their id


@cache
def steps_in(language: str) -> list[Json]:
    """Of the active language, which the caller names so that each is played only once."""
    return list(_steps())


def _steps() -> Iterator[Json]:
    stacks = [STACK] * len(SEATS)
    for pause in WELCOME:
        yield {"title": _("Welcome"), "lesson": 0, "view": _view(0, None, stacks, []), **_asks(pause)}
    for number, lesson in enumerate(LESSONS, start=1):
        dealer = (RIGHT + number - 1) % len(SEATS)
        hand, log = deal(RULES, stacks, [cards.split() for cards in lesson.cards], dealer), list[Logged]()
        for step in lesson.steps:
            view = _view(number, hand, hand.stacks, log)
            yield {"title": _(lesson.title), "lesson": number, "view": view, **_asks(step)}
            if isinstance(step, Move):
                hand, events = GAME.apply(hand, Action(step.player, step.type, step.amount))
                log += map(Logged, events)
        stacks = hand.stacks


def _asks(step: Move | Pause) -> Json:
    """A step with neither an `action` nor a `button` is a bot's, and passes by itself."""
    if isinstance(step, Pause):
        return {"says": _(step.says) % BOTS, "button": _(step.button), "opens": step.opens}
    if step.player != YOU:
        return {"says": _("Now the others play.")}
    return {"says": _(step.says) % BOTS, "action": {"type": step.type, "amount": step.amount}}


def _view(number: int, hand: Hand | None, stacks: Sequence[int], log: Sequence[Logged]) -> Json:
    names = dict(zip(SEATS, (_("Learner"), *BOTS.values()), strict=True))
    shown = hand and {
        **public_hand(hand, SEATS, SEATS, names),
        "id": number,
        "events": events_json(hand, log, len(log), SEATS),
        "clock": None,
    }
    return {
        "type": "state",
        "table": {
            "game": GAME.key,
            "seats": len(SEATS),
            "rules": RULES.to_json(),
            "variants": [],
            "untimed": True,
        },
        "seats": [
            {
                "seat": seat,
                "player": seat,
                "name": name,
                "bot": None if seat == YOU else "easy",
                "stack": stack,
            }
            for (seat, name), stack in zip(names.items(), stacks, strict=True)
        ],
        "hand": shown,
        "next": None,
        "you": {
            "player": YOU,
            "seat": YOU,
            **GAME.private_view(hand, SEATS, YOU, not (hand and hand.over), _),
        },
    }
