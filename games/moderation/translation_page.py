"""The form with which a player corrects a translation."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.text import one_line
from accounts.viewers import player_of
from games.http.pages import form_page, page, posted, refusal_into
from games.moderation.reporting import file_correction

LONGEST = 240  # two of them fit into a report


class Words(forms.CharField):
    widget = forms.Textarea({"rows": 2, "dir": "auto"})

    def to_python(self, value: object) -> str:
        return one_line(super().to_python(value) or "")


class CorrectionForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    wrong = Words(label=_("The words that are wrong"), max_length=LONGEST)
    better = Words(label=_("Better words (optional)"), max_length=LONGEST, required=False)


@page
@login_required
def correct_translation(request: HttpRequest) -> HttpResponse:
    form = CorrectionForm(posted(request), initial={"language": get_language()})
    if form.is_valid():
        with refusal_into(form):
            file_correction(player_of(request), **form.cleaned_data)
            messages.success(
                request, gettext("Thank you. A moderator will look, and the outcome will appear here.")
            )
            return redirect("notices")
    return form_page(request, "moderation/correction.html", form)
