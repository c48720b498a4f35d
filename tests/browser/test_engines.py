"""One journey in Firefox and in WebKit. `SCREENSHOTS=folder` keeps what they showed."""

import os
from pathlib import Path

import pytest

from tests.harness.engines import ENTER, WIDTH, Firefox, WebKit

KEPT = os.environ.get("SCREENSHOTS")
# What sticks out sideways, and pictures that the engine could not show.
FLAWS = """async () => {
    await document.fonts.ready;
    const { scrollWidth } = document.documentElement;
    const broken = [...document.images].filter((it) => it.complete && !it.naturalWidth).map((it) => it.src);
    return { width: Math.max(innerWidth, scrollWidth), broken };
}"""
BACK = "() => !document.getElementById('banner').textContent"
CHECKED = "#deal-mark[data-level=full]"


@pytest.fixture(params=[False, pytest.param(True, marks=pytest.mark.long)], ids=["still", "moving"])
def motion(request):
    """It costs a machine with no GPU more than all the rest."""
    return request.param


@pytest.fixture(params=[Firefox, WebKit])
def phone(request, tmp_path, motion):
    with request.param(tmp_path, motion) as engine:
        yield engine
        assert engine.problems() == ""


def look(phone, name):
    if KEPT:
        Path(KEPT).mkdir(parents=True, exist_ok=True)
        phone.screenshot(Path(KEPT) / f"{name}-{type(phone).__name__}.png")
    assert phone.run(FLAWS) == {"width": WIDTH, "broken": []}


def own_cards(phone):
    return phone.run(
        """() => [...document.querySelectorAll(".own [data-card]")].map((it) => it.dataset.card)"""
    )


def join_by_link(phone, site, code):
    phone.go(f"{site.url}/t/{code}/")
    look(phone, "join")
    phone.press("[name=player_name]")
    phone.type(f"Asha{ENTER}")
    phone.press("[data-ready] #prompt .primary")
    phone.wait_for(".seat.own", "Asha")


def exchange_a_card(phone, ravi):
    """Returns what she then holds."""
    if ravi.wait_hand()["hand"]["to_act"] == 0:
        ravi.act("stand")
    phone.wait_for(".own .playing-card[role=button]")
    assert 0 < int(phone.wait_for(".own .seat-seconds")) <= 300
    dealt = own_cards(phone)
    look(phone, "choice")
    phone.press(".own .playing-card[role=button]")
    phone.wait("(card) => !document.querySelector(`.own [data-card='${card}']`)", dealt[0])
    held = own_cards(phone)
    assert len(held) == 3 and set(held) & set(dealt) == set(dealt[1:])
    return held


def outlive_a_crash(phone, site):
    site.web.kill()
    phone.wait_for("#banner", "Reconnecting")
    site.web.start()
    phone.wait(BACK)


def play_to_a_show(phone, ravi):
    while not (hand := ravi.state["hand"])["over"]:
        if ravi.on_turn:
            ravi.act("stand" if "stand" in ravi.actions else "bet")
        else:
            phone.press("#act-show")
            ravi.wait_state(lambda state: state["hand"]["turn"] > hand["turn"])


def play_a_round(phone, site, host):
    code = host.open_table({"boot": 20}, game="dealer", turn_seconds=300)
    watcher = host.connect(code)
    phone.go(f"{site.url}/t/{code}/")
    phone.press("[data-ready] #prompt .primary")
    watcher.wait_hand()
    phone.wait_for("#spoken", "Place your wagers")
    phone.press("[data-spot=ante]")
    phone.wait_for("[data-spot=ante] .chip", "20")
    watcher.wait_state(lambda state: state["hand"]["clock"])
    host.call("PATCH", f"tables/{code}/", paused=True)
    look(phone, "wagers")
    phone.press("#act-ready")
    phone.press("#act-play")
    over = watcher.wait_state(lambda state: state["hand"]["over"])
    assert over["hand"]["players"][0]["wagers"]["ante"] == 20
    phone.wait_for(".own-results li", "Ante")
    phone.wait_for("#deal-mark[data-level=partial]")  # with no pause there are no seeds
    look(phone, "round")


def test_a_guest_joins_chooses_outlives_a_crash_checks_the_deal_and_plays_the_house(phone, own_site):
    host = own_site.guest("Ravi")
    code = host.open_table({"boot": 10, "variant": "draw"}, turn_seconds=300, pause_seconds=3)
    host.call("PATCH", f"tables/{code}/", paused=True)
    host.sit(code)
    ravi = host.connect(code)
    join_by_link(phone, own_site, code)
    host.call("PATCH", f"tables/{code}/", paused=False)
    held = exchange_a_card(phone, ravi)
    host.call("PATCH", f"tables/{code}/", paused=True)

    outlive_a_crash(phone, own_site)
    assert own_cards(phone) == held
    ravi = host.connect(code)
    play_to_a_show(phone, ravi)
    assert ravi.state["hand"]["players"][1]["cards"] == held
    phone.wait_for(CHECKED)
    look(phone, "show")
    phone.press(CHECKED)
    phone.wait_for("#verdict", "Seeds that counted: 1.")

    play_a_round(phone, own_site, host)
    phone.go(own_site.url)
    look(phone, "home")
    # WebKit's own drop-down ignores its background, and so put pale words on a pale box.
    assert phone.run("() => getComputedStyle(document.querySelector('main select')).appearance") == "none"


@pytest.mark.long
def test_firefox_tries_few_sockets_in_an_outage_since_each_failure_delays_the_next(own_site, tmp_path):
    count = """() => {
        const [Socket, ask] = [WebSocket, fetch];
        Object.assign(window, { sockets: 0, asked: 0 });
        window.WebSocket = new Proxy(Socket, { construct: (_, [url]) => (sockets++, new Socket(url)) });
        window.fetch = (...request) => (asked++, ask(...request));
    }"""
    with Firefox(tmp_path) as phone:
        join_by_link(phone, own_site, own_site.guest("Ravi").open_table())
        phone.run(count)
        own_site.web.kill()
        phone.wait("() => asked >= 3")
        assert phone.run("() => sockets") <= 3
        own_site.web.start()
        phone.wait(BACK)
