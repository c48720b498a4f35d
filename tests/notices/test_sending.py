"""Push and mail on their way out, to real servers on loopback."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import update_session_auth_hash
from django.test import Client
from django.utils.http import http_date
from django.utils.translation import gettext

from accounts.guests import create_guest
from games.notices import courier, outbox
from games.notices.models import Delivery, Lane, Message, Subscription, Topic
from games.notices.subscriptions import public_key
from tests.harness import free_port
from tests.languages.every import TRANSLATED, said
from tests.moderation.staff import browser_of
from tests.notices.people import deliver, phone_of, wants_mail
from tests.notices.push_service import push_service


def tell(player, topic=Topic.NIGHTS, title="Diwali"):
    outbox.tell([player.pk], topic, lambda: (title, "पत्ते"), "/clubs/")


@pytest.fixture
def asha(time):
    return create_guest("Asha")


def test_nothing_leaves_until_it_is_chosen(asha, service, inbox):
    tell(asha)
    assert not Delivery.objects.exists()
    phone = phone_of(asha, service)
    wants_mail(asha)
    phone.browser.post("/notices/choices/", {"push": ["starts", "nonsense"], "mail": ["nights"]})
    tell(asha, Topic.STARTS, "By push"), tell(asha, Topic.NIGHTS, "By\nmail"), tell(asha, Topic.TABLES)
    deliver()
    assert phone.titles == ["By push"] and phone.pushes[0].signer == public_key()
    assert inbox.next_letter()["Subject"] == "[Teen Patti] By mail" and inbox.letters.empty()


@pytest.mark.any_database
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_notice_is_in_its_readers_language(asha, service, language):
    phone = phone_of(asha, service)
    phone.browser.post("/language/", {"language": language})
    outbox.tell([asha.pk], Topic.CLUBS, lambda: (gettext("Clubs"), ""), "/")
    deliver()
    assert phone.titles == [said(language, "Clubs")]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured_and_the_retry_has_the_same_tag(asha, time, service, as_date):
    phone = phone_of(asha, service)
    phone.answers = [(429, {"Retry-After": http_date(time.now + 120) if as_date else "120"})]
    tell(asha)
    deliver()
    tell(asha, title="Holi")
    time.passes(119)
    deliver()
    assert len(phone.pushes) == 1
    time.passes(6)
    deliver()
    first, again = (each for each in phone.pushes if each.title == "Diwali")
    assert (first.tag, first.headers["Topic"]) == (again.tag, again.headers["Topic"])
    assert "Holi" in phone.titles and not Delivery.objects.exists()


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (400, True)])
def test_a_subscription_that_has_gone_is_dropped(asha, service, status, kept):
    phone_of(asha, service).answers = [(status, {})]
    tell(asha)
    deliver()
    assert Subscription.objects.exists() == kept and not Delivery.objects.exists()


def test_only_a_listed_service_is_taken_or_sent_to(asha, service, settings, tmp_path):
    with push_service(tmp_path) as other:
        browser, good = browser_of(asha), service.phone().subscription
        for endpoint in (
            other.phone().subscription["endpoint"],
            f"http://{service.host}/push/0",
            f"https://{service.host}@{other.host}/push/0",
            f"https://{other.host}\\@{service.host}/push/0",
            f"https://{other.host}#{service.host}/push/0",
            f"{service.url}/push/0\nHost: {other.host}",
            f"{service.url}/{'x' * 3000}",
        ):
            answer = browser.post("/notices/push/", {**good, "endpoint": endpoint}, follow=True)
            assert "not one that the site sends to" in answer.text
        for keys in ({"p256dh": "B" * 87}, {"auth": "short"}, {"p256dh": ""}):
            assert "keys that" in browser.post("/notices/push/", {**good, **keys}, follow=True).text
        assert not Subscription.objects.exists()

        phone = phone_of(asha, service)
        phone.answers = [(307, {"Location": f"{other.url}/push/0"})]
        tell(asha)
        deliver()
        settings.PUSH_SERVICES = []
        tell(asha)
        deliver()
        assert (service.asked, other.asked) == (1, 0) and not Delivery.objects.exists()


def test_push_outlasts_a_new_session_key_and_ends_with_the_login(asha, service, rf):
    phone, request = phone_of(asha, service), rf.get("/")
    request.session, request.user = phone.browser.session, asha
    update_session_auth_hash(request, asha)
    request.session.save()
    tell(asha)
    deliver()
    tell(asha, title="After signing out")
    request.session.flush()
    deliver()
    assert phone.titles == ["Diwali"]


def test_a_shared_phone_is_not_sent_its_last_users_notices(asha, service):
    phone = phone_of(asha, service)
    tell(asha)
    browser_of(create_guest("Ravi")).post("/notices/push/", phone.subscription)
    deliver()
    assert phone.pushes == []


def test_what_a_dead_courier_took_leaves_later_under_the_same_message_id(asha, time, inbox, monkeypatch):
    wants_mail(asha)
    tell(asha)
    with monkeypatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr(courier, "_record", lambda *results: 1 / 0)
        deliver()
    deliver()
    assert inbox.letters.qsize() == 1
    time.passes(courier.CLAIMS[Lane.MAIL].total_seconds())
    deliver()
    first, again = inbox.next_letter(), inbox.next_letter()
    assert first["Message-ID"] == again["Message-ID"] and not Delivery.objects.exists()
    assert "पत्ते" in first.get_content() and first["To"] == "asha@example.org"


def test_mail_waits_for_a_server_that_is_down_until_it_is_too_late(asha, time, inbox, settings):
    wants_mail(asha)
    settings.EMAIL_PORT = free_port()
    tell(asha)
    outbox.tell([asha.pk], Topic.STARTS, lambda: ("Now", ""), "/", until=outbox.now() + timedelta(minutes=1))
    deliver()
    settings.EMAIL_PORT = inbox.port
    time.passes(61)
    deliver()
    assert inbox.next_letter()["Subject"].endswith("Diwali") and inbox.letters.empty()


def test_one_tap_stops_mail_with_no_login_even_behind_a_closed_door(asha, inbox, settings):
    wants_mail(asha)
    tell(asha)
    deliver()
    letter, stranger = inbox.next_letter(), Client(enforce_csrf_checks=True)
    link = re.fullmatch("<(.+)>", letter["List-Unsubscribe"].strip())[1]
    assert link in letter.get_content() and letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    settings.DOOR = "invitation"
    assert "Stop them" in stranger.get(link).text
    tell(asha)
    assert Delivery.objects.exists()
    assert "are stopped" in stranger.post(link, {"List-Unsubscribe": "One-Click"}).text
    deliver()
    assert inbox.letters.empty() and stranger.get("/notices/stop/wrong/").status_code == 404


def test_a_letter_to_a_stranger_leaves_no_copy_and_can_be_stopped_for_good(time, inbox):
    letter = outbox.Letter("Om@example.org", "Join us", "A secret link")
    assert outbox.mail([letter], "http://localhost") == [letter]
    deliver()
    assert not Message.objects.exists()
    Client().post(inbox.next_letter()["List-Unsubscribe"].strip(" <>"))
    assert outbox.mail([letter._replace(address="om@example.org")], "http://localhost") == []
