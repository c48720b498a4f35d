"""A knockout against bots, from one tap to its result."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import TablePage, phone


def desktop(new_page, site):
    return TablePage(new_page(reduced_motion="reduce", base_url=site.url))


def start(table, name):
    page = table.page
    page.goto("/ladder/")
    assert faults_of(page) == []
    page.reload()  # the check leaves every fold open
    table.choose("Play a knockout")
    page.locator("[name=player_name]").fill(name)
    page.keyboard.press("Enter")
    view = table.ready().wait_view(lambda view: view["you"]["seat"] is not None)
    expect(page.locator(".seat.bot .seat-bot:visible")).to_have_count(len(view["seats"]) - 1)
    return view


def test_one_tap_leads_to_a_knockout_that_is_paused_resumed_and_given_up(site, new_page):
    table = phone(new_page, site)
    page, view = table.page, start(table, "Tarangini")
    baaz = next(seat["seat"] for seat in view["seats"] if seat["name"] == "Baaz")
    expect(table.seat(baaz).locator("img")).to_have_attribute("src", re.compile("baaz"))
    table.press(table.seat(baaz).locator(".seat-button"))
    table.expect_text("#player-text", "Bold: Raises whenever it bets.")
    page.keyboard.press("Escape")

    table.choose("Pause")
    table.expect_text("#night", "clock is stopped")
    assert faults_of(page) == []
    page.goto("/ladder/")
    table.choose("Resume the game")
    expect(page).to_have_url(f"/t/{view['table']['code']}/")
    table.expect_text("#night", "Boot 20 in")

    page.goto("/ladder/")
    table.press("summary:has-text('Give up')")
    table.press(".sure .danger")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert faults_of(page) == []
    page.goto("/profile/")
    assert faults_of(page) == []


def play_on(table):
    """Looks, and then stays in. Says whether the page is still at the table."""
    table.page.wait_for_timeout(50)
    offers = {offer["type"] for offer in table.view["you"]["actions"]}
    if offers - {"see"}:
        table.act(next(each for each in ("accept", "see", "show", "all_in", "bet") if each in offers))
    return "/t/" in table.page.url


@pytest.mark.long
def test_a_knockout_is_played_to_its_result_on_a_phone_and_on_a_desktop(site, new_page):
    tables = [phone(new_page, site), desktop(new_page, site)]
    for table, name in zip(tables, ("Indrayani", "Chandrabhaga"), strict=True):
        night = start(table, name)["table"]["night"]["code"]
        assert faults_of(table.page) == []
        # The bots take their usual time, so the boot is hurried.
        site.sql(f"UPDATE games_night SET level_seconds = 8, level_ends = 8 WHERE code = '{night}'")
    playing = tables
    while playing:
        playing = [table for table in playing if play_on(table)]
    for page in (table.page for table in tables):
        expect(page.locator("#result")).to_contain_text(
            re.compile(r"You won the knockout!|Your place: \d of 4")
        )
        expect(page.locator("#standings .badge")).to_have_text(["Bot"] * 3)
        assert faults_of(page) == []
        page.goto("/profile/")
        assert faults_of(page) == []
