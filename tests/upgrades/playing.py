"""Scripted players at a table of any game."""

from tests.harness import wait_until

WAGERS = {
    "dealer": {"ante": 40, "pair_plus": 20},
    "twenty_twenty": {"a": 40, "tie": 20},
    "andar_bahar": {"andar": 40, "cards_6_10": 20},
}
# In this order a hand ends soonest.
WISHES = ("ready", "play", "stand", "turn_down", "set_aside", "show", "bet", "all_in")


def move(socket):
    """Makes the move that ends the hand soonest, if the player has one."""
    offers = socket.actions
    hand, own = socket.state["hand"], socket.state["you"]["player"]
    if any(each["player"] == own and each.get("ready") for each in hand["players"]):
        offers.pop("ready", None)
    if kind := next((wish for wish in WISHES if wish in offers), None):
        frame, version = socket.act_frame(kind), socket.state["version"]
        frame["action"] |= {
            key: offers[kind][f"{key}s"][0] for key in ("position", "place") if f"{key}s" in offers[kind]
        }
        answer = socket.ask(frame)
        assert answer["type"] == "ok", answer
        socket.wait_state(lambda state: state["version"] > version)


def play_out(table):
    """Any game's running hand, to its end."""
    number = table.sockets[0].state["hand"]["id"]

    def is_over():
        for socket in table.sockets:
            table.in_step()
            if socket.state["hand"]["over"] or socket.state["hand"]["id"] != number:
                return True
            move(socket)

    wait_until(is_over, 60)
    return number


def deal_again(table):
    number = play_out(table)
    for socket in table.sockets:
        socket.wait_hand(after=number)


def wager(table, game):
    for socket in table.sockets:
        for spot, amount in WAGERS[game].items():
            frame, version = socket.act_frame("wager", amount), socket.state["version"]
            frame["action"]["spot"] = spot
            assert socket.ask(frame)["type"] == "ok"
            socket.wait_state(lambda state, version=version: state["version"] > version)
