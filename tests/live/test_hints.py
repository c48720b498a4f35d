"""Hints are worked out off the loop, for players in turn."""

import asyncio
import threading

from games.live import answers, hints


def ask(monkeypatch, players):
    """What each asker was told, and the order in which players were served."""
    served = []

    def hint(snapshot, player, even_blind):
        assert threading.current_thread() is not threading.main_thread()
        served.append(player)
        return "hint"

    async def all_at_once():
        pool = hints.Hints()
        told = await asyncio.gather(*(pool.answer(None, each) for each in players), return_exceptions=True)
        assert not pool.asked and not pool.own_turns
        return [getattr(each, "code", each) for each in told]

    monkeypatch.setattr(answers, "hint", hint)
    return asyncio.run(all_at_once()), served


def test_a_player_who_floods_stands_in_line_only_once(monkeypatch):
    told, served = ask(monkeypatch, [1] * 99 + [2, 3])
    assert served == [1, 2, 3, 1, 1, 1, 1]
    assert told == ["hint"] * 5 + ["too_fast"] * 94 + ["hint"] * 2


def test_a_full_line_refuses_at_once(monkeypatch):
    monkeypatch.setattr(hints, "MOST_PLAYERS", 2)
    assert ask(monkeypatch, [1, 2, 3, 1])[0] == ["hint", "hint", "busy", "hint"]
