"""How a table presents itself to someone who isn't at it: its title, link and preview."""

from io import BytesIO
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.direction import fenced
from accounts.links import address_of
from accounts.own_site.current import site_name
from games.engine.teen_patti.variant_keys import diwali_mix
from games.http.game_names import variant_name
from games.http.numbers import grouped
from games.models import Table

_QR_LOOK: dict[str, Any] = {"scale": 8, "dark": "#38131a", "light": "#fff", "omitsize": True}


def public_url(request: HttpRequest, path: str) -> str:
    """An address that works on someone else's phone, wherever the site knows one."""
    return address_of(request, path)


def link_to(request: HttpRequest, table: Table) -> str:
    return public_url(request, reverse("table", args=[table.code]))


def qr_address(link: str) -> str:
    """For a link that is shown once, and so can't be asked for again."""
    return str(segno.make_qr(link, error="m").svg_data_uri(**_QR_LOOK))


def qr_image(link: str) -> HttpResponse:
    image = BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", **_QR_LOOK)
    return HttpResponse(image.getvalue(), "image/svg+xml")


def title_of(table: Table) -> str:
    if table.name:
        return table.name
    if table.host:
        host = table.host.name if table.listed else table.host.typed_name
        return _("%(host)s's table") % {"host": fenced(host)}
    return _("Table %(code)s") % {"code": table.code}


def game_of(table: Table) -> str:
    variant = table.rules.to_json().get("recipe", {}).get("name") or variant_name(table.rules.variant)
    if table.goes_round and table.variants == diwali_mix(table.seat_count):
        variant = _("Diwali mix")
    elif table.variants:
        variant = _("Lineup") if table.goes_round else _("Dealer's choice")
    return _("%(variant)s · boot %(boot)s") % {"variant": fenced(variant), "boot": grouped(table.rules.boot)}


def preview(request: HttpRequest, table: Table | None = None) -> dict[str, str]:
    """What a messaging app shows under a link."""
    image = public_url(request, static("site/preview.jpg"))
    if table is None:
        description = _("Play Teen Patti with friends and family, for play money.")
        url = public_url(request, reverse("home"))
        return {"title": site_name(), "description": description, "url": url, "image": image}
    return {
        "title": _("Come and play Teen Patti: %(table)s") % {"table": fenced(title_of(table))},
        "description": _("%(game)s. Type your name and sit down. Play money only.")
        % {"game": game_of(table)},
        "url": link_to(request, table),
        "image": image,
    }
