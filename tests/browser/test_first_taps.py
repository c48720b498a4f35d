"""From the home page to a first card, and to a shared invitation, with every tap counted."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import TablePage, home_network, phone
from tests.harness.browser import DESKTOP

LONG = pytest.mark.long


class Newcomer:
    """Has a finger and a keyboard. The name is typed wherever the focus is, so reaching its box is no tap."""

    def __init__(self, new_page, site, device):
        desktop = {**DESKTOP, "reduced_motion": "reduce", "base_url": home_network(site)}
        self.table = phone(new_page, site) if device == "phone" else TablePage(new_page(**desktop))
        self.page, self.taps = self.table.page, 0
        self.page.goto("/")

    def tap(self, role, name):
        self.taps += 1
        self.table.press(self.page.get_by_role(role, name=re.compile(rf"^\s*{name}")))

    def type_name(self, name):
        expect(self.page.get_by_label("Your name")).to_be_focused()
        self.page.keyboard.insert_text(name)


@pytest.mark.parametrize(
    ("device", "tile", "variant"),
    [
        ("phone", "Kiss, miss, bliss", "kiss_miss_bliss"),
        pytest.param("desktop", "Play now", "classic", marks=LONG),
        pytest.param("desktop", "Muflis", "muflis", marks=LONG),
        pytest.param("phone", "Diwali mix", "classic", marks=LONG),
    ],
)
def test_two_taps_and_a_name_bring_a_first_card(site, new_page, device, tile, variant):
    newcomer = Newcomer(new_page, site, device)
    newcomer.tap("button", tile)
    newcomer.type_name("Tanvi")
    newcomer.tap("button", "Continue")
    view = newcomer.table.ready().wait_hand()
    expect(newcomer.table.seat(view["you"]["seat"]).locator(".playing-card").first).to_be_visible()
    assert (newcomer.taps, view["hand"]["rules"]["variant"]) == (2, variant)
    expect(newcomer.page.locator(".seat.bot")).to_contain_text(["Bot"] * 3)

    # Back leads home, where the table waits above the wall, and its tile leads to the same seat.
    newcomer.page.go_back()
    expect(newcomer.page.locator("#mine + .tables a")).to_be_in_viewport()
    assert faults_of(newcomer.page) == []
    newcomer.tap("button", tile)
    newcomer.page.wait_for_url(f"**/t/{view['table']['code']}/")


@LONG
@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_a_knockout_too_deals_after_two_taps_and_a_name(site, new_page, device):
    newcomer = Newcomer(new_page, site, device)
    newcomer.tap("button", "Knockout")
    newcomer.type_name("Tanvi")
    newcomer.tap("button", "Continue")
    view = newcomer.table.ready().wait_hand()
    expect(newcomer.table.seat(view["you"]["seat"]).locator(".playing-card").first).to_be_visible()
    assert (newcomer.taps, view["table"]["night"]["kind"]) == (2, "knockout")


@LONG
@pytest.mark.parametrize("device", ["phone", "desktop"])
@pytest.mark.parametrize("tile", ["Andar Bahar", "20-20 Teen Patti", "Teen Patti against the dealer"])
def test_against_the_house_the_second_tap_is_the_wager(own_site, new_page, device, tile):
    newcomer = Newcomer(new_page, own_site, device)
    newcomer.tap("button", tile)
    newcomer.type_name("Tanvi")
    newcomer.page.keyboard.press("Enter")
    newcomer.table.ready().wait_offer("wager")
    newcomer.table.press(
        newcomer.page.locator("[data-spot=ante]" if "dealer" in tile else "[data-spot]").first
    )
    expect(newcomer.page.locator("#stage .playing-card[data-suit]").first).to_be_visible(timeout=40_000)


@pytest.mark.parametrize(
    ("device", "way", "button"),
    [
        ("phone", "New table", "Open the table"),
        ("desktop", "Game night", "Plan the night"),
        pytest.param("desktop", "New table", "Open the table", marks=LONG),
        pytest.param("phone", "Game night", "Plan the night", marks=LONG),
    ],
)
def test_three_taps_share_an_invitation(site, new_page, device, way, button):
    newcomer = Newcomer(new_page, site, device)
    page = newcomer.page
    page.context.route("https://wa.me/**", lambda route: route.fulfill(body="WhatsApp"))
    newcomer.tap("link", way)
    newcomer.type_name("Tanvi")
    send = page.get_by_role("button", name=button).bounding_box()
    floor = page.locator(".tabs").bounding_box()["y"] if device == "phone" else page.viewport_size["height"]
    assert page.evaluate("scrollY") == 0 and send["y"] + send["height"] <= floor
    newcomer.tap("button", button)
    if way == "New table":
        assert newcomer.table.ready().view["you"]["seat"] is not None
    else:
        newcomer.table.expect_text("#entry", "You are in")
    with page.context.expect_page() as opened:
        newcomer.tap("link", "Send on WhatsApp")
    opened.value.wait_for_url("https://wa.me/**")
    assert newcomer.taps == 3 and unquote(opened.value.url).endswith(re.search(r"/[tn]/\w+/", page.url)[0])


def test_a_host_tries_the_ready_made_tables_keeps_their_own_and_meets_a_namesake(site, new_page):
    site.guest("Rohan"), site.guest("Rohan")
    table = phone(new_page, site)
    page = table.page
    page.goto("/new/")
    page.get_by_label("Your name").fill("Rohan")
    page.locator("[name=ready_made][value=party]").check()
    table.press("#house-rules summary")
    page.get_by_label("Most blind bets").fill("2")
    own = page.locator("[name=ready_made][value=own]")
    expect(own).to_be_checked()
    page.locator("[name=ready_made][value=diwali_mix]").check()
    expect(page.get_by_label("Most blind bets")).to_have_value("4")
    own.check()
    assert faults_of(page) == []
    table.choose("Open the table")
    terms = table.ready().view["table"]
    assert (terms["rules"]["max_blind_bets"], terms["rules"]["top_run"], terms["variants"]) == (2, "AKQ", [])

    namesake = site.guest("Rohan")
    namesake.sit(table.code)
    namesake.connect(table.code).ask({"type": "chat", "text": "Hello"})
    for _visit in ("first", "reloaded"):
        expect(page.locator(".seat-name", has_text="Rohan")).to_have_text(["Rohan", "Rohan 2"])
        expect(page.locator(".who")).to_have_text("Rohan 2")
        page.reload()
    expect(table.ready().page.locator("#invite-link")).to_be_hidden()
