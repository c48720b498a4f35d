"""The games against the house, played in a browser."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone
from tests.browser.test_table_look import SCREENS, overlap
from tests.browser.wire import Wire
from tests.house.test_served import wager

SMALL = {"viewport": {"width": 320, "height": 568}}
# The rail scrolls, so of the seats only one's own must be in view.
BOXES = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(".spot, .hand, .call, .last-results, .seat.own, .act, .tray .chip")]
        .filter(each => each.offsetParent)
        .map(it => ({ name: it.dataset.spot || it.className, ...it.getBoundingClientRect().toJSON() }));
}"""


def open_for(site, table, game, rules=None, **settings):
    """Seats the page as Asha, with 2,000 chips. Returns the host, who doesn't sit."""
    host = site.guest("Ravi")
    code = host.open_table({"boot": 20, **(rules or {})}, game=game, **{"turn_seconds": 300, **settings})
    table.join(code, "Asha").sit().wait_offer("wager")
    return host


def tap(table, *spots):
    for spot in spots:
        table.press(f"[data-spot={spot}]")


def own_wagers(table, wagers):
    """Waits until the server has just these."""
    table.wait_view(
        lambda v: [it["wagers"] for it in v["hand"]["players"] if it["player"] == table.id] == [wagers]
    )


def test_one_tap_from_home_plays_the_dealer_with_a_hint_and_the_round_replays(site, new_page):
    table = phone(new_page, site, **SMALL)
    page = table.page
    page.goto("/new/")
    table.press(page.get_by_role("link", name="Andar Bahar"))
    expect(page.locator("h1")).to_have_text("Andar Bahar")
    page.goto("/")
    table.press(page.get_by_role("button", name="Teen Patti against the dealer"))
    page.locator("[name=player_name]").fill("Asha")
    page.keyboard.press("Enter")
    table.ready().wait_offer("wager")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name).join()")
    assert set(re.findall(r"/table/games/(\w+)/", fetched)) == {"house", "dealer"}

    table.press("[data-pays=ante]")
    table.expect_text("#pays", "3.355% of the ante, exactly 3415021/101792600")
    page.keyboard.press("Escape")
    tap(table, "pair_plus")
    table.expect_text("#toast", "only together with an ante")
    expect(page.locator("[data-spot=pair_plus] .chip")).to_be_hidden()
    tap(table, "ante", "ante", "pair_plus")
    table.press("#act-clear")
    table.press("#act-undo")
    table.press("#act-ready")
    number = table.wait_offer("play")["hand"]["id"]
    own_wagers(table, {"ante": 40, "pair_plus": 20})
    page.keyboard.press("h")
    table.expect_text("#toast", "The best choice is to")
    expect(table.button("play")).to_have_attribute("aria-disabled", "false")
    table.press("#act-play")
    over = table.wait_view(lambda view: view["hand"]["over"])
    for result in over["you"]["results"]:
        table.expect_text("#rounds-own", result["text"])
        table.expect_said(result["text"])
    expect(page.locator("#deal-mark")).to_have_attribute("data-level", re.compile("full|partial"))
    table.menu("Leave the table")
    page.wait_for_url("/")

    page.goto(f"/hands/{number}/")
    table.press(page.locator("#replay-steps button").nth(-3))
    expect(page.locator("[data-hand=dealer] [data-card]")).to_have_count(2)
    assert table.stack(0) == over["seats"][0]["stack"] - over["hand"]["players"][0]["won"]
    table.press(page.locator("#replay-steps button").last)
    table.expect_text("#replay-now", over["you"]["headline"])
    assert table.stack(0) == over["seats"][0]["stack"]


def test_wagers_change_whole_or_not_at_all_and_a_late_one_says_so(site, new_page):
    table = phone(new_page, site)
    page, wire = table.page, Wire(table.page)
    host = open_for(site, table, "twenty_twenty", {"max_wager": 200}, pause_seconds=1)
    page.keyboard.press("3")
    tap(table, "a", "tie", "tie")
    table.press("#act-twice")
    table.expect_text("#toast", "The limit is 200")
    expect(page.locator("[data-spot=a] .chip")).to_have_text("100")
    own_wagers(table, {"a": 100, "tie": 200})

    wire.lose("up")
    tap(table, "b")
    expect(page.locator(".spot.pending")).to_have_count(1)
    wire.drop()
    own_wagers(table, {"a": 100, "b": 100, "tie": 200})
    page.reload()
    expect(table.ready().page.locator("[data-spot=b] .chip")).to_have_text("100")

    host.sit(table.code)
    ravi = host.connect(table.code)
    assert wager(ravi, "b", 60)["type"] == "ok"
    table.expect_text("[data-spot=b]", "Ravi 60")
    table.press("#act-ready")
    first = table.wait_view(lambda view: view["hand"]["players"][0]["ready"])["hand"]["id"]
    ravi.wait_state(lambda state: state["hand"]["players"][0]["ready"])
    wire.hold()
    ravi.act("ready")
    tap(table, "a")
    wire.release()
    table.expect_text("#toast", "Too late")
    expect(page.locator("#rounds-own li")).to_have_count(3)

    table.wait_hand(after=first)
    expect(page.locator(".marks .mark")).to_have_count(1)
    page.keyboard.press("r")
    own_wagers(table, {"a": 100, "b": 100, "tie": 200})
    table.menu("Leave the table")
    table.expect_text("#confirm-text", "yours come back")


def test_nothing_tells_the_result_before_the_last_card_not_even_a_reload(site, new_page):
    table = phone(new_page, site, reduced_motion="no-preference")
    page, wire = table.page, Wire(table.page)
    lasts = {"ms": 600_000}

    def slow_last_card(frame):
        if frame["type"] == "state" and (hand := frame["hand"]) and hand["over"]:
            hand["result"]["turned_at"] = [0] * (len(hand["house"]) - 1) + [lasts["ms"]]
            hand["reveal"]["ends"] = hand["reveal"]["started"] + lasts["ms"]
        return frame

    wire.rewrite = slow_last_card
    host = open_for(site, table, "andar_bahar", pause_seconds=1)
    tap(table, "andar", "bahar")
    own_wagers(table, {"andar": 20, "bahar": 20})
    host.call("PATCH", f"tables/{table.code}/", paused=True)
    table.press("#act-ready")
    over = table.wait_view(lambda view: view["hand"]["over"])
    for reloaded in (False, True):
        if reloaded:
            page.reload()
        expect(table.ready().page.locator(".call")).to_have_text("No more wagers", use_inner_text=True)
        expect(page.locator(".hand [data-card]")).to_have_count(len(over["hand"]["house"]) - 1)
        assert table.stack(0) == 1960
        assert "gets the match" not in page.locator("body").text_content().split('{"code"')[0]
        expect(page.locator(".mark, [data-standing=won], .hand.won, #last-hand:visible")).to_have_count(0)

    lasts["ms"] = 1
    host.sit(table.code)
    table.expect_said(over["you"]["headline"])
    expect(page.locator(".own-results li")).to_have_count(2)
    assert table.stack(0) == over["seats"][0]["stack"] > 1960


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("andar_bahar", 17),
        pytest.param("twenty_twenty", 17, marks=pytest.mark.long),
        pytest.param("dealer", 7, marks=pytest.mark.long),
    ],
)
def test_a_full_table_fits_every_screen_and_passes_axe(site, new_page, game, seats):
    table = phone(new_page, site, is_mobile=False, **SMALL)
    page = table.page
    open_for(site, table, game)
    for _ in range(seats - 1):
        site.guest("Guest").sit(table.code)
    tap(table, table.view["you"]["actions"][0]["spot"])
    expect(page.locator(".seat:not(.vacant)")).to_have_count(seats)
    faults = []
    for width, height in reversed(SCREENS):
        page.set_viewport_size({"width": width, "height": height})
        boxes, where = page.evaluate(BOXES), f"at {width}×{height}"
        for box in boxes:
            if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -1:
                faults.append(f"{where}: {box['name']} is off the screen")
        pairs = itertools.combinations(boxes, 2)
        faults += [f"{where}: {a['name']} is on {b['name']}" for a, b in pairs if overlap(a, b)]
    faults += faults_of(page)
    table.press(page.locator(".spot-info").last)
    faults += faults_of(page)
    page.goto(f"/t/{table.code}/screen/")
    assert faults + faults_of(table.ready().page) == []
