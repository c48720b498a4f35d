"""The socket's contract, against a real `serve`."""

import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.clients import Socket, seat_players


def address(site, code):
    return f"{site.url.replace('http', 'ws')}/ws/tables/{code}/"


@pytest.fixture
def table(site):
    return seat_players(site, "Asha", "Ravi", "Meena")


def test_a_view_after_reconnecting_equals_that_of_one_who_never_left(site, table):
    for kind in ["see", "bet", "see", "bet", "see", "side_show", "refuse", "side_show", "accept"]:
        table.on_turn().act(kind)
        table.in_step()
        for player, socket in zip(table.players, table.sockets, strict=True):
            again = player.connect(table.code)
            assert again.state == socket.state
            again.close()
    shown = [len(socket.state["you"]["shown"]) for socket in table.sockets]
    assert shown == [1, 1, 0]
    watcher = site.guest("Gita").connect(table.code)
    assert (watcher.state["you"]["seat"], watcher.state["you"]["actions"]) == (None, [])
    cards = [card for socket in table.sockets for card in socket.state["you"]["cards"]]
    assert not [card for card in cards if f'"{card}"' in json.dumps(watcher.frames)]


def test_two_tabs_share_a_turn_and_an_id(table):
    first = table.on_turn()
    second = table.players[first.state["you"]["seat"]].connect(table.code)
    bet, pack = first.act_frame("bet"), second.act_frame("pack")
    assert first.ask(bet)["type"] == second.ask(bet)["type"] == "ok"
    assert second.ask(pack)["code"] == "stale"
    assert second.ask({**pack, "id": bet["id"]})["code"] == "id_reused"
    assert second.wait_state(lambda state: state["hand"]["turn"] == 1)["hand"]["pot"] == 40


def test_senseless_frames_get_errors_and_the_socket_stays_open(table):
    socket = table.on_turn()
    good, version = socket.act_frame("bet"), socket.state["version"]
    for nonsense in [
        "",
        "{",
        "[]",
        "null",
        "[" * 3000,
        '{"id": "\\ud800"}',
        b"\x00",
        '{"type": "act", "id": 5}',
    ]:
        since = len(socket.frames)
        socket.send(nonsense)
        error = socket.wait_frame(lambda frame: frame["type"] == "error", since)
        assert (error["id"], error["code"]) == (None, "bad_frame")
    changes = [
        {"type": "dance"}, {"player": 1}, {"winner": 0}, {"id": "x" * 65}, {"id": "\x00"},
        {"hand": True}, {"hand": 10**30},
        {"turn": None}, {"action": None},
        *({"action": {"type": "bet", "amount": amount}} for amount in (True, "10", 10.5, -10, 10**30, None)),
    ]  # fmt: skip
    for change in changes:
        assert socket.ask({**good, **change})["type"] == "error", change
    assert socket.state["version"] == version
    assert socket.ask(good)["type"] == "ok"


def test_a_frame_over_the_limit_closes_the_socket(table):
    socket = table.sockets[0]
    assert socket.ask({"type": "dance", "pad": "x" * 8000})["code"] == "bad_frame"
    socket.send("x" * 8193)
    assert socket.wait_closed() == 1009


def test_heartbeats_carry_the_version_and_the_log_carries_the_hand(table):
    socket = table.on_turn()
    version = socket.act("bet")["version"]
    socket.wait_frame(lambda frame: frame["type"] == "heartbeat" and frame["version"] == version)
    socket.send({"type": "log"})
    assert socket.wait_frame(lambda frame: frame["type"] == "log")["events"] == socket.state["hand"]["events"]


def test_chat_reaches_the_table_and_a_latecomer(site, table):
    assert table.sockets[0].ask({"type": "chat", "text": "<b>नमस्ते</b>"})["type"] == "ok"
    for socket in (table.sockets[1], site.guest("Gita").connect(table.code)):
        assert socket.wait_frame(lambda frame: frame["type"] == "chat")["lines"][0]["text"] == "<b>नमस्ते</b>"


def test_a_cookie_works_only_from_the_sites_own_origin(site, table):
    with httpx.Client(base_url=site.url, trust_env=False) as browser:
        browser.get("/join/")
        browser.post(
            "/join/", data={"player_name": "Hari", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        cookie = {"Cookie": f"teenpatti_session={browser.cookies['teenpatti_session']}"}
    url = address(site, table.code)
    socket = Socket(url, additional_headers=cookie, origin=site.url)
    assert socket.wait_state()["you"]["player"]
    socket.close()
    refused = [
        (cookie, origin) for origin in (None, "null", "http://127.0.0.1:1", site.url.replace("http", "https"))
    ]
    for headers, origin in [*refused, ({}, site.url), ({"Authorization": "Token wrong"}, None)]:
        with pytest.raises(InvalidStatus, match="403"):
            Socket(url, additional_headers=headers, origin=origin)


def test_a_shared_screen_shows_nothing_private_whoever_opens_it(site, table):
    player = table.players[table.on_turn().act("see")["you"]["seat"]]
    screen = Socket(address(site, table.code) + "?screen", additional_headers=player.headers)
    assert screen.wait_state()["you"]["cards"] is None
    assert screen.ask(screen.act_frame("pack"))["code"] == "screen"
    screen.close()


def test_an_unknown_table_says_so(site):
    socket = Socket(address(site, "nosuch"), additional_headers=site.guest("Asha").headers)
    assert socket.wait_closed() == 4404 and socket.frames[0]["code"] == "no_table"


def test_a_removed_player_is_disconnected_when_the_hand_ends(table):
    table.players[0].call("DELETE", f"tables/{table.code}/seats/2/")
    table.on_turn().act("pack")
    last = table.on_turn()
    last.send(last.act_frame("pack"))
    assert table.sockets[2].wait_closed() == 4403


def test_hints_are_for_seen_cards_among_bots(site, table):
    assert table.sockets[0].ask({"type": "hint"})["code"] == "no_hints"
    learner = site.guest("Gita")
    code = learner.open_table({"boot": 10, "look": "any_time"}, pause_seconds=0)
    learner.sit(code)
    learner.call("POST", f"tables/{code}/bots/", level="easy")
    learner.call("POST", f"tables/{code}/bots/", level="easy")
    socket = learner.connect(code)
    socket.wait_hand()
    assert socket.ask({"type": "hint"})["code"] == "no_cards"
    socket.act("see")
    socket.send({"type": "hint"})
    hint = socket.wait_frame(lambda frame: frame["type"] == "hint")
    assert 0 < hint["beats"] + hint["ties"] <= 1


def test_advice_comes_on_ones_turn_and_for_unseen_cards_only_to_a_client_that_asks(site, table):
    assert table.on_turn().ask({"type": "hint", "advice": True})["code"] == "no_hints"
    learner = site.guest("Gauri")
    code = learner.open_table(untimed=True, pause_seconds=0)
    learner.sit(code)
    learner.call("POST", f"tables/{code}/bots/", level="hard")
    socket = learner.connect(code)
    hand = socket.wait_state(lambda view: view["you"]["actions"])["hand"]

    def hint(**more):
        since = len(socket.frames)
        socket.send({"type": "hint", **more})
        return socket.wait_frame(lambda frame: frame["type"] in ("hint", "error"), since)

    assert hint()["code"] == "no_cards"
    blind = hint(advice=True)
    assert blind.keys() == {"type", "hand", "turn", "advice"} and blind["turn"] == hand["turn"]
    socket.act("see")
    seen = hint()
    assert seen["advice"].keys() == {"type", "amount", "reason"} and 0 <= seen["beats"] <= 1
    socket.act(seen["advice"]["type"], seen["advice"]["amount"])
