"""Hosting from a ready-made choice, without scripts: the host's seat, and what the next form remembers."""

import pytest

from accounts.wallets import funds
from games.engine import Rules
from games.engine.teen_patti.rules import party
from games.engine.teen_patti.variant_keys import diwali_mix
from games.models import Night, Table

pytestmark = pytest.mark.django_db


def send(browser, address, **changes):
    """Posts the form as its page shows it, with these changes."""
    form = browser.get(address).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    if hasattr(form, "ready_made"):
        shown["ready_made"] = form.ready_made_chosen()
    return browser.post(address, shown | changes, follow=True)


def test_the_host_lands_seated_and_the_invitation_opens_once(visit):
    asha = visit("Asha")
    page = send(asha, "/new/", ready_made="diwali_mix", boot="50")
    table = Table.objects.get()
    assert (table.rules, table.variants, table.goes_round) == (party(50), diwali_mix(6), True)
    assert table.seats.get(player=asha.player).stack == 5000
    assert (
        page.context["config"]["invite"] and "invite" not in asha.get(f"/t/{table.code}/").context["config"]
    )


def test_a_field_changed_by_hand_stands_against_the_ready_made_choice(visit):
    send(visit("Asha"), "/new/", ready_made="party", variant="muflis")
    assert Table.objects.get().rules == party(10).with_variant("muflis")


def test_a_host_who_cannot_pay_for_a_seat_still_gets_the_table_and_is_told_why(visit):
    asha = visit("Asha")
    page = send(asha, "/new/", boot="5000")
    assert not Table.objects.get().seats.exists() and funds(asha.player).balance == 10_000
    assert "Your wallet holds" in str(*page.context["messages"]) and "invite" not in page.context["config"]


def test_the_next_table_starts_from_the_last_but_for_its_name_and_its_listing(visit):
    asha = visit("Asha")
    own = {"preset": "own", "pot_limit": "900", "variant": "lineup", "variants": ["muflis", "ak47"]}
    send(asha, "/new/", ready_made="own", **own, seats="9", untimed="on", name="Holi", listed="on")
    assert asha.get("/new/").context["form"].ready_made_chosen() == "own"
    send(asha, "/new/")
    first, second = Table.objects.order_by("pk")
    for key in ("rules", "variants", "goes_round", "seat_count", "untimed"):
        assert getattr(first, key) == getattr(second, key), key
    assert (second.rules.pot_limit, second.untimed, second.name, second.listed) == (900, True, "", False)


def test_a_program_s_post_gets_the_usual_table_and_no_seat_whatever_was_chosen_last(visit):
    asha = visit("Asha")
    send(asha, "/new/", ready_made="diwali_mix", seats="9")
    asha.post("/new/", {"preset": "own", "boot": "10"})
    table = Table.objects.latest("pk")
    assert (table.rules, table.variants, table.seat_count, table.seats.count()) == (Rules(10), [], 6, 0)


def test_a_table_against_the_house_is_remembered_and_its_limit_follows_a_new_wager(visit):
    asha = visit("Asha")
    send(asha, "/new/?game=dealer", boot="40", seats="3")
    assert asha.get("/new/?game=dealer").context["form"]["boot"].value() == "40"
    send(asha, "/new/?game=dealer", boot="20")
    table = Table.objects.latest("pk")
    assert (table.rules.max_wager, table.seat_count, table.seats.count()) == (2000, 3, 1)


def test_a_night_takes_one_button_enters_its_host_and_is_remembered(visit):
    asha = visit("Asha")
    page = send(asha, "/nights/new/", ready_made="quick", chips="2,000", bots="2", zone="UTC")
    assert "You are in" in page.text
    assert asha.get("/nights/new/").context["form"].ready_made_chosen() == "quick"
    send(asha, "/nights/new/", ready_made="diwali", plays="", zone="UTC")
    first, second = Night.objects.order_by("pk")
    assert (first.name, first.kind, first.level_seconds) == ("Teen Patti night", "knockout", 180)
    assert (second.kind, second.length_seconds, second.chips, second.goes_round) == (
        "timed",
        7200,
        2000,
        True,
    )
    assert list(second.entrants.values_list("bot_level", flat=True)) == ["medium"] * 2
