"""A player's profile, their other devices, their data and their leaving; and the site's notice."""

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from accounts.avatars import AVATARS, avatar_url
from accounts.direction import fenced
from accounts.models import Link, Player, SiteNotice
from accounts.sessions import end_sessions
from accounts.sign_in.visit import speak
from accounts.viewers import player_of
from games.http import downloads
from games.http.invitations import qr_address
from games.http.pages import form_page, posted, refusal_into
from games.ladder.progress import progress_of
from games.profile.deletion import delete_account
from games.profile.forms import DeletionForm, ProfileForm
from games.profile.keepsakes import keepsakes_of
from games.profile.own_data import archive
from games.profile.tidying import KEPT_DAYS
from games.tables.seats.appearance import change_look


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    initial = {"name": player.name, "avatar": player.avatar, "language": translation.get_language()}
    form = ProfileForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_into(form, "name"):
            return _save(request, player, **form.cleaned_data)
    context = {
        "avatars": [(key, label, avatar_url(key)) for key, label in AVATARS.items()],
        "sends_mail": settings.SENDS_MAIL,
        "progress": progress_of(player),
        "keepsakes": keepsakes_of(player),
    }
    return form_page(request, "profile/profile.html", form, **context)


def _save(request: HttpRequest, player: Player, name: str, avatar: str, language: str) -> HttpResponse:
    change_look(player, name, avatar)
    with translation.override(language):
        if player.name == name:
            messages.success(request, _("Your profile is saved."))
        else:
            messages.info(
                request, _("That name is taken, so you are %(name)s.") % {"name": fenced(player.name)}
            )
    response = redirect("profile")
    speak(response, language)
    return response


@never_cache
@login_required
def devices(request: HttpRequest) -> HttpResponse:
    player, this_one = player_of(request), request.session.session_key
    others = player.devices.filter(session__expire_date__gt=timezone.now()).exclude(pk=this_one)
    if "sign_out" in request.POST:
        if others.exists():
            text = _("You are signed out everywhere else.")
        elif links.revoke_links(player.links.all()):
            text = _("The link is revoked.")
        else:
            text = _("You are signed in on no other device.")
        end_sessions(player, but=this_one)
        messages.success(request, text)
        return redirect("profile_devices")
    context: dict[str, object] = {"others": others.count()}
    # A member has a password to sign in with, which a stolen session mustn't get around.
    if "link" in request.POST and player.is_guest:
        address = links.address_of(request, links.issue(Link(kind=Link.Kind.DEVICE, player=player)))
        context |= {"address": address, "qr_code": qr_address(address)}
    return render(request, "profile/devices.html", context)


@never_cache
@login_required
@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    player = player_of(request)
    return downloads.download(request, archive(player), "application/zip", "my-teen-patti.zip")


@never_cache
@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(posted(request))
    if form.is_valid():
        with refusal_into(form):
            delete_account(player_of(request))
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    return form_page(request, "profile/delete.html", form)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "profile/about.html", {"notice": SiteNotice.objects.first(), "days": KEPT_DAYS})
