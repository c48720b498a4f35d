import pytest
from django.test import Client

from accounts.guests import create_guest
from accounts.wallets import funds
from games.ladder.progress import progress_of
from games.ladder.rungs import RUNGS
from games.models import Action, Hand, Night, Presence, Seat, clock
from games.nights import hosting
from games.nights.bots import KEPT_PAUSED
from games.nights.standings import latest_nights
from games.notices.models import Recipient
from games.profile.deletion import delete_account
from games.profile.tidying import tidy
from games.tables.seats import own_seat
from tests.ladder.climber import Climber
from tests.limits.test_tidying import grow_old
from tests.plays import assert_books_are_sound, refused


def stays(offers):
    return min(offers, key=lambda offer: offer.type not in ("show", "bet", "all_in", "accept"))


def test_a_stranger_gives_a_name_and_lands_seated_and_every_further_tap_leads_there_too(time):
    browser = Client()
    assert "player_name" in browser.post("/knockout/").text
    assert browser.post("/knockout/", {"player_name": " "}).status_code == 400
    first = browser.post("/knockout/", {"player_name": "Asha"}).url
    assert browser.post("/knockout/").url == browser.post("/knockout/", {"rung": "1"}).url == first
    seat = Seat.objects.get(bot_level="")
    assert (first, seat.stack, Night.objects.count()) == (f"/t/{seat.table.code}/", 1000, 1)
    assert not Recipient.objects.exists()
    assert "Finish your knockout first" in browser.post("/knockout/", {"rung": "2"}, follow=True).text
    assert browser.post("/knockout/", {"rung": "top"}).status_code == 404


def test_a_knockout_is_played_to_its_result_and_leaves_the_wallet_alone(time):
    asha = Climber(time)
    before = funds(asha.host)
    asha.play().arrive()
    Night.objects.update(level_seconds=10, level_ends=10)
    for _ in range(300):
        if not asha.row.is_past:
            asha.step(stays)
    page = asha.client.get(f"/n/{asha.night.code}/", follow=True).text
    place = asha.places()[asha.host.pk]
    assert asha.row.state == "over" and progress_of(asha.host).climbed == (place == 1)
    assert ("You won the knockout!" if place == 1 else f"Your place: {place} of") in page
    assert funds(asha.host) == before and not latest_nights(asha.host)
    assert_books_are_sound()


def test_only_a_win_opens_the_next_rung_and_the_top_one_can_be_played_again(time):
    asha = Climber(time).play().end_with(0)
    with refused("rung_closed"):
        asha.play(2)
    with refused("no_rung"):
        asha.play(len(RUNGS) + 1)
    assert [asha.play().win().night.rung for _ in RUNGS] == [rung.number for rung in RUNGS]
    assert "the whole ladder" in asha.client.get(f"/ladder/{asha.night.code}/").text
    assert asha.play().end_with(0).night.rung == len(RUNGS)
    assert asha.play(1).end_with(0).night.rung == 1
    progress = progress_of(asha.host)
    assert (progress.climbed, progress.steps[0].played, progress.steps[0].won) == (len(RUNGS), 3, 1)
    assert "Game night:" not in asha.client.get("/hands/").text
    assert asha.client.get(f"/stats/?night={asha.night.code}").text.count('href="?night=') == 1


def test_a_host_has_no_way_to_a_rung_but_to_win_it(time):
    asha = Climber(time).play().end_with(2500)
    with refused("ladder"):
        hosting.remove_entrant(asha.night, asha.host, Seat.objects.exclude(bot_level="")[0].player_id)
    with refused("ladder"):
        hosting.extend(asha.night, asha.host, 600)
    hosting.end(asha.night, asha.host)
    assert (asha.row.state, asha.status(asha.host), progress_of(asha.host).climbed) == ("over", "left", 0)
    assert_books_are_sound()


def test_giving_up_in_mid_hand_lets_another_begin_at_once(time):
    asha = Climber(time).play().arrive()
    while not Hand.objects.exists():
        asha.step()
    hosting.end(asha.night, asha.host)
    assert asha.client.post("/knockout/").url != f"/t/{asha.table.code}/"
    for _ in range(100):
        if not asha.row.is_past:
            asha.step()
    assert (asha.row.state, asha.status(asha.host)) == ("over", "left")
    assert_books_are_sound()


def test_whoever_never_turns_up_is_dealt_nothing_and_finds_it_waiting_days_later(time):
    asha = Climber(time).play()
    for _ in range(12):
        asha.step()
    night = asha.row
    assert (night.state, Hand.objects.count()) == ("paused", 0)
    assert night.due_at > clock.as_datetime(time.now) + KEPT_PAUSED / 2
    time.passes(5 * 86400)
    assert asha.play().arrive().night == night
    asha.step(), asha.step()
    assert (asha.row.state, asha.row.boot, Hand.objects.count()) == ("running", 10, 1)


def test_a_guest_who_never_turned_up_for_their_knockout_is_swept_once_it_is_given_up(time):
    asha = Climber(time).play()
    for _ in range(12):
        asha.step()
    grow_old()
    assert tidy() == (0, 0)
    time.passes(KEPT_PAUSED.total_seconds() + 1)
    asha.tick()
    assert (asha.row.state, tidy(), tidy()) == ("over", (0, 1), (0, 0))
    assert create_guest("Asha").name == "Asha"
    assert_books_are_sound()


def test_resuming_again_and_again_from_afar_raises_no_boot_and_wins_nothing(time):
    asha = Climber(time).play()
    while asha.row.elapsed < 2.5 * asha.night.level_seconds:
        asha.play().step()
    assert (asha.row.state, asha.row.boot, Hand.objects.count()) == ("running", 10, 0)
    asha.arrive()
    while asha.row.elapsed < 3.1 * asha.night.level_seconds:
        asha.step(lambda offers: next((it for it in offers if it.type == "pack"), offers[0]))
    assert asha.row.level == 1


def test_a_missed_turn_pauses_it_so_walking_away_costs_one_hand(time):
    asha = Climber(time).play().arrive()
    for _ in range(300):
        if asha.row.state == "running":
            asha.step()
    asha.step(), asha.step()
    assert (asha.row.state, Action.objects.filter(cause="timeout").count()) == ("paused", 1)
    hands = Hand.objects.count()
    asha.play()
    for _ in range(3):
        asha.step(stays)
    assert asha.row.state == "running" and Hand.objects.count() > hands


@pytest.mark.parametrize("how", ["leaves", "is_deleted", "forgets"])
def test_a_paused_knockout_ends_when_its_player(time, how, django_capture_on_commit_callbacks):
    asha = Climber(time).play().arrive()
    hosting.set_paused(asha.night, asha.host, True)
    asha.tick()
    Presence.objects.all().delete()
    with django_capture_on_commit_callbacks(execute=True):
        if how == "leaves":
            own_seat.leave(asha.table, asha.host)
        elif how == "is_deleted":
            delete_account(asha.host)
        else:
            time.passes(KEPT_PAUSED.total_seconds() + 1)
    if not asha.row.is_past:
        assert asha.row.due_at <= clock.as_datetime(time.now)
        asha.tick()
    assert (asha.row.state, asha.tables(), progress_of(asha.host).climbed) == ("over", [], 0)
    assert_books_are_sound()
