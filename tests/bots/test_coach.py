"""The coach's advice and review: the hard bot's judgement, from what the player could know."""

from random import Random
from statistics import fmean, stdev

import pytest

from games import bots
from games.bots.advice import REASONS, advise
from games.bots.review import costliest, slips
from games.bots.simulation import play_out
from games.engine import Rules, apply, view
from games.engine.cards import PACK
from games.engine.game import Move, Replay
from games.engine.records import referee
from games.engine.teen_patti.dealing import from_deck
from games.engine.teen_patti.game import TeenPatti
from games.engine.teen_patti.views import known, known_cards
from tests.bots.test_bots import after
from tests.engine.table import HIGH, LOW, RUN, TRAIL, script, start
from tests.engine.variations import cases, with_house_rules


def replay_of(hand, actions):
    moves = []
    for action in actions:
        moves.append(Move(action, *apply(moves[-1].hand if moves else hand, action)))
    return Replay((), hand, tuple(moves))


def before(replay, number):
    hand = replay.moves[number - 1].hand if number else replay.start
    return hand, [event for move in replay.moves[:number] for event in move.events]


def review(hand, text):
    found = costliest(replay_of(hand, script(text)), 0)
    return [(slip.move, slip.advice.action.type, round(slip.cost)) for slip in found]


@pytest.mark.parametrize(
    ("hand", "text", "kind", "amount", "says"),
    [
        (start(LOW, HIGH), "", "bet", 10, "half as much"),
        (start(LOW, HIGH), "0 bet 20, 1 bet 40", "see", None, "risk too much"),
        (start(LOW, HIGH), "0 bet 10, 1 see, 1 bet 40", "see", None, "suggests good cards"),
        (start(LOW, HIGH, min_blind_bets=2), "0 bet 20, 1 bet 40", "bet", 40, "may not look"),
        (start(LOW, HIGH), "0 see", "pack", None, "about 1%, too little"),
        (start(TRAIL, HIGH), "0 see", "bet", 20, "about 99%, and a small bet"),
        (start(TRAIL, HIGH), "0 see, 0 bet 20, 1 bet 10", "bet", 40, "build the pot"),
        (start(TRAIL, HIGH, max_stake=10), "0 see, 0 bet 20, 1 bet 10", "bet", 20, "enough for the price"),
        (start(TRAIL, HIGH, stacks=[25, 999]), "0 see", "all_in", 15, "enough for the price"),
        (start("3S 3H 5D", HIGH), "0 see, 0 bet 20, 1 see, 1 bet 20", "show", 20, "to compare"),
    ],
)
def test_advice_names_the_action_its_price_and_the_real_reason(hand, text, kind, amount, says):
    advice = advise(*after(hand, text)).to_json(str)
    assert (advice["type"], advice["amount"]) == (kind, amount) and says in advice["reason"]


def test_the_reason_is_translated_before_its_chance_is_put_in():
    texts = {REASONS["too_dear"]: "%(chance)s कम है।"}
    assert advise(*after(start(LOW, HIGH), "0 see")).to_json(texts.get)["reason"] == "1% कम है।"


def test_a_blind_players_advice_and_review_are_the_same_with_any_cards():
    hands, text = (start(TRAIL, LOW), start(LOW, TRAIL)), "0 bet 20, 1 see, 1 bet 80"
    assert len({advise(*after(hand, text)) for hand in hands}) == 1
    won, lost = (review(hand, f"{text}, 0 bet 80, 1 bet 320, 0 show") for hand in hands)
    assert won == lost and [slip[1] for slip in won] == ["see", "see"]


def test_a_lucky_call_is_marked_and_a_sound_one_that_lost_is_not():
    text = "0 see, 0 bet 20, 1 see, 1 bet 40, 0 show"
    assert review(start(HIGH, LOW), text) == review(start(HIGH, TRAIL), text) != []
    assert review(start("3C 3D 5D", RUN), text) == review(start("3C 3D 5D", LOW), text) == []


def test_only_the_two_dearest_are_marked_and_none_costs_more_than_it_paid():
    text = "0 see, 0 bet 20, 1 bet 20, 0 bet 80, 1 bet 40, 0 bet 160, 1 pack"
    assert review(start(LOW, HIGH), text) == [(3, "pack", 80), (5, "pack", 160)]


def test_packing_a_trail_is_marked_unless_the_clock_did_it():
    replay = replay_of(start(TRAIL, LOW), script("0 see, 0 pack"))
    assert [slip.advice.action.type for slip in costliest(replay, 0)] == ["bet"]
    timed_out = replay._replace(moves=(replay.moves[0], replay.moves[1]._replace(cause="timeout")))
    assert costliest(timed_out, 0) == []


@pytest.mark.parametrize("case", cases(quick=3))
def test_in_every_variation_advice_is_legal_and_swapping_the_hidden_cards_changes_nothing(case):
    rng, compared = Random(case), 0
    for _ in range(3):
        rules, deck = with_house_rules(case, rng), rng.sample(PACK, len(PACK))
        stacks = [rules.boot + rng.randint(1, 60 * rules.boot) for _ in range(rng.randint(2, 3))]
        first = from_deck(rules, stacks, len(stacks) - 1, deck)
        end, actions = play_out(first, ["easy"] * len(stacks), rng)
        replay = replay_of(first, actions)
        # The page has only the player's copy of the record.
        record = TeenPatti().record(end, actions, "abc"[: len(stacks)], known_cards(end, 0))
        marked = list(slips(replay, 0))
        assert list(slips(referee(record), 0)) == marked

        for number in [n for n, action in enumerate(actions) if action.player == 0][:4]:
            hand, events = before(replay, number)
            advice = advise(view(hand, 0), events)
            apply(hand, advice.action)
            assert advice.to_json(str)["reason"].endswith(".")
            if any(action.type == "accept" for action in actions[: number + 1]):
                break  # other hidden cards could give it another loser
            hidden = [card for card in deck if card not in known(hand, 0)]
            swaps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
            swapped = from_deck(rules, stacks, first.dealer, [swaps.get(card, card) for card in deck])
            other = replay_of(swapped, actions[: number + 1])
            assert advise(view(before(other, number)[0], 0), events) == advice
            assert list(slips(other, 0)) == [slip for slip in marked if slip.move <= number]
            compared += 1
    assert compared


def test_advice_is_what_the_hard_bot_does_most_often():
    rng = Random(1)
    for _ in range(25):
        first = from_deck(Rules(10), [500] * 3, 0, rng.sample(PACK, len(PACK)))
        replay = replay_of(first, play_out(first, ["medium"] * 3, rng)[1])
        for number in range(len(replay.moves)):
            hand, events = before(replay, number)
            seen = view(hand, hand.to_act)
            advised = apply(hand, advise(seen, events).action)
            tries = (bots.choose("hard", seen, events, Random(seed)) for seed in range(21))
            assert sum(apply(hand, action) == advised for action in tries) > 10


def test_played_on_with_the_real_cards_the_advice_does_better_than_the_marked_decision():
    rng, saved = Random(1), []
    for number in range(400):
        first = from_deck(Rules(10), [1000] * 4, number % 4, rng.sample(PACK, len(PACK)))
        replay = replay_of(first, play_out(first, ["easy", *["medium"] * 3], rng)[1])
        for slip in costliest(replay, 0):
            hand, _ = before(replay, slip.move)
            advised, played = (
                play_out(apply(hand, action)[0], ["hard", *["medium"] * 3], Random(number))[0].stacks[0]
                for action in (slip.advice.action, replay.moves[slip.move].action)
            )
            saved.append(advised - played)
    assert fmean(saved) > 2 * stdev(saved) / len(saved) ** 0.5
