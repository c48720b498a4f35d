"""Clubs, game nights and the lobby, in real browsers."""

import re

from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone


def test_a_host_runs_a_small_night_from_the_link_to_the_results(site, new_page):
    host = phone(new_page, site, timezone_id="Asia/Kolkata")
    guest = phone(new_page, site, timezone_id="Europe/London")
    page = host.page
    page.goto("/nights/new/")
    page.get_by_label("Your name").fill("Asha")
    page.get_by_text("Name, length, chips").click()
    page.get_by_label("Name of the night").fill("Diwali")
    page.get_by_label("I play too").uncheck()
    start = page.get_by_label("Start", exact=True)
    start.fill(f"{page.evaluate('new Date(Date.now() + 2 * 864e5).toISOString().slice(0, 10)')}T20:00")
    page.get_by_text("Seats, time, rebuys").click()
    page.get_by_label("Seats", exact=True).fill("2")
    page.get_by_label("Seconds for a turn").fill("300")
    page.get_by_label("Seconds between hands").fill("0")
    host.choose("Plan the night")
    expect(page.locator("#facts time")).to_contain_text("8:00 pm")
    path = re.search(r"/n/\w+/", page.get_by_label("Link to this game night").input_value())[0]

    guest.page.goto(path)
    expect(guest.page.locator("#facts time")).to_contain_text(re.compile("[23]:30 pm"))
    guest.page.get_by_label("Your name").fill("Ravi")
    guest.choose("Count me in")
    guest.expect_text("#entry", "You are in")
    others = [site.guest(name) for name in ("Meera", "Dev")]
    for other in others:
        other.call("POST", f"nights/{path[3:]}entrants/")
    host.expect_text("#standings", "Dev")
    host.choose("Start now")

    first = guest.ready().wait_view(lambda view: view["you"]["seat"] is not None)["table"]
    assert first["night"]["name"] == "Diwali"
    # The guest's screen follows them to wherever the host sends them.
    page.goto(path)
    page.get_by_role("link", name="Ravi").click()
    page.get_by_role("button", name=f"Table {3 - first['number']}").click()
    second = guest.wait_view(lambda view: view["table"]["code"] != first["code"])["table"]
    seated = [(other, other.call("GET", f"nights/{path[3:]}")["you"]["table"]) for other in others]
    socket = next(other for other, code in seated if code == second["code"]).connect(second["code"])
    socket.wait_hand()
    page.get_by_text("End the night").click()
    host.choose("Yes, end it")
    socket.wait_state(lambda view: view["table"]["night"]["state"] == "ending")
    # The guest must move, since whoever never does takes no place.
    if socket.on_turn:
        socket.act("bet")
    guest.act("bet")
    socket.wait_state(lambda _: socket.on_turn)
    socket.act("pack")

    guest.page.wait_for_url(f"**{path}")
    guest.expect_text(".winner", "Ravi")
    host.press(page.get_by_role("link", name="Share the results"))
    host.expect_text(".winner", "Ravi")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith('1,"Ravi')
    assert faults_of(page) + faults_of(guest.page) == []


def test_a_club_is_started_joined_and_played_in_with_its_own_chips(site, new_page):
    owner, member = phone(new_page, site), phone(new_page, site, color_scheme="dark")
    owner.page.goto("/clubs/new/")
    owner.page.get_by_label("Your name").fill("Nani")
    owner.page.get_by_label("Name of the club").fill("Shanti Towers")
    owner.choose("Start the club")
    owner.choose("Make an invitation link")
    link = owner.page.get_by_label("Link to this invitation").input_value()
    member.page.goto(link[link.index("/invite/") :])
    member.page.get_by_label("Your name").fill("Kabir")
    member.choose("Join the club")
    member.expect_text("#facts", "Shanti Towers")
    assert faults_of(member.page) == []
    member.choose("Open a table")
    member.ready().expect_text("#prompt", "Ask a club admin")
    owner.page.get_by_label("Chips", exact=True).fill("700")
    owner.choose("Grant")
    owner.expect_text(".notice.success", "granted")
    assert faults_of(owner.page) == []
    member.expect_text("#prompt", "Sit with 700")
    assert member.sit().view["seats"][0]["stack"] == 700
    assert member.wallet()["balance"] == 10_000

    page = owner.page
    page.get_by_label("To whom").select_option(label="Kabir")
    page.get_by_label("Chips", exact=True).fill("5k")
    owner.choose("Grant")
    owner.expect_text("[role=alert]", "Type a whole number")
    expect(page.get_by_label("To whom").locator("option:checked")).to_have_text("Kabir")
    owner.press(page.get_by_role("link", name="See the grants, or take one back"))
    owner.press(page.get_by_text("Take back", exact=True))
    owner.choose("Yes, take it back")
    owner.expect_text(".notice.success", "Only 700 of the 1,400 chips came back")
    assert faults_of(page) == []
    owner.press(page.get_by_role("link", name="Invite, grant chips, manage"))
    owner.press(page.locator("summary", has_text="Kabir"))
    owner.press(page.get_by_text("Remove", exact=True))
    owner.choose("Yes, remove them")
    owner.expect_text(".notice.success", "You removed Kabir from the club.")
    member.expect_text("#prompt", "You were removed from this club.")


def test_the_lobby_filters_and_stays_current_by_itself(site, new_page):
    page = new_page(base_url=site.url)
    page.goto("/")
    page.get_by_label("Variation").select_option("ak47")
    expect(page.locator("#open-tables")).to_contain_text("No open table fits")
    site.guest("Ravi").open_table({"boot": 7, "variant": "ak47"}, name="Rifles", listed=True)
    expect(page.locator("#open-tables")).to_contain_text("Rifles")
