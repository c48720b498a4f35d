"""The pages around the table, in a real browser on a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.harness.browser import HOME_NETWORK_HOST, PHONE

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 640}, "device_scale_factor": 1}
TABLE_ADDRESS = re.compile(r"/t/(\w+)/$")
LONG_NAME = "W" * 30


def type_name(page, name):
    page.locator("[name=player_name]").fill(name)
    with page.expect_event("load"):
        page.keyboard.press("Enter")


def test_long_names_large_numbers_and_errors_pass_axe_and_fit_the_screen(site, new_page):
    host = site.guest(LONG_NAME)
    code = host.open_table({"boot": 100}, name="M" * 40, seats=17, listed=True)
    host.sit(code, 10_000)
    page = new_page(**SMALLEST, base_url=site.url)
    faults = []
    for path in ("/", "/rules/", "/nowhere/", f"/t/{code}/"):
        page.goto(path)
        faults += faults_of(page)
    type_name(page, LONG_NAME)
    expect(page.locator("[name=answer]")).to_have_count(2)
    faults += faults_of(page)

    page.goto("/new/")
    page.locator("[name=boot]").fill("lots")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    faults += faults_of(page)
    page.locator("[name=boot]").fill("1,00,00,00,000")
    page.keyboard.press("Enter")
    page.wait_for_url(TABLE_ADDRESS)
    for path in (page.url + "rules/", "/", "/wallet/"):
        page.goto(path)
        faults += faults_of(page)
    assert faults == []


def test_play_now_on_a_home_network_seats_a_stranger_with_three_bots(site, new_page):
    page = new_page(**PHONE, base_url=site.url.replace("127.0.0.1", HOME_NETWORK_HOST))
    page.goto("/")
    page.get_by_label("Play with").select_option("hard")
    page.get_by_role("button", name="Play now").tap()
    type_name(page, "मीरा")
    page.wait_for_url(TABLE_ADDRESS)
    code = TABLE_ADDRESS.search(page.url)[1]
    seats = site.guest("Watcher").connect(code).wait_state()["seats"]
    assert [seat["bot"] for seat in seats] == [None, "hard", "hard", "hard"]
    page.goto("/")
    expect(page.get_by_role("link", name="मीरा's table")).to_have_attribute("href", f"/t/{code}/")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_preset_with_one_rule_changed_reaches_the_table(site, new_page, scripts):
    page = new_page(base_url=site.url, java_script_enabled=scripts)
    page.goto("/new/")
    page.get_by_label("Your name").fill("Host")
    page.locator("[name=ready_made][value=party]").check()
    page.get_by_label("Boot", exact=True).fill("१००")
    page.locator("#house-rules summary").click()
    expect(page.get_by_label("Pot limit", exact=True)).to_have_value("1,02,400" if scripts else "")
    page.get_by_label("Most blind bets").fill("2")
    expect(page.locator(f"[name=ready_made][value={'own' if scripts else 'party'}]")).to_be_checked()
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(TABLE_ADDRESS)
    rules = site.guest("Watcher").connect(TABLE_ADDRESS.search(page.url)[1]).wait_state()["table"]["rules"]
    assert (rules["boot"], rules["pot_limit"], rules["max_blind_bets"]) == (100, 102_400, 2)
    assert (rules["top_run"], rules["seen_may_show_blind"]) == ("AKQ", True)


def test_the_switches_outlast_the_page(site, new_page):
    page = new_page(base_url=site.url, color_scheme="dark")
    page.goto("/rules/")
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.get_by_title("Language").click()
    page.locator("[name=language][value=hi]").click()
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page).to_have_url("/rules/")


def test_scripts_group_digits_as_the_server_does(site, new_page):
    page = new_page(base_url=site.url)
    page.goto("/")
    shown = page.evaluate("""async () => {
        const neighbour = document.querySelector("[type=module]").src;
        const { chips, interpolate } = await import(new URL("text.js", neighbour));
        return [...[999, 1000, 100000, -123456789].map(chips), interpolate("%(a)s, 5%%", { a: "%(a)s $&" })];
    }""")
    assert shown == ["999", "1,000", "1,00,000", "−12,34,56,789", "%(a)s $&, 5%"]


def test_the_installed_site_stores_no_code_and_says_when_it_is_unreachable(own_site, new_page):
    page = new_page(base_url=own_site.url)
    page.goto("/")
    page.evaluate("""() => navigator.serviceWorker.controller
        || new Promise(done => { navigator.serviceWorker.oncontrollerchange = () => done() })""")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    own_site.web.kill()
    page.goto("/rules/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    own_site.web.start()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", name="How to play Teen Patti")).to_be_visible()
    assert page.evaluate("caches.keys()") == []
