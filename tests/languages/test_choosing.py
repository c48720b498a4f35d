"""Choosing a language, what follows from the choice, and correcting a translation."""

import re
from datetime import UTC, datetime
from gettext import c2py

import icu
import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.utils import translation
from django.utils.html import escape

from accounts.guests import create_guest
from accounts.models import Player
from games.moderation.models import Report
from tests.languages.every import LANGUAGES, TRANSLATED, asking_for, said
from tests.messages import LOCALE, locales
from tests.moderation.staff import Desk, browser_of
from tests.plays import Game

pytestmark = pytest.mark.django_db
WARNING = "An AI model made the translations, so they may have mistakes."


def test_the_settings_and_the_catalogs_name_the_same_languages():
    assert sorted(TRANSLATED) == locales()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_chooser_names_each_language_in_itself_and_owns_up_to_the_model(language):
    game = Game("Asha")
    asha = browser_of(game.players[0])
    asha.post("/language/", {"language": language})
    for path, choosers in (("/rules/", 1), ("/profile/", 2), (f"/t/{game.table.code}/", 1)):
        page = asha.get(path).text
        assert f'<html lang="{language}"' + ' dir="rtl"' * (language == "ur") + ">" in page
        assert re.findall(r'name="language" value="(\w+)"[^>]*>([^<]+)', page) == settings.LANGUAGES
        assert page.count(escape(said(language, WARNING))) == page.count("/notices/correction/") == choosers


@pytest.mark.parametrize("language", TRANSLATED)
def test_plurals_follow_unicodes_rules(language):
    rules = icu.PluralRules.forLocale(icu.Locale(language))
    for path in LOCALE.glob(f"**/{language}/LC_MESSAGES/*.po"):
        formula = re.search(r"plural=([^;]+);", path.read_text(encoding="utf-8"))[1]
        assert list(map(c2py(formula), range(30))) == [rules.select(n) != "one" for n in range(30)], path


@pytest.mark.parametrize("language", TRANSLATED)
def test_dates_have_the_day_first_and_latin_digits(language):
    written = Template("{{ at }}|{{ at|date }}|{{ at|date:'SHORT_DATE_FORMAT' }}|{{ 1.5|floatformat:2 }}")
    with translation.override(language):
        *dates, number = written.render(Context({"at": datetime(2031, 3, 25, 9, tzinfo=UTC)})).split("|")
    assert number == "1.50" and all(re.match(r"25\D.*2031", each) for each in dates), dates


def test_notices_follow_the_browsers_language_until_one_is_chosen():
    browser = Client(headers=asking_for("ta"))
    browser.post("/join/", {"player_name": "Meena"})
    assert Player.objects.get(name="Meena").language == "ta"
    browser.post("/language/", {"language": "en"})
    del browser.cookies[settings.LANGUAGE_COOKIE_NAME]
    browser.post("/notices/choices/")
    assert Player.objects.get(name="Meena").language == "en"


@pytest.mark.parametrize(("language", "shown"), [("hi", "hi"), ("ur", "en"), ("gu", "en")])
def test_the_desk_is_wholly_english_where_it_has_no_translation(language, shown):
    page = Desk().client.get("/admin/", headers=asking_for(language)).text
    assert f'<html lang="{shown}">' in page


def test_a_correction_reaches_the_desk_and_its_answer_comes_back():
    meena, desk = browser_of(create_guest("Meena")), Desk()
    assert 'value="ta" selected' in meena.get("/notices/correction/", headers=asking_for("ta")).text
    correction = {"language": "ta", "wrong": "<b>மேசை</b>", "better": "டேபிள்"}
    for _twice in range(2):
        assert "Your correction" in meena.post("/notices/correction/", correction, follow=True).text
    meena.post("/notices/correction/", {"language": "ta", "wrong": "x" * 240, "better": "y" * 240})
    first, _second = Report.objects.order_by("pk")
    assert "Correct a translation (ta)" in desk.page("reports/")
    assert "✗ &lt;b&gt;மேசை&lt;/b&gt; ✓ டேபிள்" in desk.page(f"reports/{first.pk}/")
    desk.send(f"reports/{first.pk}/", form="decision", outcome="uphold", reason="Changed, thank you.")
    assert "Changed, thank you." in meena.get("/notices/").text


@pytest.mark.parametrize("wrong", [" \u200b", "x" * 241])
def test_a_correction_that_is_empty_or_too_long_is_kept_in_its_form(wrong):
    form = {"language": "ta", "wrong": wrong, "better": "டேபிள்"}
    answer = browser_of(create_guest("Meena")).post("/notices/correction/", form)
    assert answer.status_code == 400 and "டேபிள்" in answer.text and not Report.objects.exists()
