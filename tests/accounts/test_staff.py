import pytest

from tests.accounts.visitors import PASSWORD, Visitor, admin, code_for, give_authenticator, member

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def hosted(settings):
    settings.STAFF_NEED_SECOND_FACTOR = True


def test_the_admins_own_login_form_signs_nobody_in():
    admin()
    visitor = Visitor()
    answer = visitor.post("/admin/login/?next=/admin/", {"username": "meera", "password": PASSWORD})
    assert answer.url == "/accounts/login/?next=%2Fadmin%2F" and visitor.player is None
    assert member("Asha").get(PLAYERS, follow=True).status_code == 403


@pytest.mark.parametrize("path", ["/admin/", PLAYERS, "/admin/no/such/page/"])
def test_hosted_staff_with_no_second_factor_are_sent_to_add_one(hosted, path):
    meera = admin()
    assert meera.get(path).url == meera.post(path).url == "/accounts/2fa/"
    assert "Staff need a second factor" in meera.text("/accounts/2fa/")


def test_a_session_older_than_the_factor_must_show_it_and_cannot_add_its_own(hosted):
    meera = admin()
    secret = give_authenticator(meera.player)
    meera.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for path in ("/accounts/2fa/webauthn/add/", "/accounts/2fa/recovery-codes/generate/", PLAYERS):
        asked = meera.get(path).url
        assert asked.startswith("/accounts/2fa/reauthenticate/")
    assert meera.post(asked, {"code": code_for(secret)}).url == PLAYERS
    assert meera.get(PLAYERS).status_code == 200


def test_signing_in_with_a_factor_opens_the_admin_and_its_code_works_once(hosted):
    code, first, second = code_for(give_authenticator(admin().player)), Visitor(), Visitor()
    for visitor in (first, second):
        visitor.post(visitor.sign_in("meera").url, {"code": code})
    assert first.get(PLAYERS).status_code == 200 and second.player is None


def test_a_code_may_be_typed_in_devanagari_and_is_then_spent_in_any_digits(hosted):
    code, first, second = code_for(give_authenticator(admin().player)), Visitor(), Visitor()
    in_devanagari = code.translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    first.post(first.sign_in("meera").url, {"code": f"{in_devanagari[:3]} {in_devanagari[3:]}"})
    second.post(second.sign_in("meera").url, {"code": code})
    assert first.get(PLAYERS).status_code == 200 and second.player is None


def test_the_admin_shows_no_secret_of_a_second_factor_but_can_remove_a_lost_one():
    meera, asha = admin(), member("Asha").player
    give_authenticator(asha)
    assert meera.get("/admin/mfa/authenticator/").status_code == 404
    assert meera.get(f"{PLAYERS}{asha.pk}/change/").status_code == 200
    meera.post(PLAYERS, {"action": "remove_second_factors", "_selected_action": asha.pk})
    assert Visitor().sign_in("asha").url == "/"


def test_a_guest_cannot_be_made_staff():
    guest = Visitor().join("Asha").player
    answer = admin().post(f"{PLAYERS}{guest.pk}/change/", {"name": "Asha", "is_active": 1, "is_staff": 1})
    assert "Only a member can be staff" in answer.text
