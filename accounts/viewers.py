"""Whose request it is."""

from django.http import HttpRequest

from accounts.models import Player


class NameNeeded(Exception):
    """The page is for players, and its visitor is nobody yet."""


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def player_of(request: HttpRequest) -> Player:
    if isinstance(request.user, Player):
        return request.user
    raise NameNeeded


def guest_of(request: HttpRequest) -> Player | None:
    viewer = viewer_of(request)
    return viewer if viewer and viewer.is_guest else None
