"""The drawings that a player may choose to be seen as."""

from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

from accounts.characters import FACES

AVATARS = {
    "peacock": _("Peacock"),
    "tiger": _("Tiger"),
    "elephant": _("Elephant"),
    "owl": _("Owl"),
    "parrot": _("Parrot"),
    "fish": _("Fish"),
    "lotus": _("Lotus"),
    "diya": _("Diya"),
    "mango": _("Mango"),
    "kite": _("Kite"),
    "chai": _("Chai"),
    "crown": _("Crown"),
}
_DRAWN = {*AVATARS, *FACES.values()}


def avatar_url(avatar: str) -> str | None:
    """None for a player who has chosen none."""
    return static(f"accounts/avatars/{avatar}.svg") if avatar in _DRAWN else None
