"""Readers of two languages and two directions at one table, and the scripts' plurals, dates and graphemes."""

import re

import icu
from playwright.sync_api import expect

from accounts.text import graphemes
from tests.browser.table import CALL_EXPORT, phone
from tests.languages.every import TRANSLATED, said
from tests.languages.test_direction import INITIALS

LEFT_EDGES = "all => all.map(it => it.getBoundingClientRect().left)"
OVER_ALL = """async (counts) => {
    const text = await import(new URL("text.js", document.querySelector("[type=module]").src));
    translations.texts.one = ["one", "other"];
    const date = new Date(2031, 2, 25).toLocaleString(text.LOCALE, { day: "numeric", year: "numeric" });
    return [counts.map(count => text.ngettext("one", "", count)), text.ngettext("new", "news", 0), date];
}"""


def test_each_reads_their_own_language_and_the_table_keeps_its_order(site, new_page):
    host = site.guest("Ravi")
    code = host.open_table(turn_seconds=300, seats=4)
    host.call("PATCH", f"tables/{code}/", paused=True)
    host.sit(code)
    host.connect(code)
    urdu = phone(new_page, site, locale="ur-IN").join(code, "عائشہ").sit()
    tamil = phone(new_page, site, locale="ta-IN").join(code, "శ్రీనివాస్").sit()
    host.call("PATCH", f"tables/{code}/", paused=False)
    urdu.wait_hand()
    urdu.press(".bar [data-opens=chat]")
    urdu.choose(said("ur", "Well played!", "djangojs"))
    tamil.expect_text("#chat-lines", said("ta", "Well played!", "djangojs"))

    taken = {each["seat"] for each in urdu.view["seats"]}
    for reader in (urdu, tamil):
        own = reader.view["you"]["seat"]
        in_turn = [seat % 4 for seat in range(own + 1, own + 4) if seat % 4 in taken]
        left, right = (reader.seat(seat).evaluate_all(LEFT_EDGES) for seat in in_turn)
        assert left < right, "Play goes clockwise."
    urdu.act("see")
    edges = urdu.page.locator(".seat.own .playing-card").evaluate_all(LEFT_EDGES)
    assert edges == sorted(edges)
    tamil.expect_said("\u2068عائشہ\u2069")
    expect(urdu.seat(tamil.view["you"]["seat"]).locator(".seat-avatar")).to_have_text(re.compile("^శ్రీ$"))

    def call(reader, file, name, *values):
        return reader.page.evaluate(CALL_EXPORT, [file, name, list(values)])

    named = {"name": "Asha 2", "cards": "9-8-7", "amount": "1,500"}
    assert call(urdu, "site/text.js", "interpolate", "%(name)s %(cards)s %(amount)s", named) == (
        "\u2068Asha 2\u2069 \u20689-8-7\u2069 1,500"
    )
    assert [call(tamil, "table/words.js", "graphemes", name) for name in INITIALS] == list(
        map(graphemes, INITIALS)
    )
    assert call(tamil, "table/words.js", "brief", "వేంకటలక్ష్మీనారాయణ") == "వేంకటల…"


def test_the_scripts_count_and_write_dates_as_each_language_does(site, new_page):
    page = new_page(base_url=site.url)
    for language in TRANSLATED:
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        page.goto("/about/")
        forms, untranslated, date = page.evaluate(OVER_ALL, [0, 1, 2])
        assert forms == [icu.PluralRules.forLocale(icu.Locale(language)).select(n) for n in (0, 1, 2)]
        assert untranslated == "news" and "25" in date and "2031" in date, language
