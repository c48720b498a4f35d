"""The table fits every screen and any number of seats, and is for everyone."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import TablePage, against_script, home_network, phone
from tests.harness.clients import seat
from tests.history.doors import Person

SCREENS = [(320, 568), (360, 740), (568, 320), (740, 360), (768, 1024), (1280, 800)]
# The drawing follows a new size one frame later.
BOXES = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(".seat, .pot, .act, .bar .button")]
        .filter(each => each.offsetParent)
        .map(each => ({ name: each.id || each.className, ...each.getBoundingClientRect().toJSON() }));
}"""
# What lies over a stack or spills out of its box, among the things that are drawn at this moment.
COVERED = """() => {
    const all = selector => [...document.querySelectorAll(selector)].filter(each => each.offsetParent);
    const touch = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const covers = all(".seat:not(.own) [data-card], .result, #toast:not(:empty), #coach p");
    const hidden = all(".seat-stack").flatMap(stack =>
        covers.filter(each => touch(each.getBoundingClientRect(), stack.getBoundingClientRect())));
    const spilt = all("#coach, .act").filter(each => each.scrollHeight > each.clientHeight + 2);
    return [...hidden, ...spilt].map(each => each.id || each.className);
}"""
SHEETS = ["menu", "host", "rules", "ranking", "deal", "chat", "log", "invite"]


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def test_nothing_overlaps_or_leaves_the_screen_from_2_to_17_seats(site, new_page):
    table = phone(new_page, site, is_mobile=False)
    host, _ = against_script(site, table, seats=17)
    faults = []
    for count in (2, 6, 9, 17):
        for _ in range(count - len(table.view["seats"])):
            host.call("POST", f"tables/{table.code}/bots/")
        table.wait_view(lambda view, count=count: len(view["seats"]) == count)
        for width, height in SCREENS:
            table.page.set_viewport_size({"width": width, "height": height})
            boxes, where = table.page.evaluate(BOXES), f"{count} seats at {width}×{height}"
            assert sum(box["name"].startswith("seat") for box in boxes) >= count
            for box in boxes:
                if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -1:
                    faults.append(f"{where}: {box['name']} is off the screen")
            for a, b in itertools.combinations(boxes, 2):
                if overlap(a, b):
                    faults.append(f"{where}: {a['name']} is on {b['name']}")
    assert faults == []
    # Firefox draws no background for a root of no height.
    assert table.page.locator("html").bounding_box()["height"] == SCREENS[-1][1]


def test_every_stack_stays_in_view_at_a_showdown_of_17_and_under_large_text(site, new_page):
    players = [Person(site, "Asha"), *(site.guest("Guest") for _ in range(16))]
    seated = seat(players, rules={"boot": 10, "pot_limit": 180}, turn_seconds=300, pause_seconds=1)
    players[0].call("PATCH", f"tables/{seated.code}/", paused=True)
    table = phone(new_page, site)
    page = table.page
    cookies = players[0].browser.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": home_network(site)} for n, v in cookies])
    page.goto(f"/t/{seated.code}/")
    table.ready()

    def covered(size):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        page.evaluate(BOXES)
        return page.evaluate(COVERED)

    table.button("show").dispatch_event("click")
    table.expect_text("#toast", "turn")
    assert covered("100%") + covered("200%") == []
    hand = seated.on_turn().act("bet")["hand"]["id"]
    expect(page.locator(".seat [data-card]")).to_have_count(51)
    assert covered("100%") + covered("200%") == []

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"/hands/{hand}/")
    play, tabs = (page.locator(each).bounding_box() for each in ("#replay-play", ".top .tabs"))
    assert play["y"] + play["height"] < tabs["y"]


@pytest.mark.parametrize(
    ("locale", "scheme", "small"),
    [
        ("en-IN", "light", True),
        ("hi-IN", "dark", False),
        pytest.param("en-IN", "dark", True, marks=pytest.mark.long),
        pytest.param("hi-IN", "light", True, marks=pytest.mark.long),
    ],
)
def test_the_table_and_its_sheets_pass_axe(site, new_page, locale, scheme, small):
    options = {"locale": locale, "color_scheme": scheme, "reduced_motion": "reduce"}
    table = phone(new_page, site, **options) if small else TablePage(new_page(base_url=site.url, **options))
    page = table.page
    host, ravi = against_script(site, table)
    host.call("PATCH", f"tables/{table.code}/", paused=True, host=table.id)
    ravi.ask({"type": "chat", "text": "Hello"})
    faults = faults_of(page)
    table.press(table.button("other"))
    faults += faults_of(page)
    page.keyboard.press("Escape")
    table.act("show")
    faults += faults_of(page)
    for sheet in SHEETS:
        page.locator(f"[data-opens={sheet}]").first.dispatch_event("click")
        expect(page.locator(f"#sheet-{sheet}")).to_be_visible()
        faults += faults_of(page)
    page.keyboard.press("Escape")
    table.press(table.seat(0).get_by_role("button"))
    faults += faults_of(page)
    page.goto(f"/t/{table.code}/screen/")
    assert faults + faults_of(table.ready().page) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_chips_and_cards_move_unless_the_player_asks_for_less_motion(site, new_page, motion):
    table = phone(new_page, site, reduced_motion=motion)
    table.page.add_init_script("""{
        const animate = Element.prototype.animate;
        window.moved = new Set();
        Element.prototype.animate = function (...how) {
            moved.add(this.classList[0]);
            return animate.apply(this, how);
        };
    }""")
    host, _ = against_script(site, table)
    host.call("PATCH", f"tables/{table.code}/", paused=True)
    table.act("show")
    moving = [] if motion == "reduce" else ["flying-chip", "flying-petal", "playing-card", "playing-cards"]
    assert table.page.evaluate("[...moved].sort()") == moving
    expect(table.page.locator(".flying-chip, .flying-petal")).to_have_count(0)
