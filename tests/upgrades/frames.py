"""A client that knows only the first release's socket, and the fields that it gets to read."""

import re

from tests.harness.clients import seat_players

CARD = re.compile(r"[2-9TJQKA][SHDC]")


def fields_in(value, place):
    """`state.hand.pot: int`, for all that it holds."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from fields_in(each, f"{place}.{CARD.sub('CARD', key)}")
    elif isinstance(value, list):
        for each in value:
            yield from fields_in(each, f"{place}[]")
    elif value is not None:
        yield f"{place}: {type(value).__name__}"


def fields_read(site):
    """Plays one hand that draws every common frame, and returns their fields."""
    table = seat_players(site, "Dadi", "Nana", turn_seconds=300, pause_seconds=1)
    first = table.on_turn()
    (second,) = (each for each in table.sockets if each is not first)
    moves = [(first, "bet"), (second, "see"), (second, "bet"), (first, "see"), (first, "show")]
    table.players[0].call("PATCH", f"tables/{table.code}/", paused=True)
    first.wait_state(lambda state: state["table"]["paused"])
    for socket, kind in moves:
        table.in_step()
        socket.act(kind)
    assert first.ask({"type": "chat", "text": "Well played"})["type"] == "ok"
    assert first.ask({"type": "nonsense"})["code"] == "bad_frame"
    for asked in ("ping", "log", "proof"):
        first.send({"type": asked})
    for answer in ("heartbeat", "log", "proof"):
        first.wait_frame(lambda frame, answer=answer: frame["type"] == answer)
    first.wait_frame(lambda frame: frame["type"] == "chat" and frame["lines"])
    frames = [frame for socket in table.sockets for frame in socket.frames]
    # Whether these come depends on the cards, or on the moment.
    by_chance = re.compile(r"^state\.next|\.tie:")
    found = {field for frame in frames for field in fields_in(frame, frame["type"])}
    return sorted(field for field in found if not by_chance.search(field))
