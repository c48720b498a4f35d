"""Remakes the README's pictures in docs/images, from real play on sites that it starts itself."""

import argparse
import io
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import TablePage
from tests.harness import EmbeddedSite
from tests.harness.browser import DESKTOP, PHONE, chromium
from tests.harness.clients import Table
from tests.harness.needs import find
from tests.harness.sites import ROOT

COMPANY = ["Ravi", "Nani", "Kabir", "प्रिया", "Farhan"]
WAGERS = {"Ravi": ("bahar", 100), "Nani": ("andar", 200), "Kabir": ("cards_11_15", 40)}
SHARP_PHONE = {**PHONE, "device_scale_factor": 1.5}


def play_round(company, moves):
    for socket, actions in zip(company.sockets, moves, strict=True):
        for action in actions.split():
            socket.wait_state(lambda _, socket=socket: socket.on_turn)
            socket.act(action)


def play_to_my_turn(site, page, name, variant="classic"):
    """One player in the browser, with scripted company. The first to sit deals, and the next one starts."""
    players = [site.guest(each) for each in COMPANY]
    host, rules = players[0], {"boot": 10, "variant": variant}
    code = host.open_table(rules, name="Diwali at Nani's", pause_seconds=3, turn_seconds=60)
    host.call("PATCH", f"tables/{code}/", paused=True)
    me = TablePage(page).join(code, name).sit()
    me.press("#coach-close")
    for number, player in enumerate(players):
        player.sit(code, 800 + 350 * number, seat=number + 1)
    company = Table(code, players, [player.connect(code) for player in players])
    host.call("PATCH", f"tables/{code}/", paused=False)
    company.sockets[1].ask({"type": "chat", "kind": "phrase", "text": "good_luck"})
    company.sockets[2].ask({"type": "chat", "text": "Happy Diwali, everyone!"})
    play_round(company, ["bet", "see bet", "see pack", "bet", "see bet"])
    me.wait_offer("bet")
    me.act("see")
    return me, company


def wall(site, page):
    """A visitor's home page, down to the end of its first games."""
    page.goto("/")
    games = page.locator(".wall").first.bounding_box()
    page.set_viewport_size({**page.viewport_size, "height": round(games["y"] + games["height"]) + 16})


def table(site, page):
    play_to_my_turn(site, page, "Asha", "joker")


def turn_in_urdu(site, page):
    play_to_my_turn(site, page, "عائشہ")


def show_in_tamil(site, page):
    me, company = play_to_my_turn(site, page, "மீனா")
    me.act("bet")
    play_round(company, ["pack", "pack", "", "see bet", "pack"])
    company.players[0].call("PATCH", f"tables/{company.code}/", paused=True)
    me.act("show")
    expect(page.locator("#deal-mark")).to_have_attribute("data-level", re.compile("full|partial"))


def andar_bahar(site, page):
    """The end of a round. Its result stays on the screen for the pause."""
    players = [site.guest(name) for name in WAGERS]
    code = players[0].open_table({"boot": 20}, game="andar_bahar", pause_seconds=10, turn_seconds=60)
    me = TablePage(page).join(code, "Asha").sit()
    me.wait_offer("wager")
    for spot in ("andar", "andar", "cards_6_10"):
        me.press(f"[data-spot={spot}]")
    mine = {"andar": 40, "cards_6_10": 20}
    me.wait_view(lambda view: any(each["wagers"] == mine for each in view["hand"]["players"]))
    for player, (spot, amount) in zip(players, WAGERS.values(), strict=True):
        player.sit(code, 2000)
        socket = player.connect(code)
        frame = socket.act_frame("wager", amount)
        frame["action"]["spot"] = spot
        assert socket.ask(frame)["type"] == "ok"
        socket.act("ready")
    me.press("#act-ready")
    expect(page.locator(".own-results li")).to_have_count(len(mine))


# By file name: what is played, and on which device.
PICTURES = {
    "wall": (wall, {"viewport": {"width": 1140, "height": 800}, "color_scheme": "light"}),
    "table": (table, {**DESKTOP, "color_scheme": "dark"}),
    "phone-urdu": (turn_in_urdu, {**SHARP_PHONE, "color_scheme": "light", "locale": "ur-IN"}),
    "phone-tamil": (show_in_tamil, {**SHARP_PHONE, "color_scheme": "dark", "locale": "ta-IN"}),
    "andar-bahar": (andar_bahar, {**SHARP_PHONE, "color_scheme": "light"}),
}


def save(page, path):
    """As WebP: a PNG of the felt takes over 300 KB."""
    expect(page.locator(".seat-bubble:not([hidden])")).to_have_count(0)
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(path, quality=80, method=6)
    print(f"{path}: {path.stat().st_size // 1000} KB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PICTURES), help="the pictures to remake")
    parser.add_argument("--to", type=Path, default=ROOT / "docs/images", help="the folder to write to")
    options = parser.parse_args()
    find("fonts")  # without them, Tamil and Urdu would be drawn as boxes
    options.to.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        for name in options.only or PICTURES:
            play, device = PICTURES[name]
            # A site of its own, so that no picture shows another's players.
            with EmbeddedSite() as site:
                settings = {"locale": "en-IN", "reduced_motion": "reduce", **device}
                with browser.new_context(**settings, base_url=site.url) as context:
                    page = context.new_page()
                    play(site, page)
                    save(page, options.to / f"{name}.webp")


if __name__ == "__main__":
    main()
