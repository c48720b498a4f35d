"""An organiser's first month, on a phone. Time passes by moving the stored dates back."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone

LIST = "Shanti Towers members\n\nName;E-mail\nप्रिया शर्मा;priya@example.org\nRavi;\nMeera;\n=1+1;\n"
LIST += "Venkatanarasimha Rajuvaripeta;venkatanarasimha.rajuvaripeta@residents.example.org\n"


def a_week_passes(site):
    for table, kind, columns in [
        ("games_night", "datetime", ("starts_at", "ended_at")),
        ("clubs_season", "date", ("first_day", "last_day")),
    ]:
        site.sql(
            f"UPDATE {table} SET " + ", ".join(f"{each} = {kind}({each}, '-7 days')" for each in columns)
        )


def play_a_night(host, club, name, winner, loser):
    """One hand, in which both move, since whoever never does takes no place."""
    host.page.goto(club)
    host.press(host.page.get_by_role("link", name="New game night"))
    host.page.get_by_text("Name, length, chips").click()
    host.page.get_by_label("Name of the night").fill(name)
    host.page.get_by_label("I play too").uncheck()
    host.choose("Plan the night")
    path = re.search(r"/n/(\w+/)", host.page.get_by_label("Link to this game night").input_value())[1]
    for player in (winner, loser):
        player.call("POST", f"nights/{path}entrants/")
    host.choose("Start now")
    host.expect_text("#standings", "Table 1")
    table = winner.call("GET", f"nights/{path}")["you"]["table"]
    wins, loses = sockets = [player.connect(table) for player in (winner, loser)]
    for socket in sockets:
        socket.wait_hand()
    host.call("POST", f"nights/{path}controls/", do="end")
    for socket in sockets:
        socket.wait_state(lambda view: view["table"]["night"]["state"] == "ending")
    for socket, action in [(loses, "bet")] * loses.on_turn + [(wins, "bet"), (loses, "pack")]:
        socket.wait_state(lambda _, socket=socket: socket.on_turn)
        socket.act(action)
    host.expect_text("#facts", "wins the night")


@pytest.mark.long
def test_an_organiser_runs_a_club_from_its_list_to_its_champion(own_site, new_page, tmp_path):
    site, faults = own_site, []
    host, priya = phone(new_page, site), phone(new_page, site, color_scheme="dark")
    page = host.page

    def look(name, at=page):
        at.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        faults.extend((name, fault) for fault in faults_of(at))
        if at.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((name, "wider than the phone"))

    def follow(name):
        host.press(page.get_by_role("link", name=name))

    page.goto("/clubs/new/")
    page.get_by_label("Your name").fill("Nani")
    page.get_by_label("Name of the club").fill("Shanti Towers")
    host.choose("Start the club")
    follow("The members' list")
    page.get_by_label("Welcome chips").fill("2,000")
    club = re.search(r"/c/\w+/", page.url)[0]
    host.choose("Save")
    host.expect_text(".notice.success", "welcome chips")
    file = {"name": "members.csv", "mimeType": "text/csv", "buffer": LIST.encode("utf-16")}
    page.get_by_label("A CSV or XLSX file").set_input_files(file)
    host.choose("Preview the list")
    host.expect_text("main", "People: 5")
    look("preview")
    host.choose("Make the links")
    host.expect_text("#links", "Joined: 0 of 5")
    host.press(page.locator("summary", has_text="Venkata"))
    look("links")
    keys = [box.input_value().split("/")[-2] for box in page.get_by_label("Link to this invitation").all()]
    follow("Print QR codes")
    expect(page.locator(".qr-sheet svg")).to_have_count(5)
    look("sheet")

    priya.page.goto(f"/invite/{keys[0]}/")
    look("invitation", priya.page)
    priya.choose("Join the club")
    priya.expect_text("#facts", "2,000")
    priya.choose("Ask for more chips")
    priya.expect_text(".notice.success", "have been asked")
    page.goto("/notices/")
    host.expect_text(".notices", "प्रिया शर्मा asks for more chips")
    follow("Shanti Towers")
    expect(page.get_by_label("To whom").locator("option:checked")).to_have_text("प्रिया शर्मा")
    host.choose("Grant")
    priya.expect_text("#facts", "7,000")
    ravi, meera = site.guest("Ravi"), site.guest("Meera")
    for player, key in zip((ravi, meera), keys[1:], strict=False):
        player.call("POST", f"invitations/{key}/")

    page.goto(club)
    follow("New season")
    first = date.fromisoformat(page.get_by_label("First day").input_value())
    page.get_by_label("Last day").fill(str(first + timedelta(days=26)))
    page.get_by_label("How many results count").fill("2")
    look("new-season")
    host.choose("Start the season")
    host.expect_text("#standings", "The table fills")
    season = re.search(r"/season/\w+/", page.url)[0]
    for week, players in enumerate([(ravi, meera), (meera, ravi), (ravi, meera)], 1):
        play_a_night(host, club, f"Week {week}", *players)
        a_week_passes(site)
    page.goto(season)
    expect(page.locator("#standings td.number b")).to_have_text(["20", "18"])
    expect(page.locator(".winner")).to_have_count(0)
    look("league")

    a_week_passes(site)
    priya.page.goto(club)
    priya.expect_text("#league .winner", "Ravi")
    look("club", priya.page)
    stranger = phone(new_page, site)
    stranger.page.goto(season)
    stranger.expect_text(".winner", "Ravi")
    look("champion", stranger.page)
    with stranger.page.expect_download() as download:
        stranger.page.get_by_role("link", name="Download as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == '1,"Ravi",20,3,2,2'
    assert faults == []
