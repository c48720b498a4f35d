"""A weekly night, from a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone
from tests.harness import wait_until


def test_a_weekly_night_is_answered_skipped_ended_and_held_again(site, new_page):
    host, guest = phone(new_page, site, timezone_id="Europe/London"), phone(new_page, site)
    page = host.page
    page.goto("/nights/new/")
    page.get_by_label("Your name").fill("Asha")
    page.get_by_text("Name, length, chips").click()
    page.get_by_label("Name of the night").fill("Adda")
    page.get_by_label("Repeat").select_option("weekly")
    host.choose("Plan the night")
    host.expect_text("#series", "Every week")
    first = page.url
    guest.page.goto(first)
    name = "Sharvani"  # which no other test takes on this shared site, so it gets no number
    guest.page.get_by_label("Your name").fill(name)
    guest.choose("Maybe")
    guest.expect_text("#entry", "You said maybe")
    host.expect_text("#entry", "You are in")
    assert faults_of(page) == []
    page.get_by_role("link", name="Who has answered").click()
    host.expect_text("#answers", re.compile(rf"{name}\s+Maybe"))
    guest.choose("I can't come")
    host.expect_text("#answers", re.compile(rf"{name}\s+Not coming"))
    assert faults_of(page) == []

    page.goto(first)
    page.get_by_text("Skip this night").click()
    host.choose("Yes, skip it")
    host.expect_text("#series", "The next night")
    page.get_by_role("link", name="See the next night").click()
    page.get_by_text("End the series").click()
    host.choose("Yes, make it the last")
    host.expect_text("main", "This is the last night of its series.")
    page.get_by_role("link", name="Same again").click()
    expect(page.get_by_label("Name of the night")).to_have_value("Adda")
    host.choose("Plan the night")
    host.expect_text("#facts", "Adda")
    assert len(host.call("GET", "nights/")["results"]) == 3


@pytest.mark.long
def test_the_last_player_out_sees_how_long_the_night_waits_for_a_rebuy(site, new_page):
    host, table = site.guest("Ravi"), phone(new_page, site)
    settings = {"kind": "knockout", "chips": 100, "rebuys": 1, "rules": {"boot": 10}, "pause_seconds": 0}
    night = host.call("POST", "nights/", name="Adda", **settings)["code"]
    host.call("POST", f"nights/{night}/entrants/")
    table.join(host.open_table(), "Asha")
    table.call("POST", f"nights/{night}/entrants/")
    host.call("POST", f"nights/{night}/controls/", do="start")
    code = wait_until(lambda: host.call("GET", f"nights/{night}/")["you"]["table"])
    table.page.goto(f"/t/{code}/")
    table.ready()
    socket = host.connect(code)
    socket.wait_hand()
    bets = 8  # which leave her one boot
    if socket.on_turn:  # he would run out first
        socket.act("bet", 10)
        table.act("pack")
        bets -= 1
    for _ in range(bets):
        table.act("bet")
        wait_until(lambda: socket.on_turn)
        socket.act("bet", 10)
    table.act("pack")
    table.expect_text("#night", re.compile(r"Rebuy within 0:[12]\d"))
    table.choose("Rebuy")
    table.expect_text("#night", "Boot 20 in")
