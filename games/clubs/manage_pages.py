"""A club's buttons and its admins' page. Each button's message is worded from what it did."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts import news
from accounts.clubs import grants, joining, roles
from accounts.clubs.models import Member
from accounts.clubs.rights import admin_membership, membership, require_admin
from accounts.direction import fenced
from accounts.viewers import player_of
from games.clubs import changes, letters
from games.clubs import overview as reading
from games.clubs.forms import GrantForm, InvitationForm
from games.clubs.pages import ROWS_A_PAGE, TABLES_A_PAGE, invitation_text, sought_member
from games.engine.catalog import DEFAULT_GAME, GAMES
from games.http import invitations
from games.http.buttons import attempt, no_such_button, number_in, share
from games.http.numbers import grouped, typed_number
from games.http.pages import page, refusal_into
from games.http.paging import page_of
from games.http.table_cards import cards_of
from games.http.tickets import follow, is_refresh
from games.tables import hosting
from games.tables.lobby import tables_of_club

INVITATIONS_A_PAGE = 10


@page
@require_safe
def manage(request: HttpRequest, code: str) -> HttpResponse:
    return _admins_page(request, admin_membership(code, player_of(request)))


def _admins_page(
    request: HttpRequest, own: Member, grant: GrantForm | None = None, invite: InvitationForm | None = None
) -> HttpResponse:
    """A form that is passed was refused, and is shown as it was filled in."""
    club, text = own.club, invitation_text(own.club)
    path, sought = reverse("club_manage", args=[club.code]), sought_member(request)
    tables = page_of(request, tables_of_club(club), "tables", TABLES_A_PAGE, path)
    context = {
        "club": club,
        "own": own,
        "path": path,
        "kept_query": _with_query(request, ""),
        "requests": page_of(request, reading.requests_to(club), "requests", ROWS_A_PAGE, path),
        "tables": tables,
        "table_cards": cards_of(tables.rows, None),
        "news": follow(request, news.club(club.pk)),
    }
    if not is_refresh(request):
        blank_grant = GrantForm(None, club, sought)
        if asker := request.GET.get("to"):  # who asked for chips
            blank_grant.initial["player"] = asker
        links = page_of(request, joining.open_invitations(club), "invitations", INVITATIONS_A_PAGE, path)
        context |= {
            "members": page_of(request, reading.members_named(club, sought), "members", ROWS_A_PAGE, path),
            "sought": sought,
            "invitations": links,
            "links": [
                (each, share(request, reverse("club_invitation", args=[each.key]), text)) for each in links
            ],
            "address": invitations.public_url(request, reverse("club", args=[club.code])),
            "grant_form": grant or blank_grant,
            "invitation_form": invite or InvitationForm(),
            "form": grant or invite,
        }
    return render(request, "clubs/club_manage.html", context, status=400 if grant or invite else 200)


@page
def act(request: HttpRequest, code: str, deed: str) -> HttpResponse:
    own = membership(code, player_of(request))
    club_page, admins_page = (reverse(name, args=[own.club.code]) for name in ("club", "club_manage"))
    if request.method != "POST":  # a refused form leaves this address in the browser
        return redirect(admins_page if own.is_admin else club_page)
    if deed == "open":
        game = request.GET.get("game", "")
        table = hosting.open_table(own.player, club=own.club, game=game if game in GAMES else DEFAULT_GAME)
        return redirect("table", table.code)
    if deed == "leave" or (deed, typed_number(request.POST.get("player", ""))) == ("remove", own.player_id):
        return attempt(request, lambda: messages.success(request, _leave(own)), reverse("clubs"))
    if deed == "ask-chips":
        return attempt(request, lambda: messages.success(request, _ask_for_chips(own)), club_page)
    if deed == "grant":
        return _grant(request, require_admin(own))
    if deed == "invite":
        return _invite(request, require_admin(own))
    button = _admins_button(request, own, deed)
    back = club_page if deed == "take-back" else _with_query(request, admins_page)
    return attempt(request, lambda: messages.success(request, button()), back)


def _with_query(request: HttpRequest, path: str) -> str:
    """A button's address carries the search and the pages that the admin was at."""
    return f"{path}?{request.GET.urlencode()}" if request.GET else path


def _grant(request: HttpRequest, own: Member) -> HttpResponse:
    form = GrantForm(request.POST, own.club, sought_member(request))
    if form.is_valid():
        with refusal_into(form):
            made = grants.grant(
                own.club, own.player, form.cleaned_data["amount"], form.cleaned_data["player"]
            )
            if made.to:
                text = ngettext(
                    "You granted %(amount)s chip to %(name)s. Every member can see it.",
                    "You granted %(amount)s chips to %(name)s. Every member can see it.",
                    made.amount,
                )
            else:
                text = ngettext(
                    "You granted %(amount)s chip to each member. Every member can see it.",
                    "You granted %(amount)s chips to each member. Every member can see it.",
                    made.amount,
                )
            messages.success(
                request, text % {"amount": grouped(made.amount), "name": fenced(made.to and made.to.name)}
            )
            return redirect(_with_query(request, reverse("club_manage", args=[own.club.code])))
    return _admins_page(request, own, grant=form)


def _invite(request: HttpRequest, own: Member) -> HttpResponse:
    form = InvitationForm(request.POST)
    if form.is_valid():
        with refusal_into(form):
            joining.invite(own.club, own.player, **form.cleaned_data)
            messages.success(request, _("The new link is the first under Invitations."))
            return redirect("club_manage", own.club.code)
    return _admins_page(request, own, invite=form)


def _admins_button(request: HttpRequest, own: Member, deed: str) -> Callable[[], str]:
    def whom() -> int:
        return number_in(request, "player")

    buttons: dict[str, Callable[[], str]] = {
        "take-back": lambda: _take_back(own, number_in(request, "grant")),
        "close": lambda: _close(own, request.POST.get("table", "")),
        "revoke": lambda: _revoke(own, number_in(request, "invitation")),
        "accept": lambda: _answer(own, whom(), welcome=True),
        "decline": lambda: _answer(own, whom(), welcome=False),
        "remove": lambda: _remove(own, whom()),
        "make-owner": lambda: _set_role(own, whom(), Member.Role.OWNER),
        "make-admin": lambda: _set_role(own, whom(), Member.Role.ADMIN),
        "make-member": lambda: _set_role(own, whom(), Member.Role.MEMBER),
    }
    if deed not in buttons:
        raise no_such_button()
    return buttons[deed]


def _leave(own: Member) -> str:
    parting = changes.remove_member(own.club, own.player, own.player_id)
    own.club.refresh_from_db()
    if own.club.closed_at:
        text = _("You have left %(club)s. You were its last member, so it has closed.")
    elif parting.in_hand:
        text = _("You have left %(club)s. You keep your seat until the running hand ends.")
    else:
        text = _("You have left %(club)s.")
    return text % {"club": fenced(own.club.name)}


def _ask_for_chips(own: Member) -> str:
    letters.ask_for_chips(own.club, own.player)
    return _("The club's admins have been asked.")


def _take_back(own: Member, grant_id: int) -> str:
    taken = grants.take_back(own.club, own.player, grant_id)
    if taken.short:
        text = _("Only %(amount)s of the %(granted)s chips came back. The rest is at a table, or was lost.")
    else:
        text = ngettext("%(amount)s chip came back.", "All %(amount)s chips came back.", taken.amount)
    return text % {"amount": grouped(taken.amount), "granted": grouped(taken.amount + taken.short)}


def _close(own: Member, code: str) -> str:
    if changes.close_table(own.club, own.player, code).closed_at:
        return _("The table is closed, and its players' chips are back in their wallets.")
    return _("The table closes when its running hand ends.")


def _revoke(own: Member, invitation_id: int) -> str:
    if joining.revoke(own.club, own.player, invitation_id):
        return _("The invitation is revoked. Those who joined by it stay.")
    return _("That invitation had already stopped working.")


def _answer(own: Member, player_id: int, welcome: bool) -> str:
    asker = joining.answer(own.club, own.player, player_id, welcome)
    text = _("%(name)s is in the club.") if welcome else _("You turned down %(name)s.")
    return text % {"name": fenced(asker.name)}


def _remove(own: Member, player_id: int) -> str:
    parting = changes.remove_member(own.club, own.player, player_id)
    said = [_("You removed %(name)s from the club.") % {"name": fenced(parting.player.name)}]
    if parting.in_hand:
        said.append(_("They keep their seat until the running hand ends."))
    if parting.revoked:
        text = ngettext(
            "%(count)s invitation was revoked, since they had seen its link. Make a new one below.",
            "%(count)s invitations were revoked, since they had seen the links. Make new ones below.",
            parting.revoked,
        )
        said.append(text % {"count": parting.revoked})
    return " ".join(said)


def _set_role(own: Member, player_id: int, role: Member.Role) -> str:
    member = roles.set_role(own.club, own.player, player_id, role)
    if member.is_owner:
        text = _("%(name)s owns the club.")
    else:
        text = _("%(name)s is an admin.") if member.is_admin else _("%(name)s is an ordinary member.")
    return text % {"name": fenced(member.player.name)}
