"""House rules, variations, bots and hints, as they show at the table."""

import re

from playwright.sync_api import expect

from tests.browser.table import against_script, phone


def test_new_rules_are_marked_and_one_tap_accepts_them(site, new_page):
    table = phone(new_page, site)
    host, ravi = against_script(site, table)
    host.call("PATCH", f"tables/{table.code}/", rules={"boot": 50, "variant": "lowest_joker"})
    first = table.act("pack")["hand"]["id"]
    table.expect_text("#prompt", "The host changed the rules. The boot is 50.")
    table.choose("See the rules")
    expect(table.page.locator("#rules .changed dt")).to_have_text(["Boot Changed", "Game Changed"])
    table.choose("Close")
    table.choose("Accept and play")
    ravi.wait_hand(after=first)
    if ravi.on_turn:
        ravi.act("bet")

    you = table.act("see")["you"]
    expect(table.page.locator(".own .wild")).to_have_count(len(you["made"]["wild"]))
    expect(table.page.locator(".own .wild").first).to_have_attribute("aria-label", re.compile(", wild$"))
    table.expect_text("#aside", re.compile(r"^\w+-\w+-\w+ plays as (a|the) "))
    table.press("h1 button")
    table.expect_text("#rules", "Boot50")


def test_a_learner_adds_a_bot_sees_the_odds_and_removes_it(site, new_page):
    table = phone(new_page, site)
    page = table.page
    page.goto("/new/")
    page.get_by_label("Your name").fill("Asha")
    table.choose("Open the table")
    table.ready().choose("Close")
    table.choose("Add a bot")
    table.expect_text(".seat.bot", "Bot")
    table.menu()
    table.press(page.get_by_label("Hints and odds"))
    table.press(page.get_by_label("Cards in four colours"))
    expect(page.locator("body")).to_have_class(re.compile("four-colours"))
    table.choose("Close")
    table.act("see")
    table.expect_text("#coach", re.compile(r"Your cards beat [<>\d.]+% of all other hands"))
    table.choose("What each action means")
    table.expect_text("#meanings", "Chaal: pay to stay in.")
    table.choose("Close")
    table.press(".seat.bot button")
    table.choose("Remove this bot")
    table.wait_view(lambda view: view["seats"][1]["leaving"])
    table.act("pack")
    expect(page.locator(".seat.bot")).to_have_count(0)


def test_the_dealer_chooses_the_game(site, new_page):
    table, host = phone(new_page, site), site.guest("Ravi")
    code = host.open_table(variants=["classic", "muflis", "joker"], pause_seconds=3)
    table.join(code, "Asha").sit()
    host.sit(code)
    ravi = host.connect(code)
    table.press(table.page.get_by_role("button", name=re.compile("^Joker One card")))
    joker = table.wait_hand()["hand"]["joker"]
    expect(table.page.locator(".spread .wild")).to_have_attribute("data-card", joker)
    table.expect_text("#table-game", "Joker")

    host.call("PATCH", f"tables/{code}/", paused=True)
    ravi.wait_hand()
    ravi.act("pack") if ravi.on_turn else table.act("pack")
    table.wait_view(lambda view: view["hand"]["over"])
    host.call("PATCH", f"tables/{code}/", paused=False)
    table.wait_view(lambda view: view["next"] and view["next"]["chooser"] is not None)
    host.call("POST", f"tables/{code}/variant/", variant="muflis")
    expect(table.page.locator(".coming")).to_have_text("Next hand: Muflis")


def test_a_player_sits_out_comes_back_and_adds_chips(site, new_page):
    table = phone(new_page, site)
    host, _ = against_script(site, table)
    host.call("PATCH", f"tables/{table.code}/", paused=True)
    for amount, total in (("200", "200"), ("50", "250")):
        table.menu("Add chips")
        table.page.locator("#amount-field").fill(amount)
        table.choose(f"Add {amount}")
        table.expect_text("#notices", f"until this hand ends: {total}")
        table.page.reload()
        table.ready()
    table.menu("Sit out")
    table.act("pack")
    table.expect_text(".own .seat-stack", "1,240")
    table.expect_text(".own .seat-tag", "Sitting out")
    table.choose("I'm back")
    table.wait_view(lambda view: not view["seats"][1]["sitting_out"])
