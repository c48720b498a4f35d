"""Other people at the table: chat, reports, invitations, the host's controls, watchers and the television."""

import re
import uuid
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.browser.table import TablePage, against_script, phone

UNRULY = "<img src=x> \u202eZ" + "\u0301\u0489" * 40 + "W" * 80


def make_host(host, table):
    host.call("PATCH", f"tables/{table.code}/", host=table.id)
    table.wait_view(lambda view: view["table"]["host"] == table.id)


def test_chat_stays_text_and_a_player_is_muted_or_reported_in_two_taps(site, new_page):
    table = phone(new_page, site)
    page = table.page
    host, ravi = against_script(site, table)
    assert ravi.ask({"type": "chat", "text": UNRULY})["type"] == "ok"
    table.expect_text("#unread", "1")
    table.press(".bar [data-opens=chat]")
    table.expect_text("#chat-lines", "<img src=x>")
    assert page.locator("#chat-lines").evaluate("list => list.scrollWidth <= list.clientWidth")
    page.get_by_label("Your message").fill("नमस्ते")
    table.choose("Send")
    ravi.wait_frame(lambda frame: frame["type"] == "chat" and "नमस्ते" in str(frame["lines"]))
    expect(page.get_by_label("Your message")).to_have_value("")

    def report(opener, reason):
        table.press(opener)
        with page.expect_response("**/reports/") as answer:
            table.choose(reason)
        assert answer.value.status == 201
        table.expect_text("#toast", "A moderator will look")
        expect(page.locator(".sheet.open")).to_have_count(0)
        return answer.value.request.post_data_json

    assert "line" in report(page.get_by_label("Mute or report"), "Abuse")
    assert report(table.seat(0).get_by_role("button"), "Stalling")["player"] == host.id
    hand = table.view["hand"]["id"]
    table.act("show")
    expect(page.locator("#last-hand")).to_be_visible()
    assert report("#deal-mark", "Cheating")["hand"] == hand

    table.press(table.seat(0).get_by_role("button"))
    table.choose("Mute")
    ravi.ask({"type": "chat", "kind": "phrase", "text": "good_luck"})
    table.press(".bar [data-opens=chat]")
    table.choose("Clap")
    table.expect_text(".own .seat-bubble", "👏")
    expect(page.locator("#chat-lines li:not([hidden])")).to_have_text([re.compile("नमस्ते"), re.compile("👏")])


def test_the_host_invites_locks_removes_and_closes(site, new_page):
    table = phone(new_page, site)
    page = table.page
    host, ravi = against_script(site, table)
    make_host(host, table)
    table.menu("Invite friends")
    link = page.get_by_label("Link to this table").input_value()
    assert link.endswith(f"/t/{table.code}/")
    assert link in unquote(page.get_by_role("link", name="Send on WhatsApp").get_attribute("href"))
    table.expect_text("#sheet-invite", "Only this computer can reach the site")
    expect(page.get_by_alt_text("QR code of the link")).not_to_have_js_property("naturalWidth", 0)

    table.menu("Host's controls")
    for label in ("Pause between hands", "Lock the table to newcomers", "Allow watchers"):
        table.press(page.get_by_label(label))
    ravi.wait_state(
        lambda v: [v["table"][key] for key in ("paused", "locked", "watchers")] == [True, True, False]
    )
    table.choose("Ravi")
    table.choose("Remove from the table")
    table.choose("Remove from the table")
    ravi.wait_state(lambda view: view["seats"][0]["leaving"])
    table.act("pack")
    assert ravi.wait_closed() == 4403
    table.expect_said("leaves the table.")

    table.menu("Host's controls", "Close the table", "Close the table")
    table.expect_text("#status", "This table is closed")
    assert table.wallet()["balance"] + host.chips() == 20_000


def test_a_removed_player_plays_the_hand_out_and_is_then_told(site, new_page):
    table = phone(new_page, site)
    host, _ = against_script(site, table, pause_seconds=1)
    host.call("PATCH", f"tables/{table.code}/", watchers=False)
    host.call("DELETE", f"tables/{table.code}/seats/1/")
    table.expect_text("#notices", "You leave when this hand ends.")
    table.press(table.button("show"))
    table.expect_text("#prompt", "removed you")
    table.expect_text(".result", "win")
    expect(table.page.locator(".seat [data-card]")).to_have_count(6)
    expect(table.page.locator(".turn")).to_have_count(0)


def test_someone_in_another_browser_gets_their_seat_back_in_everyones_sight(site, new_page):
    host = phone(new_page, site)
    opener, name = site.guest("Opener"), f"Dadi {uuid.uuid4().hex[:6]}x"
    code = opener.open_table()
    opener.call("PATCH", f"tables/{code}/", paused=True)
    make_host(opener, host.join(code, "Asha").sit())
    holder = phone(new_page, site).join(code, name)
    holder.call("POST", f"tables/{code}/seats/", buy_in=777)

    back = phone(new_page, site)
    back.page.goto(f"/t/{code}/")
    back.page.get_by_label("Your name").fill(name)
    back.page.keyboard.press("Enter")
    back.choose("Yes, ask for my seat")
    back.expect_text("#prompt", "holder has the table open")
    host.expect_text("#notices", "so the seat can't be handed over")
    expect(host.page.locator("#notices button")).to_have_text(["Turn down"])
    holder.choose("That isn't me")
    back.expect_text("#prompt", "was turned down")
    back.choose("Ask again")
    holder.expect_text("#notices", "says that they are you")
    holder.page.goto("/wallet/")
    back.expect_text("#prompt", "The host decides.")
    host.choose("Hand over the seat")
    back.expect_text(".own .seat-stack", "777")
    host.expect_text("#notices", f"has taken over {name}'s seat, with their own chips.")
    assert (holder.wallet()["balance"], back.wallet()["balance"]) == (10_000, 10_000 - 777)


def test_a_host_with_only_bots_gets_their_table_back_in_another_browser(site, new_page):
    host = site.guest("Tenzin")
    code = host.open_table()
    host.call("PATCH", f"tables/{code}/", paused=True)
    host.sit(code, 600)
    host.call("POST", f"tables/{code}/bots/")

    back = phone(new_page, site)
    back.page.goto(f"/t/{code}/")
    back.page.get_by_label("Your name").fill("Tenzin")
    back.page.keyboard.press("Enter")
    back.choose("Yes, ask for my seat")
    back.expect_text(".own .seat-stack", "600")
    back.choose("Resume the game")
    back.wait_hand()


def test_a_watcher_waits_for_a_seat_and_the_television_shows_no_hidden_card(site, new_page):
    table = phone(new_page, site)
    host, _ = against_script(site, table, seats=2)
    table.act("see")
    watcher = phone(new_page, site).join(table.code, "Meera")
    television = TablePage(new_page(base_url=site.url))
    television.page.goto(f"/t/{table.code}/screen/")
    for public in (watcher, television.ready()):
        expect(public.page.locator(".seat .playing-card")).to_have_count(6)
        expect(public.page.locator("[data-card]")).to_have_count(0)
    expect(television.page.get_by_role("heading", name="Scan to take a seat")).to_be_visible()

    watcher.choose("Wait for a seat")
    watcher.expect_text("#prompt", "number 1 on the waiting list")
    table.expect_text("#notices", "Waiting for a seat: Meera")
    make_host(host, table)
    table.expect_text("#toast", "You are the host now.")
    table.menu("Host's controls")
    table.press("#host-waiting button")
    watcher.expect_text("#toast", "You are off the waiting list.")
    table.press(table.page.get_by_label("Allow watchers"))
    television.expect_text("#status", "The host allows no watchers")
    television.expect_text("#notices", "Allow watchers")
    table.choose("Close")
    watcher.choose("Wait for a seat")
    watcher.expect_text("#prompt", "number 1 on the waiting list")
    host.leave(table.code)
    table.act("bet")
    watcher.expect_text(".own .seat-name", "Meera")
