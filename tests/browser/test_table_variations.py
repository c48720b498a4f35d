"""A hand of each mechanism on a 320 px phone. `SCREENSHOTS=folder` keeps what the phone showed."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import phone

SMALL = {"width": 320, "height": 568}
# Cards that are cut off by the screen, or that lie under something else than a card of their own row.
HIDDEN_CARDS = """() => [...document.querySelectorAll(".drawing .playing-card[data-card]")].filter((card) => {
    const { left, right, top, height, width } = card.querySelector("b").getBoundingClientRect();
    const under = document.elementsFromPoint(left + width / 2, top + height / 2);
    const over = under.find((it) => !it.matches(".seat-button"));
    return left < 0 || right > innerWidth || !card.contains(over);
}).map((card) => card.dataset.card)"""


class Party:
    """Asha at her phone in the last seat, and scripted players in the others."""

    def __init__(self, site, new_page, rules, seats, viewport=SMALL, **settings):
        self.host = site.guest("Ravi")
        settings = {"seats": seats, "turn_seconds": 300, "pause_seconds": 1, **settings}
        self.code = self.host.open_table({"boot": 10, **rules}, **settings)
        self.pause(True)
        guests = [self.host, *(site.guest(f"Cousin {number}") for number in range(1, seats - 1))]
        for guest in guests:
            guest.sit(self.code)
        self.sockets = [guest.connect(self.code) for guest in guests]
        self.table = phone(new_page, site, viewport=viewport, device_scale_factor=2 if KEPT else 1)
        self.page = self.table.join(self.code, "Asha").sit().page
        self.table.press("#coach-close")
        self.pause(False)
        self.table.wait_hand()
        self.pause(True)

    def pause(self, paused):
        self.host.call("PATCH", f"tables/{self.code}/", paused=paused)

    def others_play(self, *wishes):
        """Until it is Asha's turn or the hand is over, each takes the first of these that is on offer."""
        while not (hand := self.table.view["hand"])["over"] and hand["to_act"] < len(self.sockets):
            socket = self.sockets[hand["to_act"]]
            state = socket.wait_state(lambda it: it["hand"] and it["hand"]["turn"] == hand["turn"])
            offers = {offer["type"]: offer for offer in state["you"]["actions"]}
            offer = next(offers[wish] for wish in (*wishes, *offers) if wish in offers)
            action = {"type": offer["type"]} | ({"amount": offer["min"]} if "min" in offer else {})
            action |= {key: offer[f"{key}s"][0] for key in ("position", "place") if f"{key}s" in offer}
            assert socket.ask({**socket.act_frame(offer["type"]), "action": action})["type"] == "ok"
            self.table.wait_view(lambda view: view["hand"]["turn"] > hand["turn"])

    def moves(self, do):
        turn = self.table.view["hand"]["turn"]
        do()
        return self.table.wait_view(lambda view: view["hand"]["turn"] > turn)

    def own_card(self, position):
        return self.page.locator(".own .playing-card").nth(position)

    def look(self, name):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        keep(self.page, name)
        assert self.page.evaluate(HIDDEN_CARDS) == []

    def finish(self, name):
        """To the pot limit, so that every hand is opened. No card may then trouble the check of the deal."""
        while not self.table.view["hand"]["over"]:
            self.others_play("bet")
            if not self.table.view["hand"]["over"]:
                self.table.act("bet")
        expect(self.page.locator("#deal-mark")).to_have_attribute("data-level", re.compile("full|partial"))
        self.look(f"{name}-end")


KEPT = os.environ.get("SCREENSHOTS")


def keep(page, name, **options):
    if KEPT:
        page.screenshot(path=f"{KEPT}/{name}.png", **options)


def hunt(party):
    """One round by finger, and one by keyboard."""
    table, page = party.table, party.page
    party.others_play("take")
    card = page.locator(".offered [role=button]").last
    wanted = card.get_attribute("data-card")
    table.press(card)
    table.expect_said("Now tap the card of yours")
    party.look("hunt-picked")
    assert party.moves(lambda: table.press(party.own_card(1)))["you"]["cards"][1] == wanted
    party.others_play("turn_down")
    page.locator(".offered [role=button]").first.press("Enter")
    expect(party.own_card(0)).to_be_focused()
    party.moves(lambda: page.keyboard.press("c"))
    party.others_play("take", "bet")
    expect(page.locator(".spread .wild")).to_have_count(3)


def test_a_newcomer_plays_the_hunt_by_finger_and_keyboard(site, new_page):
    party = Party(site, new_page, {"variant": "joker_hunt", "pot_limit": 60}, 2)
    table, page = party.table, party.page
    table.expect_text(".spread", "Joker hunt Nothing is wild yet Twice each")
    table.press(".spread-words")
    expect(page.locator("#variation .playing-card")).to_have_count(9)
    keep(page, "picture")
    page.keyboard.press("Escape")
    party.others_play("take")
    assert faults_of(page) == []
    hunt(party)
    table.press(party.own_card(0))
    expect(page.locator(".sheet.open")).to_have_count(0)
    party.finish("hunt-of-two")


@pytest.mark.long
@pytest.mark.parametrize("viewport", [SMALL, {"width": 568, "height": 320}], ids=["upright", "sideways"])
def test_the_hunts_21_cards_fit_and_replay(site, new_page, viewport):
    party = Party(site, new_page, {"variant": "joker_hunt", "pot_limit": 200}, 9, viewport)
    expect(party.page.locator(".offered [data-card]")).to_have_count(21)
    party.look(f"hunt-{viewport['width']}")
    dealt = party.table.view["you"]["cards"]
    hunt(party)
    party.finish(f"hunt-{viewport['width']}")
    party.page.goto(f"/hands/{party.table.view['hand']['id']}/")
    expect(party.page.locator(".offered [data-card]")).to_have_count(21)
    expect(party.own_card(1)).to_have_attribute("data-card", dealt[1])
    keep(party.page, f"replay-{viewport['width']}", full_page=True)
    party.page.locator("#replay-step").press("End")
    expect(party.page.locator(".spread .wild")).to_have_count(3)


@pytest.mark.long
def test_an_auction_for_15(site, new_page):
    party = Party(site, new_page, {"variant": "auction", "pot_limit": 400}, 15)
    party.others_play("bid")
    party.look("auction")
    top = party.table.view["hand"]["piles"][0]["cards"][0]
    party.table.press(".on-sale [role=button]")
    party.page.locator("#amount-field").fill("40")
    party.moves(lambda: party.table.choose("Bid 40"))
    party.others_play("stand", "bet")
    expect(party.own_card(0)).to_have_attribute("data-card", top)
    party.finish("auction")


@pytest.mark.long
@pytest.mark.parametrize(("variant", "seats"), [("draw", 13), ("folding_joker", 13)])
def test_a_tap_on_ones_own_card_chooses_it(site, new_page, variant, seats):
    party = Party(site, new_page, {"variant": variant, "pot_limit": 350}, seats)
    party.others_play("exchange", "set_aside")
    party.look(variant)
    gone = party.table.view["you"]["cards"][0]
    assert gone not in party.moves(lambda: party.table.press(party.own_card(0)))["you"]["cards"]
    party.finish(variant)


@pytest.mark.long
@pytest.mark.parametrize("variant", ["rotating_joker", "folding_joker"])
def test_a_pack_moves_the_wild_rank_and_a_winner_shows_her_cards(site, new_page, variant):
    party = Party(site, new_page, {"variant": variant}, 4)
    if party.table.view["hand"].get("choosing"):
        party.others_play()
        party.moves(lambda: party.own_card(3).press("Space"))
    party.others_play("set_aside", "pack")
    expect(party.page.locator(".wild-now")).to_contain_text("Wild: ")
    party.table.expect_said("Wild from now on")
    party.look(f"{variant}-moved")
    party.table.act("bet")
    party.others_play("pack")
    party.table.choose("Show my cards")
    party.sockets[0].wait_state(lambda state: None not in (state["hand"]["players"][3]["cards"] or [None]))
    party.table.expect_said("shows their cards")


FAMILY = {"name": "<b>Nani's</b> game", "cards": 5, "open": 2, "wild": ["7", "JS", "lowest"]}
FAMILY["middle"] = ["wild_rank", "shared", "shared", "bust", "wild_neighbours"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("variant", "seats"),
    [
        *[("matha", 5), ("matha", 17), ("stud", 17), ("kiss_miss_bliss", 4), ("kiss_miss_bliss", 10)],
        *[("three_jokers", 16), ("community", 17), ("custom", 9)],
    ],
)
def test_open_and_middle_cards_fit(site, new_page, variant, seats):
    rules = {"variant": variant, "pot_limit": 21 * seats} | (
        {"recipe": FAMILY} if variant == "custom" else {}
    )
    # A small party gets a taller phone, on which the seats have faces.
    party = Party(site, new_page, rules, seats, {**SMALL, "height": 740} if seats < 6 else SMALL)
    party.others_play("bet")
    party.table.press(party.own_card(-1))
    if variant == "matha":
        party.table.expect_text("#toast", "on your forehead")
        expect(party.page.locator(".seat [data-card]")).to_have_count(seats - 1)
    else:
        party.table.expect_text("#aside", re.compile("plays as|You hold"))
    if variant == "custom":
        expect(party.page.locator(".variant")).to_contain_text(FAMILY["name"])
    party.look(f"{variant}-{seats}")
    party.finish(f"{variant}-{seats}")


@pytest.mark.long
def test_a_host_builds_a_recipe_and_deals_it_from_the_list(site, new_page):
    table = phone(new_page, site, viewport=SMALL)
    page = table.page
    page.goto("/recipes/new/?from=ak47")
    page.get_by_label("Middle card 1").select_option("wild_colour")
    table.expect_text("#in-short", "Most hands are trails")
    keep(page, "builder-asking")
    table.choose("Deal again")
    expect(page.locator("#sample")).to_have_attribute("data-deal", "1")
    assert faults_of(page) == []
    keep(page, "builder", full_page=True)
    page.get_by_label("What is it called?").fill("नानी <3")
    page.locator("[name=player_name]").fill("Asha")
    page.keyboard.press("Enter")
    table.expect_text("h1", "नानी <3")
    keep(page, "recipe", full_page=True)

    page.goto("/new/")
    page.locator("summary", has_text="Variation").click()
    page.locator("[name=variant][value=dealers_choice]").check()
    page.get_by_role("checkbox", name="नानी <3").check()
    keep(page, "form", full_page=True)
    table.choose("Open the table")
    table.ready().choose("Close")
    table.choose("Add a bot")
    expect(page.locator("#choose .example .playing-cards")).to_have_count(16)
    assert faults_of(page) == []
    keep(page, "choose")
    table.press(page.locator("#choose button").last)
    assert table.wait_hand()["hand"]["rules"]["recipe"]["name"] == "नानी <3"
    table.expect_text(".spread", "its colour is wild")

    code = table.call("POST", "tables/", rules={"boot": 10}, variants=table.view["table"]["variants"])["code"]
    page.goto(f"/t/{code}/")
    table.ready().wait_view(lambda view: view["table"]["code"] == code)
    table.sit().choose("Add a bot")
    expect(page.locator("#choose li").first).to_contain_text("नानी <3 Recent")
    table.choose("Surprise me")
    assert table.wait_hand()["hand"]["rules"]["variant"] != "classic"
    page.goto("/rules/")
    page.locator("#variation-three_jokers").scroll_into_view_if_needed()
    keep(page, "rules")
