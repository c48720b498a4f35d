"""A learner's coach, and a table that is easy on the eyes, the ears and the thumbs."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from games.engine import ALL_VARIANTS
from tests.browser.axe import faults_of
from tests.browser.table import against_script, phone
from tests.browser.test_table_look import BOXES, COVERED, overlap

# A test machine has no voices, and a page can't make one.
VOICES = """
window.voices = []; window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.assign(speechSynthesis, {
    getVoices: () => [...voices],
    speak: ({ text, voice }) => text && said.push(`${voice.name}: ${text}`),
});"""
GAIN_VOICES = "given => { voices.push(...given); speechSynthesis.dispatchEvent(new Event('voiceschanged')) }"
ON_TOP = """selector => [...document.querySelectorAll(selector)].every(each => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#stage, .dock");
})"""
# From within the page, since a busy machine could miss the pause between hands.
PRESS_WHEN_NAMED = """name => new MutationObserver((_, observer) => {
    const lit = [...document.querySelectorAll(".act[aria-disabled=false]")];
    const button = lit.find(each => each.textContent.includes(name));
    if (button) observer.disconnect(), button.click();
}).observe(document.getElementById("actions"), { subtree: true, attributes: true })"""
PRINT = "each => parseFloat(getComputedStyle(each).fontSize)"
SHAPES = [(320, 568), (360, 740), (640, 360)]


def alone(site, table, name, bots, **settings):
    """Seats the page at an untimed table of its own."""
    if table.view is None:
        table.join(site.guest("Doorman").open_table(), name)
    code = table.call("POST", "tables/", untimed=True, **{"pause_seconds": 0, **settings})["code"]
    table.call("POST", f"tables/{code}/seats/", buy_in=300)
    for _ in range(bots):
        table.call("POST", f"tables/{code}/bots/", level="hard")
    table.page.goto(f"/t/{code}/")
    table.ready().wait_view(lambda view: view["table"]["code"] == code and view["you"]["actions"])


def crowding(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    boxes = table.page.evaluate(BOXES)
    off = [b for b in boxes if min(b["left"], b["top"], width - b["right"], height - b["bottom"]) < -1]
    on = [a for a, b in itertools.combinations(boxes, 2) if overlap(a, b)]
    return [
        f"{width}×{height}: {name}" for name in [b["name"] for b in off + on] + table.page.evaluate(COVERED)
    ]


def test_a_learner_takes_their_time_and_asks_the_coach(site, new_page):
    table = phone(new_page, site)
    page = table.page
    # With blind bets owed, the bot stays in, and the learner's first turn is always the same.
    alone(site, table, "Lata", 1, rules={"boot": 10, "min_blind_bets": 2})
    table.expect_text("#status", "Take your time")
    expect(page.locator(".seat-seconds:visible")).to_have_count(0)
    assert not any("advice" in name for name in page.evaluate("performance.getEntries().map(it => it.name)"))
    table.choose("Ask the coach")
    table.expect_text("#coach-advice", "Blind 10 The stake is low")
    expect(page.locator(".advised")).to_have_id("act-bet")
    table.expect_said("The coach says: Blind 10.")
    page.reload()
    table.ready().expect_text("#coach-advice", "Blind 10")
    assert faults_of(page) == []

    table.press(".bar [data-opens=menu]")
    table.choose("Host's controls")
    table.press(page.get_by_label("No time limit"))
    table.expect_text("#toast", "Turns are timed from now on.")
    expect(page.locator(".own .seat-seconds")).to_be_visible()


def test_the_review_is_a_tap_from_the_table(site, new_page):
    table = phone(new_page, site)
    alone(site, table, "Leela", 1, rules={"boot": 10, "min_blind_bets": 2}, pause_seconds=1)
    table.page.evaluate(PRESS_WHEN_NAMED, "Review the hand")
    with table.page.expect_popup() as opened:
        table.act("pack")
    page = opened.value
    expect(page.locator("#review li")).to_contain_text(re.compile(r"Leela packs.*Better: Blind 10.*\d chips"))
    page.get_by_role("button", name="See this moment").tap()
    expect(page.locator(".costly")).to_have_attribute("aria-current", "step")
    assert faults_of(page) == []


def test_chat_and_large_text_leave_the_felt_and_the_turn_in_view(site, new_page):
    table = phone(new_page, site, is_mobile=False)
    page = table.page
    host, _ = against_script(site, table)
    for _ in range(4):
        host.call("POST", f"tables/{table.code}/bots/")
    table.wait_view(lambda view: len(view["seats"]) == 6)
    table.press("#coach-close")
    table.press(".bar [data-opens=chat]")
    expect(page.locator(".scrim")).to_be_hidden()
    for shape in [*SHAPES, (360, 340)]:
        assert crowding(table, *shape) == []
        assert page.evaluate(ON_TOP, ".seat, .pot, #status"), shape
        expect(page.locator("#chat-field")).to_be_in_viewport(ratio=1)
    assert crowding(table, 320, 568) == []
    card = page.locator(".own .playing-card:nth-child(2)").bounding_box()
    near_the_name = card["x"] + card["width"] / 2, card["y"] + 0.9 * card["height"]
    table.act("see", lambda: page.touchscreen.tap(*near_the_name))
    expect(page.locator("#chat-field")).to_be_visible()
    table.choose("Close")

    texts = [
        "#status",
        "#act-pack",
        ".own .seat-stack",
        ".seat:not(.own) .seat-name",
        ".seat:not(.own) .seat-tag",
    ]
    page.evaluate(BOXES)
    usual = [page.locator(each).first.evaluate(PRINT) for each in texts]
    table.menu()
    table.press(page.get_by_label("Large text"))
    page.reload()
    table.ready()
    expect(page.locator("html")).to_have_css("font-size", "20px")
    assert [fault for shape in reversed(SHAPES) for fault in crowding(table, *shape)] == []
    for each, size in zip(texts, usual, strict=True):
        assert page.locator(each).first.evaluate(PRINT) > 1.1 * size, each
    table.menu()
    assert page.locator("#sheet-menu .sheet-body").evaluate("it => it.scrollWidth <= it.clientWidth")
    assert faults_of(page) == []


def test_turns_are_spoken_only_if_asked_and_in_the_pages_language_and_never_ones_cards(site, new_page):
    table = phone(new_page, site)
    page = table.page
    page.add_init_script(VOICES)
    _, ravi = against_script(site, table)
    page.evaluate(GAIN_VOICES, [{"name": "French", "lang": "fr-FR", "localService": True}])
    table.menu()
    expect(page.get_by_label("Speak the turns aloud")).not_to_be_checked()
    table.press(page.get_by_label("Speak the turns aloud"))
    table.expect_text("#no-voice", "no voice for your language")
    voices = [("Online", "en-IN", False), ("American", "en-US", True), ("Indian", "en_IN", True)]
    page.evaluate(GAIN_VOICES, [{"name": n, "lang": tag, "localService": own} for n, tag, own in voices])
    expect(page.locator("#no-voice")).to_be_empty()
    table.choose("Close")
    assert page.evaluate("said") == []

    table.act("see")
    table.act("bet")
    ravi.ask({"type": "chat", "text": "Psst"})
    ravi.wait_state(lambda view: view["you"]["actions"])
    ravi.act("see")
    ravi.act("bet")
    table.act("show")
    table.expect_said("You hold")
    table.expect_said(" wins ")
    said = "\n".join(page.evaluate("said"))
    assert re.search(r"^Indian: .*plays a chaal of 20\. Your turn$", said, re.MULTILINE) and " wins " in said
    assert not re.search("hold|spades|hearts|clubs|diamonds|Psst", said)


GAMES = [
    *({"rules": {"boot": 10, "variant": key}} for key in ALL_VARIANTS),
    {"rules": {"boot": 10, "variant": "custom", "recipe": {"cards": 5}}},
    {"game": "dealer", "rules": {"boot": 20}},  # the other two against the house give a player no cards
]


@pytest.mark.parametrize(
    "games",
    [
        GAMES[:1],
        pytest.param(GAMES[1:10], marks=pytest.mark.long),
        pytest.param(GAMES[10:], marks=pytest.mark.long),
    ],
    ids=["classic", "more", "the rest"],
)
def test_no_tap_on_ones_own_cards_opens_the_menu(site, new_page, games):
    table = phone(new_page, site)
    page = table.page
    for game in games:
        alone(site, table, "Tara", 0 if "game" in game else 1, **game)
        if "game" in game:
            table.press("[data-spot=ante]")
            table.wait_view(lambda view: view["hand"]["clock"])
            table.act("ready")
            table.wait_offer("play")
        # The taps are to land, and not to play the hand out.
        page.evaluate("() => { WebSocket.prototype.send = () => {} }")
        for width, height in SHAPES[::2]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(BOXES)
            cards = page.locator(":is(.seat.own, [data-hand=own]) .playing-card:visible").all()
            for card in (cards[0], cards[-1]):
                box = card.bounding_box()
                for across, down in ((0.12, 0.5), (0.5, 0.93)):
                    page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])
                    assert page.locator(".sheet.open").count() == 0, (game, width, across, down)
        table.call("DELETE", f"tables/{table.code}/seats/me/")
