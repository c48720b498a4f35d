"""What history/replayer.html needs to step through a record. It can show only the record's own cards."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from django.utils.translation import gettext

from games.bots.review import costliest
from games.engine.game import Game, Json, Replay
from games.engine.house.game import HouseGame
from games.engine.records import game_in, referee
from games.engine.teen_patti.rules import Rules
from games.history.records import Record
from games.http.game_names import game_json, variant_name
from games.http.house_rules import variant_json
from games.http.pictures import picture
from games.models.state import Logged
from games.tables.state.hand_view import events_json, public_hand


def replayer(
    record: Record, *, timed: bool = False, cards_up: bool = False, coached: bool = False
) -> dict[str, Any]:
    """`timed` adds the seconds that each action took. `cards_up` starts with the record's cards face up.

    `coached` marks the viewer's costliest decisions, if only bots were their company.
    """
    game, replay, players = game_in(record), referee(record), record["players"]
    seats, ids = [each["seat"] for each in players], [each["id"] for each in players]
    names = dict(zip(ids, replay.names, strict=True))
    hands = [replay.start, *(move.hand for move in replay.moves)]
    views = [msgspec.to_builtins(public_hand(hand, seats, ids, names)) for hand in hands]
    took = _seconds(game, record) if timed and "actions" in record else [None] * len(replay.moves)
    steps = [
        {**_changes(before, after), "events": events, "seconds": seconds}
        for before, after, events, seconds in zip(
            views, views[1:], _events(replay, seats), took, strict=False
        )
    ]
    variant = replay.start.rules.variant
    known = [
        {"seat": seats[position], "name": replay.names[position], **shown}
        for position, shown in game.hands_shown(replay, record["you"])
    ]
    script = {
        "start": {**views[0], "id": record["id"]},
        "steps": steps,
        "you": None if record["you"] is None else seats[record["you"]],
        "bots": [each["seat"] for each in players if each["bot"]],
        "known": known,
        "game": game_json(game.key),
        "variants": {variant: {"name": variant_name(variant), "plain": variant == "classic"}},
    }
    found = {"script": script, "known": known, "cards_up": cards_up, "told": list(game.tell(replay))}
    if isinstance(game, HouseGame):
        found["round"] = script["round"] = game.in_words(replay, gettext)
    elif isinstance(rules := replay.start.rules, Rules):
        script["variants"] = {variant: variant_json(rules.variation)}
        found["picture"] = None if variant == "classic" else picture(rules.variation)
        found["coached"] = coached and sum(not each["bot"] for each in players) == 1
        if found["coached"]:
            script["review"] = [each.to_json(gettext) for each in costliest(replay, record["you"])]
    return found


def _changes(before: Json, after: Json) -> Json:
    """Whole views would make the page of a long hand at a full table megabytes long."""
    # A key that is no longer there becomes null.
    keys = (key for key in before | after if key != "players")
    return {
        "hand": {key: after.get(key) for key in keys if after.get(key) != before.get(key)},
        "players": [new for old, new in zip(before["players"], after["players"], strict=True) if new != old],
    }


def _events(replay: Replay[Any], seats: Sequence[int]) -> Iterator[list[Json]]:
    total = 0
    for move in replay.moves:
        total += len(move.events)
        log = [Logged(move.events[0], move.cause or ""), *map(Logged, move.events[1:])]
        yield events_json(move.hand, log, total, seats)


def _seconds(game: Game[Any], record: Record) -> list[float | None]:
    """From the start of the turn, which not every action ends."""
    began, took = datetime.fromisoformat(record["started_at"]), list[float | None]()
    for action in record["actions"]:
        at = datetime.fromisoformat(action["at"])
        took.append(round((at - began).total_seconds(), 1))
        if game.ends_turn(action["type"]):
            began = at
    return took
