"""The site's settings, its last audit and backup, and the test mail. For admins only."""

import smtplib

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.direction import fenced
from accounts.limits.checks import spend
from accounts.limits.rates import TEST_MAILS
from accounts.own_site import current
from accounts.own_site.models import Logo
from accounts.viewers import player_of
from games.models import Pulse
from games.moderation.log import record
from games.moderation.models import Deed
from games.moderation.rights import SUPERUSER
from games.moderation.sections import desk_page, desk_view
from games.moderation.watch import in_steps
from games.notices.models import Delivery
from games.own_site.forms import DOORS, SiteForm

RIGHT = SUPERUSER


@in_steps  # a picture is redrawn before any lock is taken
@desk_view(RIGHT)
def site_settings(request: HttpRequest) -> HttpResponse:
    current.refresh()  # another process may have saved a moment ago
    form = SiteForm(request.POST, request.FILES) if request.method == "POST" else SiteForm()
    if form.is_valid():
        if changes := form.changes():
            _save(request, changes, form.cleaned_data["site_logo"])
        messages.success(request, _("Saved.") if changes else _("Nothing was changed."))
        return redirect("admin:site_settings")
    pulses = Pulse.objects.in_bulk(["audit", "backup", "job:backup"])
    backup, nightly = pulses.get("backup"), pulses.get("job:backup")
    failing = Delivery.objects.filter(tries__gt=1).values_list("lane").annotate(Count("pk"))
    context = {
        "title": _("The site"),
        "form": form,
        "doors": [(key, *words) for key, words in DOORS.items()],
        "has_logo": bool(settings.SITE_LOGO),
        "audit": pulses.get("audit"),
        "backup": backup,
        "backup_failed": nightly and not nightly.ok and not (backup and backup.at > nightly.at),
        "backup_folder": settings.NIGHTLY_BACKUPS and settings.BACKUP_DIR,
        "sends_mail": settings.SENDS_MAIL,
        "stuck": sum(count for _lane, count in failing),
    }
    return desk_page(request, "own_site/settings.html", context, status=400 if form.errors else 200)


@transaction.atomic
def _save(request: HttpRequest, changes: dict[str, object], logos: list[Logo]) -> None:
    lines = [f"{name}: “{getattr(settings, name)}” → “{value}”" for name, value in changes.items()]
    record(Deed(kind=Deed.Kind.EDIT, moderator=player_of(request), detail="\n".join(lines)))
    if "SITE_LOGO" in changes:
        Logo.objects.all().delete()
        Logo.objects.bulk_create(logos)
    current.choose(changes)


@in_steps  # a mail server may take seconds, for which no lock must be held
@desk_view(RIGHT)
@require_POST
def test_mail(request: HttpRequest) -> HttpResponse:
    """It goes at once and not through the outbox, so that the page can say what the mail server said."""
    admin = player_of(request)
    try:
        address = forms.EmailField().clean(request.POST.get("address"))
    except forms.ValidationError:
        address = ""
    if not settings.SENDS_MAIL:
        messages.error(request, _("This site sends no mail: TEENPATTI_EMAIL_URL is not set."))
    elif not address:
        messages.error(request, _("Type the e-mail address that the test should go to."))
    else:
        spend(TEST_MAILS, admin.pk)
        record(Deed(kind=Deed.Kind.EDIT, moderator=admin, detail="Asked for a test mail."))
        text = _("An admin of %(site)s sent this to see that its mail arrives. It won't come again.")
        try:
            subject = settings.EMAIL_SUBJECT_PREFIX + _("A test")
            send_mail(subject, text % {"site": fenced(current.site_name())}, None, [address])
        except (OSError, ValueError) as error:
            messages.error(request, _("The test mail did not leave: %(cause)s") % {"cause": _cause(error)})
        else:
            text = _(
                "The mail server took a test mail for %(address)s. If it doesn't arrive, look among the spam."
            )
            messages.success(request, text % {"address": address})
    return redirect("admin:site_settings")


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return _("The mail server refused the name or password in TEENPATTI_EMAIL_URL.")
    if isinstance(error, smtplib.SMTPSenderRefused):
        return _("The mail server refused the sender. Set TEENPATTI_EMAIL_FROM.")
    if isinstance(error, smtplib.SMTPRecipientsRefused | ValueError):
        return _("The mail server refused that address.")
    text = _("The mail server in TEENPATTI_EMAIL_URL can't be used (%(error)s).")
    return text % {"error": type(error).__name__}
