import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client

pytestmark = pytest.mark.django_db


def test_the_browser_picks_the_language_until_the_switch_is_used(client):
    hindi = {"Accept-Language": "hi-IN,hi;q=0.9"}
    assert '<html lang="hi"' in client.get("/rules/", headers=hindi).text
    assert client.post("/language/", {"language": "en", "next": "/rules/"}).url == "/rules/"
    assert '<html lang="en"' in client.get("/rules/", headers=hindi).text


@pytest.mark.parametrize(("cookie", "shown"), [("dark", True), ("light", True), ("plaid", False)])
def test_a_page_arrives_in_the_chosen_theme(client, cookie, shown):
    client.cookies["theme"] = cookie
    assert (f'data-theme="{cookie}"' in client.get("/rules/").text) is shown


def test_the_manifest_names_icons_that_exist(client):
    icons = client.get("/manifest.json").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in icons)


def test_errors_get_pages_of_our_own(client):
    assert "There is no such page" in client.get("/nowhere/").text
    assert "That form has expired" in Client(enforce_csrf_checks=True).post("/play/").text


@pytest.mark.parametrize("name", ["400", "403", "500"])
def test_an_error_page_needs_no_request_and_no_database(name, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Go to the home page" in render_to_string(f"{name}.html")


def test_a_card_says_its_name_and_a_hidden_one_says_nothing():
    drawn = Template('{% load look %}{% card "TH" %}|{% card None %}').render(Context()).split("|")
    assert 'data-suit="H"' in drawn[0] and 'aria-label="10 of hearts"><b>10</b>' in drawn[0]
    assert "data-suit" not in drawn[1] and "Face-down card" in drawn[1]
