"""The queue of reports, one report with its evidence, and filing one on a player's behalf."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.viewers import player_of
from games.http.pages import posted
from games.models import ChatLine
from games.moderation import deciding
from games.moderation.desk.fields import BookField, PlayerField, id_field
from games.moderation.desk.hands import hand_rows, review_of
from games.moderation.desk.lists import listed_deeds, listed_reports
from games.moderation.desk.orders import OrderForm, attempt
from games.moderation.desk.paging import page_of
from games.moderation.finding import Search
from games.moderation.models import CORRECTION, MAX_TEXT, WAITING, Deed, Report
from games.moderation.parties import must_stand_aside
from games.moderation.reporting import file_report, parties_to
from games.moderation.sections import desk_page, desk_view, require
from ledger.books import SITE

LINES_BEFORE, LINES_AFTER = 10, 5
HANDS_SHOWN = 10
SANCTIONS = (Deed.Kind.WARN, Deed.Kind.MUTE, Deed.Kind.SUSPEND)


class QueueFilter(forms.Form):
    state = forms.ChoiceField(
        label=_("State"),
        choices=[("", _("Waiting")), ("mine", _("Mine")), *Report.State.choices, ("any", _("Any"))],
        required=False,
    )
    book = BookField()


@desk_view()
def queue(request: HttpRequest) -> HttpResponse:
    form, reports = QueueFilter(request.GET), listed_reports().none()
    if form.is_valid():
        state, book = form.cleaned_data["state"], form.cleaned_data["book"]
        states = {"": Q(state__in=WAITING), "mine": Q(state__in=WAITING, assignee=request.user), "any": Q()}
        reports = listed_reports().filter(states.get(state, Q(state=state)))
        if book:
            reports = reports.filter(Q(table__book=book) | (Q(table=None) if book.key == SITE else Q()))
    context = {"title": _("Reports"), "form": form, "page": page_of(request, reports)}
    return desk_page(request, "moderation/desk/reports.html", context)


class Decision(OrderForm):
    outcome = forms.ChoiceField(choices={"uphold": _("Uphold"), "dismiss": _("Dismiss")})

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].label = gettext("Your answer to the reporter")


class NewNote(forms.Form):
    text = forms.CharField(
        label=_("Add a note"), max_length=deciding.MAX_NOTE, widget=forms.Textarea({"rows": 2, "dir": "auto"})
    )


class Assignment(forms.Form):
    assignee = forms.ModelChoiceField(Player.objects.filter(is_staff=True), required=False)


@desk_view()
def one(request: HttpRequest, report_id: int) -> HttpResponse:
    report, me = get_object_or_404(listed_reports(), pk=report_id), player_of(request)
    deeds = list(listed_deeds().filter(report=report).exclude(kind=Deed.Kind.NOTE))
    sent = request.POST.get("form")
    decision = Decision(request.POST if sent == "decision" else None)
    note = NewNote(request.POST if sent == "note" else None, auto_id="note_%s")
    assignment = Assignment(request.POST if sent == "assignment" else None)

    def decide() -> None:
        deciding.decide(decision.order(request, report), decision.cleaned_data["outcome"] == "uphold")
        messages.success(request, gettext("The report is decided, and the reporter has been told."))

    steps: dict[forms.Form, Callable[[], None]] = {
        decision: decide,
        note: lambda: deciding.add_note(report, me, **note.cleaned_data),
        assignment: lambda: deciding.assign(report, me, assignment.cleaned_data["assignee"]),
    }
    form, status = next((form for form in steps if form.is_bound), None), 200
    if form:
        require(request, deciding.RIGHT)
        if (status := attempt(request, form, steps[form])) == 200:
            return redirect(request.path)

    evidence = _evidence(request, report)
    sanctions = listed_deeds().filter(player__in=evidence["accused"], kind__in=SANCTIONS)
    context = {
        "title": gettext("Report %(number)s") % {"number": report.pk},
        "report": report,
        "query": f"?report={report.pk}",
        "sent": form,
        "decision": decision,
        "note": note,
        "deeds": deeds,
        "notes": report.notes.select_related("author").order_by("pk"),
        "able": deciding.able_to_decide(report, me),
        "aside": must_stand_aside(me, parties_to(report), deciding.RIGHT),
        "others": listed_reports().filter(_same_subject(report)).exclude(pk=report.pk).order_by("-pk")[:5],
        "next": Report.objects.filter(state=Report.State.OPEN).exclude(pk=report.pk).order_by("pk").first(),
        "record": sanctions.exclude(report=report)[:5],
        **evidence,
    }
    return desk_page(request, "moderation/desk/report.html", context, status)


def _same_subject(report: Report) -> Q:
    if report.language:
        return Q(subject__startswith=f"{CORRECTION}{report.language}:")
    return Q(player=report.player_id) if report.player_id else Q(hand=report.hand_id)


def _evidence(request: HttpRequest, report: Report) -> dict[str, Any]:
    if report.hand:
        chat = _chat_around(report.table_id, report.hand.ended_at or report.created_at)
        review = review_of(request, report.hand, report)
        return {
            "chat": chat,
            "accused": [each for each in review["review"]["players"] if not each.is_bot],
            **review,
        }
    if report.player is None:
        return {"accused": []}
    if report.line:
        return {"chat": _chat_around(report.table_id, report.line.at), "accused": [report.player]}
    together = Search((report.reporter, report.player)).ids(None, HANDS_SHOWN)
    chat = _chat_around(report.table_id, report.created_at)
    return {"chat": chat, "accused": [report.player], "hands": hand_rows(request, together)}


def _chat_around(table_id: int | None, moment: datetime) -> list[ChatLine]:
    lines = ChatLine.objects.filter(table=table_id).select_related("player")
    before = list(lines.filter(at__lte=moment).order_by("-pk")[: LINES_BEFORE + 1])
    return [*before[::-1], *lines.filter(at__gt=moment).order_by("pk")[:LINES_AFTER]]


class OnBehalf(forms.Form):
    reporter = PlayerField(label=_("Who complained"), help_text=_("They are told the outcome."))
    hand = id_field(_("About this hand (its number)"))
    player = PlayerField(label=_("Or about this player"), required=False)
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason.choices)
    text = forms.CharField(
        label=_("What they said"), max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 3})
    )


@desk_view(deciding.RIGHT)
def on_behalf(request: HttpRequest) -> HttpResponse:
    form = OnBehalf(posted(request), initial=request.GET.dict())
    filed: list[Report] = []

    def file() -> None:
        data = form.cleaned_data
        about = {"hand": data["hand"], "player": data["player"] and data["player"].pk}
        filed.append(
            file_report(data["reporter"], data["reason"], data["text"], filed_by=player_of(request), **about)
        )
        deciding.log_step(Deed.Kind.FILE, filed[0], player_of(request))

    status = attempt(request, form, file) if form.is_bound else 200
    if filed:
        return redirect("admin:desk_report", filed[0].pk)
    context = {"title": _("File a report for a player"), "form": form}
    return desk_page(request, "moderation/desk/on_behalf.html", context, status)
