"""A knockout's pages, off the straight path."""

import re

from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone


def test_a_knockout_is_planned_past_a_hidden_field_and_its_standings_lead_back_after_a_pause(site, new_page):
    host = phone(new_page, site)
    page = host.page
    page.goto("/nights/new/")
    page.get_by_label("Your name").fill("Asha")
    page.get_by_text("Name, length, chips").click()
    page.get_by_label("Name of the night").fill("Holi")
    page.get_by_label("Minutes of play").fill("")
    page.locator("#id_kind").get_by_text("Knockout", exact=True).click()
    expect(page.get_by_label("Minutes of play")).to_be_hidden()
    host.choose("Plan the night")
    code = re.search(r"/n/(\w+)/", page.get_by_label("Link to this game night").input_value())[1]
    site.guest("Ravi").call("POST", f"nights/{code}/entrants/")
    host.expect_text("#entry", "You are in")
    host.choose("Start now")
    table = host.ready().wait_view(lambda view: view["you"]["seat"] is not None)["table"]["code"]

    host.call("POST", f"nights/{code}/controls/", do="pause")
    page.goto(f"/n/{code}/")
    host.expect_text("#entry", "Play is paused")
    expect(page.get_by_role("link", name="Go to my table")).to_have_attribute("href", f"/t/{table}/")
    assert faults_of(page) == []
    host.call("POST", f"nights/{code}/controls/", do="resume")
    expect(page).to_have_url(f"/t/{table}/")
