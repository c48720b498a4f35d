"""Every text that a player meets has a sound translation. `make messages` adds new ones to the catalogs."""

import re
import shutil
from pathlib import Path

import allauth
import polib
import pytest
from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.utils import translation
from django.utils.html import escape

from accounts.refusals import Refused
from games.engine import VARIANTS
from tests.harness.needs import need
from tests.languages.every import TRANSLATED, asking_for, said, waiting
from tests.messages import (
    DOMAINS,
    LIBRARIES,
    LOCALE,
    ROOT,
    WAITING,
    catalog_path,
    extract,
    key_of,
    library_texts,
    texts,
    translated,
)
from tests.plays import Game

ALLAUTH = Path(allauth.__file__).parent
HINDI = {"Accept-Language": "hi"}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd%]|%|\{[\w:]*\}")
TAG = re.compile(r"<[^>]+>")
# Templates of allauth's features that the settings leave off, or that only a replaced template includes.
UNUSED = re.compile(
    r"phone|_code[._]|trust|by_passkey|signup_form|unknown_account|verified_email_required"
    r"|^account/email\.html|^socialaccount/snippets/login"
)


def markup(text: str) -> list[str]:
    return sorted(PLACEHOLDER.findall(text) + TAG.findall(text))


def keeps_markup(entry: polib.POEntry) -> bool:
    if not entry.msgid_plural:
        return markup(entry.msgstr) == markup(entry.msgid)
    *others, last = (markup(text) for _, text in sorted(entry.msgstr_plural.items()))
    one, many = markup(entry.msgid), markup(entry.msgid_plural)
    return last == many and all(form in (one, many) for form in others)


@pytest.fixture(scope="module")
def marked():
    need("gettext")
    return texts()


@pytest.mark.parametrize("locale", TRANSLATED)
def test_every_text_for_players_and_hosts_is_translated_or_listed_as_new(locale, marked):
    demanded = {(LOCALE, domain): marked[LOCALE, domain] for domain in DOMAINS}
    for (folder, domain), entries in {**demanded, (LIBRARIES, "django"): library_texts()}.items():
        known = translated(catalog_path(locale, domain, folder))
        missing = {each.msgid for each in entries if key_of(each) not in known}
        assert missing - waiting() == set(), "Run `make messages`."


def test_the_desk_s_texts_are_apart_from_the_players(marked):
    players, scripts, staff = ({entry.msgid for entry in part} for part in marked.values())
    assert "It is another player's turn." in players and "Chaal" in scripts
    assert "To judge report %(number)s" in staff - players


@pytest.mark.long
def test_a_release_has_no_text_that_waits_for_its_translation():
    assert [entry.msgid for entry in polib.pofile(str(WAITING))] == []


def test_no_text_in_a_script_escapes_extraction(marked):
    """Older versions of xgettext skip what is inside a template literal."""
    known = {entry.msgid for entry in marked[LOCALE, "djangojs"]}
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("*/static/**/*.js"))
    assert set(re.findall(r'\bn?gettext\(\s*"([^"\\]+)"', source)) - known == set()


@pytest.mark.parametrize("path", sorted(str(path.relative_to(ROOT)) for path in LOCALE.glob("**/*.po")))
def test_translations_keep_their_placeholders_and_tags(path):
    catalog = polib.pofile(str(ROOT / path)).translated_entries()
    assert [entry.msgid for entry in catalog if not keeps_markup(entry)] == []


@pytest.mark.parametrize("wrong", ["<b>नाम</b>", "<b>%(nam)s</b>", "%(name)s", "<b>%(name)s</b> 5%"])
def test_a_changed_placeholder_or_tag_is_noticed(wrong):
    assert not keeps_markup(polib.POEntry(msgid="<b>%(name)s</b>", msgstr=wrong))


def test_the_allauth_templates_in_use_are_in_the_catalogs(tmp_path, marked):
    for app in ("account", "mfa", "socialaccount"):
        for path in (ALLAUTH / "templates" / app).rglob("*.*"):
            name = path.relative_to(ALLAUTH / "templates").as_posix()
            if not UNUSED.search(name) and not (ROOT / "templates" / name).exists():
                shutil.copy(path, tmp_path / name.replace("/", "-"))
    shown = extract(tmp_path, "django")
    assert "Change Password" in [entry.msgid for entry in shown]
    # Not the staff catalog, which only Hindi has.
    listed = {key_of(entry) for entry in (*marked[LOCALE, "django"], *library_texts())}
    assert [each.msgid for each in shown if key_of(each) not in listed] == [], "Add to locale/libraries/hi/."


@pytest.mark.parametrize("adapter", [DefaultAccountAdapter, DefaultMFAAdapter, DefaultSocialAccountAdapter])
@pytest.mark.parametrize("language", TRANSLATED)
def test_allauths_form_errors_are_translated(adapter, language):
    with translation.override(language):
        texts = {str(text) for text in adapter.error_messages.values()} - waiting()
    assert [text for text in texts if text.isascii() and "phone" not in text.lower()] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_engines_variants_are_translated(language):
    with translation.override(language):
        assert all(translation.gettext(each.rule) == said(language, each.rule) for each in VARIANTS.values())


def test_an_engine_refusal_arrives_in_hindi(db):
    game = Game("Asha", "Ravi").deal()
    with translation.override("hi"), pytest.raises(Refused) as refusal:
        game.script("bet 21")
    assert refusal.value.message == "ब्लाइंड चाल 10 से 20 तक होती है, 21 नहीं।"


def test_api_refusals_arrive_in_hindi(visit):
    asha = visit("Asha")
    assert asha.get("/api/v1/tables/k7m2q9xd/", headers=HINDI).json()["detail"] == "इस कोड की कोई टेबल नहीं है।"
    answer = asha.post(
        "/api/v1/tables/", {"rules": {"boot": 10}, "seats": "x"}, "application/json", headers=HINDI
    )
    assert answer.json()["fields"] == {"seats": ["पूरी संख्या लिखें।"]}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_weak_password_is_refused_in_each_language(client, db, language):
    form = {"name": "Asha", "password1": "1234"}
    page = client.post("/accounts/signup/", form, headers=asking_for(language)).text
    for text in {"This field is required.", "This password is entirely numeric."} - waiting():
        assert escape(said(language, text)) in page
    assert f'<html lang="{language}"' in page
