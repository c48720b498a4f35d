"""A game night, from a player's table."""

import re

from playwright.sync_api import expect

from tests.browser.table import against_script, phone
from tests.harness import wait_until


def test_a_player_sees_the_nights_clock_follows_a_move_and_ends_at_the_results(site, new_page):
    host, table = site.guest("Host"), phone(new_page, site)
    page = table.page
    # Nobody but the browser connects, so no hand is dealt and the move is made at once.
    settings = {"kind": "timed", "seats": 3, "length_seconds": 7200}
    night = host.call("POST", "nights/", name="Diwali", **settings)["code"]
    for name in ("Ravi", "Meera", "Kabir", "Zoya"):
        site.guest(name).call("POST", f"nights/{night}/entrants/")
    table.join(host.open_table(), "Asha")
    table.call("POST", f"nights/{night}/entrants/")
    host.call("POST", f"nights/{night}/controls/", do="start")

    def own_table():
        return table.call("GET", f"nights/{night}/")["you"]["table"]

    first = wait_until(own_table)
    page.goto(f"/t/{first}/")
    number = table.ready().wait_view(lambda view: view["table"]["code"] == first)["table"]["number"]
    table.expect_text("#night", re.compile(r"Ends in [12]:\d\d:\d\d"))
    table.menu()
    expect(page.locator("#menu-top-up")).to_be_hidden()
    table.choose("Invite friends")
    expect(page.get_by_label("Link to this table")).to_have_value(re.compile(f"/n/{night}/$"))

    host.call("PATCH", f"nights/{night}/entrants/{table.id}/", table=3 - number)
    table.expect_text("#toast", f"You were moved to table {3 - number}.")
    expect(page).to_have_url(f"/t/{own_table()}/")

    table.call("DELETE", f"tables/{table.code}/seats/me/")
    table.choose("Take my seat")
    expect(page.locator(".seat.own")).to_be_visible()

    host.call("POST", f"nights/{night}/controls/", do="end")
    table.expect_text("#night", "The night is over")
    expect(page).to_have_url(f"/n/{night}/")


def test_a_watcher_whose_table_closes_in_mid_night_is_taken_to_the_standings(site, new_page):
    host, table = site.guest("Host"), phone(new_page, site)
    night = host.call("POST", "nights/", name="Holi", kind="timed", seats=3)["code"]
    entrants = [site.guest(name) for name in ("Ravi", "Meera", "Kabir", "Zoya")]
    for each in entrants:
        each.call("POST", f"nights/{night}/entrants/")
    host.call("POST", f"nights/{night}/controls/", do="start")

    def table_of(entrant):
        return entrant.call("GET", f"nights/{night}/")["you"]["table"]

    wait_until(lambda: all(map(table_of, entrants)))
    table.join(table_of(entrants[0]), "Asha").wait_view(lambda view: view["table"]["night"])
    host.call("DELETE", f"nights/{night}/entrants/{entrants[0].id}/")
    assert table.wait_view(lambda view: view["table"]["closed"])["table"]["night"]["state"] == "running"
    expect(table.page).to_have_url(f"/n/{night}/")


def test_the_last_show_stays_on_the_felt_after_its_seats_are_freed(site, new_page):
    table = phone(new_page, site)
    host, _ = against_script(site, table)
    host.call("DELETE", f"tables/{table.code}/")
    table.act("show")
    assert table.wait_view(lambda view: view["table"]["closed"])["seats"] == []
    expect(table.page.locator(".seat.open")).to_have_count(2)
    table.expect_text(".seat.own", "Asha")
    expect(table.page.locator(".seat.vacant")).to_have_count(0)
