"""A page downloads its own scripts' texts, in its own language, and those of lazy scripts only later."""

import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.staticfiles import finders

from games.engine.catalog import GAMES
from games.http import module_imports, script_texts
from games.http.module_imports import ever, reached, source_of
from tests.languages.every import TRANSLATED, asking_for, said
from tests.messages import ROOT, catalog_path, translated
from tests.moderation.staff import browser_of
from tests.plays import Game

pytestmark = pytest.mark.django_db


def texts_at(client, address):
    return json.loads(re.search(r"texts:(.*),form:", client.get(address).text)[1])


def table_of(game):
    return ("table/main.js", f"table/games/{game}/game.js")


def test_the_texts_are_kept_only_under_their_own_digest(client):
    page = client.get("/", headers=asking_for("hi")).text
    address = unescape(re.search(r'src="(/text/[^"]+)"', page)[1])
    assert "immutable" in client.get(address)["Cache-Control"]
    assert client.get("/text/hi.0123456789ab.js")["Cache-Control"] == "no-store"
    for wrong in ("xx.0.js", "hi.0.js?for=chess.js", "hi.0.js?for=../web/table.py"):
        assert client.get(f"/text/{wrong}").status_code == 404
    assert "/text/" not in client.get("/").text


def test_a_table_downloads_the_texts_of_its_own_game_and_of_no_other(client):
    def has(*scripts):
        texts = texts_at(client, script_texts.part_for("hi", scripts).address)
        return [text in texts for text in ("Side show", "Andar wins", "Last results")]

    assert has() == [True, True, True]
    assert has(*table_of("teen_patti")) == [True, False, False]
    assert has(*table_of("andar_bahar")) == [False, True, True]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_table_gets_its_readers_language(client, language):
    texts = texts_at(client, script_texts.part_for(language, table_of("teen_patti")).address)
    assert texts.get("Side show", "Side show") == said(language, "Side show", "djangojs")


def test_every_text_and_every_script_of_the_table_is_found():
    scripts = {
        path.relative_to(ROOT / "games/static").as_posix() for path in ROOT.glob("games/static/**/*.js")
    }
    found = {text for name in scripts for text in script_texts.texts_in(name)}
    assert {text for _, text, _ in translated(catalog_path("hi", "djangojs"))} - found == set()
    at_a_table = {name for game in GAMES for name in reached(table_of(game), ever)}
    with_texts = {name for name in scripts if name.startswith("table/") and "gettext(" in source_of(name)}
    assert with_texts - at_a_table == set(), 'Import it as `import("./…")`, with its whole name in quotes.'


def test_a_page_that_names_its_scripts_names_all_that_have_texts(client):
    game = Game("Asha")
    named = browser_of(game.players[0])
    visits = [(client, "/"), (client, "/join/"), (named, "/"), (named, "/learn/"), (named, "/quiz/")]
    for browser, path in [*visits, (named, f"/t/{game.table.code}/")]:
        page = browser.get(path, headers=asking_for("ur")).text
        address = unescape(re.search(r'src="(/text/[^"]+)"', page)[1])
        covered = reached([script_texts.ON_EVERY_PAGE, *parse_qs(urlsplit(address).query)["for"]], ever)
        loaded = reached(re.findall(r'type="module" src="/static/([^"]+)"', page), ever)
        assert [name for name in loaded if name not in covered and script_texts.texts_in(name)] == [], path


@pytest.fixture
def scripts(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    yield tmp_path
    finders.get_finder.cache_clear()
    for cached in (source_of, module_imports.unasked, ever, script_texts.part_for):
        cached.cache_clear()


def test_the_texts_behind_when_used_wait_in_a_second_part(scripts):
    for name, source in {
        "page": 'import "./near.js";\nimport("./soon.js");\nwhenUsed(() =>\n  import("./lazy.js"),\n);',
        "near": '/** @type {import("./none.js").Type} */\ngettext("Chaal");',
        "soon": 'gettext("Pack");',
        "lazy": 'import { a } from "./deep.js";\ngettext("Chaal");',
        "deep": 'gettext("Side show");',
    }.items():
        (scripts / f"{name}.js").write_text(source)
    first, later = (script_texts.part_for("hi", ("page.js",), later) for later in (False, True))
    assert [f'"{text}"' in first.content.decode() for text in ("Chaal", "Pack", "Side show")] == [
        True,
        True,
        False,
    ]
    assert list(json.loads(later.content)) == ["Side show"] and later.address in first.content.decode()
