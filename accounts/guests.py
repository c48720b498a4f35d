"""Making players, and naming them."""

from django.db import transaction

from accounts.characters import FACES
from accounts.limits.checks import require_pause, spend_for_address
from accounts.limits.rates import GUESTS, RENAMES
from accounts.models import FormerName, Player, unguessable_username
from accounts.text import clean_name, name_key
from accounts.wallets import wallet_of


def create_guest(name: str) -> Player:
    name = clean_name(name)
    spend_for_address(GUESTS)
    with transaction.atomic():
        player = Player.objects.create_user(unguessable_username(), name=name)
        wallet_of(player)
    return player


def bot_key(name: str) -> str:
    """Apart from people's keys, since a person from version 0.1.0 may have a bot's name."""
    return f"\tbot {name_key(name)}"  # no typed name holds a tab


def bot_named(name: str) -> Player:
    key = bot_key(name)
    defaults = {
        "name": name,
        "typed_key": key,
        "avatar": FACES.get(name, ""),
        "is_bot": True,
        "username": unguessable_username,
        "password": "!",
    }
    return Player.objects.get_or_create(name_key=key, defaults=defaults)[0]


@transaction.atomic
def rename(player_id: int, name: str) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    require_pause(RENAMES, player.former_names.all(), "until")
    FormerName.objects.create(player=player, name=player.name, name_key=name_key(player.name))
    player.save_as(clean_name(name))
    return player
