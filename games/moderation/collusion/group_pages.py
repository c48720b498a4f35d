"""The desk's pages for a group: where the chips went, a ruling, and the preview of its remedy."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.text import cut_off
from accounts.viewers import player_of
from games.http.numbers import grouped
from games.http.pages import posted
from games.moderation.collusion import group_remedy
from games.moderation.collusion.diagram import diagram_of
from games.moderation.collusion.evidence.verdict import in_turn
from games.moderation.collusion.flag_list import last_run, listed_groups, row_of
from games.moderation.collusion.pair_page import RIGHT, Ruling
from games.moderation.collusion.rulings import fingerprint, ruling_on_group
from games.moderation.desk.hands import hand_rows
from games.moderation.desk.orders import TimedOrderForm, attempt
from games.moderation.parties import must_stand_aside
from games.moderation.rights import may
from games.moderation.sections import desk_page, desk_view, require
from games.moderation.watch import in_steps

NAME_DRAWN = 22  # characters


class GroupRuling(Ruling):
    seen = forms.CharField(widget=forms.HiddenInput)


class GroupRemedy(TimedOrderForm):
    seen = forms.CharField(widget=forms.HiddenInput)


@desk_view()
def group_page(request: HttpRequest, number: int) -> HttpResponse:
    flag, moderator = get_object_or_404(listed_groups(), pk=number), player_of(request)
    form, status = GroupRuling(posted(request), initial={"seen": fingerprint(flag)}), 200

    def rule() -> None:
        data = form.cleaned_data
        with ruling_on_group(form.order(request, None), flag, data["outcome"], data["seen"]):
            pass
        messages.success(request, _("The flag is closed. Only later hands can raise another."))

    if form.is_bound:
        require(request, RIGHT)
        if (status := attempt(request, form, rule)) == 200:
            return redirect(request.path)
    players, diagram = {player.pk: player for player in flag.members.all()}, diagram_of(flag.group)
    names = {pk: cut_off(player.name or f"#{pk}", NAME_DRAWN) for pk, player in players.items()}
    context = {
        "title": _("A group's evidence"),
        "flag": flag,
        "row": row_of(flag),
        "seen": fingerprint(flag),
        "height": diagram.height,
        "nodes": [(node, names.get(node.player or 0)) for node in diagram.nodes],
        "links": [(link, players[link.giver], players[link.taker]) for link in flag.links],
        "hands": hand_rows(request, in_turn(link.telling for link in flag.links)),
        "form": form,
        "aside": must_stand_aside(moderator, flag.player_ids, RIGHT),
        "may_rule": may(moderator, RIGHT),
        "may_remedy": all(may(moderator, right) for right in group_remedy.RIGHTS),
    }
    return desk_page(request, "collusion/group.html", context | last_run(), status)


@in_steps
@desk_view()
def remedy_page(request: HttpRequest, number: int) -> HttpResponse:
    """A GET previews, and a POST carries it out. Who is left out is in the address, for both."""
    for right in group_remedy.RIGHTS:
        require(request, right)
    flag = get_object_or_404(listed_groups(), pk=number)
    back, typed = reverse("admin:desk_group", args=[flag.pk]), request.GET.getlist("spare")
    spared = {pk for pk in flag.player_ids if str(pk) in typed}
    form, status = GroupRemedy(posted(request)), 200

    def carry_out() -> None:
        data = form.cleaned_data
        outcome = group_remedy.deal_with(
            form.order(request, None), flag, data["seen"], spared, data["length"]
        )
        messages.success(request, _in_words(outcome))

    if form.is_bound and (status := attempt(request, form, carry_out)) == 200:
        return redirect(back)
    context: dict[str, Any] = {"title": _("Deal with the group"), "flag": flag, "form": form, "back": back}
    if flag.is_open:
        context |= {
            "seen": fingerprint(flag),
            "accounts": group_remedy.accounts_of(flag, ()),
            "spared": spared,
            "chosen": group_remedy.accounts_of(flag, spared),
            "gains": group_remedy.gains_of(flag, spared),
            "aside": any(
                must_stand_aside(player_of(request), flag.player_ids, each) for each in group_remedy.RIGHTS
            ),
        }
    return desk_page(request, "collusion/group_remedy.html", context, status)


def _in_words(outcome: group_remedy.Outcome) -> str:
    suspended = ngettext(
        "%(count)s account is suspended.", "%(count)s accounts are suspended.", outcome.suspended
    )
    parts = [
        suspended % {"count": grouped(outcome.suspended)},
        _("Chips taken back: %(chips)s.") % {"chips": grouped(outcome.taken)},
    ]
    if outcome.gone:
        parts.append(_("Chips that were no longer there: %(chips)s.") % {"chips": grouped(outcome.gone)})
    return " ".join([*parts, _("The flag is closed, and all of it is in the log.")])
