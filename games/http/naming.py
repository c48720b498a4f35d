"""Asking a visitor's name, which is all that makes them a player."""

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.fields import NameField
from accounts.guests import create_guest
from accounts.models import Player
from games.http import invitations
from games.http.pages import form_page, page, posted, refusal_into
from games.models import Table


def ask_name(request: HttpRequest, form: forms.Form, first: bool = False) -> None:
    """Add the question to a form, for a visitor who has no name yet. `first` gives it the focus."""
    if not request.user.is_authenticated:
        form.fields["player_name"] = NameField()
        form.fields["player_name"].widget.attrs["autofocus"] = first


def player_for(request: HttpRequest, form: forms.Form) -> Player:
    """Whoever sent this valid form, signed in as a new guest if they were nobody."""
    if isinstance(request.user, Player):
        return request.user
    guest = create_guest(form.cleaned_data["player_name"])
    login(request, guest)
    return guest


def name_page(request: HttpRequest, then: str, table: Table | None = None) -> HttpResponse:
    form = forms.Form(posted(request))
    ask_name(request, form)
    if form.is_valid():
        with refusal_into(form):
            player_for(request, form)
            return redirect(then)
    if table:
        about = {"table_title": invitations.title_of(table), "game": invitations.game_of(table)}
        return ask_name_page(request, form, then, table, **about)
    return ask_name_page(request, form, then)


def name_after_tap(request: HttpRequest) -> forms.Form:
    """For a button that posts. A visitor's first tap brings no name, which is not yet a mistake."""
    named = request.user.is_authenticated or "player_name" in request.POST
    form = forms.Form(request.POST if named else None)
    ask_name(request, form)
    return form


def ask_name_page(
    request: HttpRequest, form: forms.Form, then: str, table: Table | None = None, **shown: object
) -> HttpResponse:
    """It posts to its own address. Whoever signs in instead goes on to `then`."""
    field = form.fields.setdefault("player_name", NameField())
    field.help_text = _("In any script. No password needed: this browser will remember you.")
    field.widget.attrs["autofocus"] = True
    preview = invitations.preview(request, table)
    return form_page(request, "games/join.html", form, table=table, then=then, preview=preview, **shown)


@page
def join(request: HttpRequest) -> HttpResponse:
    then = request.GET.get("next", "")
    if not (then.startswith("/") and url_has_allowed_host_and_scheme(then, allowed_hosts=None)):
        then = "/"
    return redirect(then) if request.user.is_authenticated else name_page(request, then)
