"""What people are called among friends: the name that they typed, with a number only where two meet."""

from collections.abc import Iterable

from accounts.models import Player
from accounts.reserved_names import RESERVED_KEYS
from accounts.text import name_key


def called_among(players: Iterable[Player]) -> dict[str, str]:
    """By unique name, for those who are called something else here.

    Of two namesakes the older account goes without the number, so that nobody's leaving swaps two names.
    """
    people = sorted({each.pk: each for each in players if not each.is_bot}.items())
    typed = {player.typed_key for _pk, player in people}
    worn = {player.name_key for _pk, player in people if player.typed_key in RESERVED_KEYS}
    called = {}
    reached: dict[str, int] = {}  # all who claim a seat are namesakes, and there may be a hundred
    for _pk, player in people:
        if player.typed_key in RESERVED_KEYS:
            continue
        name, key, number = player.typed_name, player.typed_key, reached.get(player.typed_key, 1)
        while key in worn or (number > 1 and key in typed):
            number += 1
            name = f"{player.typed_name} {number}"
            key = name_key(name)
        worn.add(key)
        reached[player.typed_key] = number
        if name != player.name:
            called[player.name] = name
    return called
