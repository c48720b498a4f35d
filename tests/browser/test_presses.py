"""Back and press again, in a real browser."""

import re

from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.presses.pages import REPEATED

TABLE_ADDRESS = re.compile(r"/t/\w+/$")


def press(page, name):
    with page.expect_event("load"):
        page.get_by_role("button", name=name).first.tap()


def test_back_and_press_again_opens_no_second_table_and_postpones_no_further(site, new_page):
    page = new_page(**PHONE, base_url=site.url)
    page.goto("/new/")
    page.get_by_label("Your name").fill("Asha")
    page.get_by_label("Boot", exact=True).fill("20")
    press(page, "Open the table")
    table = page.url
    assert TABLE_ADDRESS.search(table)
    expect(page.locator("#invite-link")).to_be_visible()
    page.go_back()  # closes the invitation
    page.go_back()
    expect(page.get_by_label("Boot", exact=True)).to_have_value("20")
    press(page, "Open the table")
    assert page.url == table
    expect(page.get_by_text(REPEATED)).to_be_visible()
    expect(page.locator(".room")).to_be_in_viewport(ratio=1)

    page.goto("/nights/new/")
    page.get_by_text("Name, length, chips").click()
    page.get_by_label("Name of the night").fill("Diwali")
    day = page.evaluate("new Date(Date.now() + 2 * 864e5).toISOString().slice(0, 10)")
    page.get_by_label("Start", exact=True).fill(f"{day}T20:00")
    press(page, "Plan the night")
    start = page.locator("#facts time")
    expect(start).to_contain_text("8:00 pm")
    press(page, "Postpone")
    expect(start).to_contain_text("8:15 pm")
    page.go_back()
    press(page, "Postpone")
    expect(page.get_by_text(REPEATED)).to_be_visible()
    expect(start).to_contain_text("8:15 pm")
    press(page, "Postpone")
    expect(start).to_contain_text("8:30 pm")
