"""No button overflows at 320 px, on any page or at any game's table, in any language."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.engine import ranking
from games.engine.catalog import GAMES
from tests.browser.table import against_script, phone
from tests.browser.test_learning import Learner
from tests.browser.test_table_house import open_for
from tests.harness.needs import need
from tests.languages.every import LANGUAGES, said
from tests.languages.looking import NARROW, Looker
from tests.roles.conftest import cast_site  # noqa: F401
from tests.roles.test_accessibility import pages

HOUSE_GAMES = [key for key, game in GAMES.items() if game.has_bank]
OPEN_PAGES = ("/", "/new/", "/nights/new/", "/accounts/login/")
LARGE_TEXT = [f"{each}-IN-large" for each in LANGUAGES]
KINDS = [name for name, _ways in ranking.KINDS.values()]
STANDINGS = ("Blind", "Seen", "Packed", "All-in", "Lost", "Away", "Leaving", "Sitting out", "Next hand")


def each_language(*quick):
    return [
        pytest.param(each, id=f"{each}-IN", marks=[pytest.mark.long] * (each not in quick))
        for each in LANGUAGES
    ]


def each_look(*quick):
    return [*each_language(*quick), *(pytest.param(each, marks=pytest.mark.long) for each in LARGE_TEXT)]


@pytest.fixture
def table(site, new_page, look):
    need("fonts")
    table = phone(new_page, site, **NARROW, locale=f"{look[:2]}-IN", is_mobile=False)
    if look in LARGE_TEXT:
        table.page.add_init_script("localStorage['teenpatti.large_text'] = true")
    return table


def look_into_the_sheets(looker):
    page = looker.page
    for name in page.eval_on_selector_all(
        "[data-opens]", "all => [...new Set(all.map(it => it.dataset.opens))]"
    ):
        page.locator(f"[data-opens={name}]").first.dispatch_event("click")
        expect(page.locator(f"#sheet-{name}")).to_be_visible()
        page.eval_on_selector_all(".sheet.open details", "all => all.forEach(it => it.open = true)")
        looker.look(name)
    page.keyboard.press("Escape")


def test_a_button_that_spills_or_splits_a_word_is_noticed(new_page):
    looker = Looker(new_page(**NARROW), "spoilt")
    looker.page.set_content("""<style>button { width: 50px; padding: 0 }</style>
        <button>Go on</button><button>Unmistakable</button>
        <button style="height: 20px">a b c d e f g h i j</button>
        <button style="word-break: break-all">Unbreakable</button>
        <button style="margin-left: 300px">Far</button>""")
    looker.look("page")
    assert [fault.removeprefix("page: ") for fault in looker.faults] == [
        "spills: Unmistakable",
        "spills: a b c d e f g h i j",
        "a word is split: Unbreakable",
        "off the screen: Far",
        "scrolls sideways",
    ]


@pytest.mark.parametrize("look", each_look("ta"))
def test_teen_patti_and_the_way_to_it_fit(site, table, look):
    looker, page = Looker(table.page, f"{look}-teen_patti"), table.page
    for path in OPEN_PAGES:
        page.goto(path)
        looker.look(path)
    table.press(".languages summary")
    looker.look("languages")
    host, _ravi = against_script(site, table, {"boot": 10, "seen_may_show_blind": True})
    host.call("PATCH", f"tables/{table.code}/", paused=True, host=table.id)
    table.wait_view(lambda view: view["table"]["host"] == table.id)
    looker.look("blind")
    page.eval_on_selector("#toast", "it => it.replaceChildren()")
    table.act("see")
    looker.look("seen")
    table.press(table.button("other"))
    looker.look("amount")
    page.keyboard.press("Escape")
    table.press(table.button("pack"))
    looker.look("packing")
    table.act("show")
    looker.look("shown")
    tags = [said(look[:2], text, "djangojs") for text in (*KINDS, *STANDINGS)]
    looker.try_in(table.seat(1).locator(".seat-tag"), tags)
    look_into_the_sheets(looker)
    looker.finish()


@pytest.mark.parametrize("look", each_look())
@pytest.mark.parametrize("game", HOUSE_GAMES)
def test_a_game_against_the_house_fits(site, table, look, game):
    looker = Looker(table.page, f"{look}-{game}")
    open_for(site, table, game, pause_seconds=30)
    looker.look("no wager")
    table.press("[data-spot=ante]" if game == "dealer" else table.page.locator("[data-spot]").first)
    looker.look("a wager")
    table.press("#act-ready")
    if game == "dealer":
        table.wait_offer("play")
        looker.look("the choice")
        table.press("#act-play")
    table.wait_view(lambda view: view["hand"]["over"])
    looker.look("the result")
    if game != "andar_bahar":
        for caption in table.page.locator(".hand .caption").all():
            whose = caption.inner_text().split(" · ")[0]
            looker.try_in(caption, [f"{whose} · {said(look[:2], kind)}" for kind in KINDS])
    look_into_the_sheets(looker)
    looker.finish()


@pytest.mark.parametrize("look", each_look())
def test_every_step_of_the_guided_game_fits(table, look):
    page = table.page
    learner, looker = Learner(table), Looker(page, f"{look}-guide")
    assert page.locator("html.large-text").count() == (look in LARGE_TEXT)
    for step in learner.follow():
        looker.look(step)
        expect(page.locator(".dock")).to_be_in_viewport(ratio=1)
    looker.finish()


@pytest.mark.parametrize("language", each_language())
def test_every_page_of_a_player_or_a_host_fits(cast_site, new_page, language):  # noqa: F811
    need("fonts")
    site, names, logins = cast_site
    page = new_page(**NARROW, reduced_motion="reduce", locale=f"{language}-IN", base_url=site.url)
    looker = Looker(page, f"{language}-pages")
    for role, row in pages():
        if row.address.startswith("/admin/"):
            continue
        page.context.clear_cookies()
        if role in logins:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": logins[role][1], "url": site.url}
            page.context.add_cookies([cookie])
        assert page.goto(row.filled(names)[0]).status == 200, row
        if page.locator("#status").count():
            page.locator("body[data-ready]").wait_for(state="attached")
        looker.look(row.address)
        if page.eval_on_selector_all("main details", "all => all.map(it => it.open = true)"):
            looker.look(f"{row.address} unfolded")
    looker.finish()
