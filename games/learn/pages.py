"""The guided game, the ranking card and the quiz. Like the rules, they need no name, and store nothing."""

import secrets
from random import Random

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.refusals import Refused
from accounts.who_may_join import allows_strangers
from games.engine.catalog import DEFAULT_GAME, GAMES
from games.engine.game import Json
from games.engine.teen_patti.recipe_words import words_for
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.http.house_rules import variant_json
from games.http.naming import ask_name
from games.http.pages import page
from games.http.pictures import makes
from games.learn import guide, quiz
from games.learn.lessons import LESSONS, YOU
from games.learn.ranking import ranking_card, rungs
from games.tables.engine_errors import as_refusals

QUESTIONS = 5
MIXED = "mixed"
LONGEST_RULES = 2000


@page
@require_safe
def guided_game(request: HttpRequest) -> HttpResponse:
    variant, form = guide.RULES.variation, forms.Form()
    ask_name(request, form)
    config = {
        "player": YOU,
        "game": {"game": DEFAULT_GAME},
        "variants": {variant.key: variant_json(variant)},
        "steps": guide.steps_in(get_language()),
        "words": {
            "tap": _("Tap %(button)s."),
            "tap_twice": _("Tap %(button)s twice."),
            "not_now": _("At a real table you could do that. This hand is set."),
        },
    }
    may_play = request.user.is_authenticated or allows_strangers()
    context = {"config": config, "lessons": LESSONS, "form": form, "may_play": may_play}
    return render(request, "learn/guided_game.html", context)


@page
@require_safe
def ranking(request: HttpRequest) -> HttpResponse:
    """A part of a page, for a table's sheet: the card of a `game` under its `rules`, as the view has them."""
    game, written = request.GET.get("game", DEFAULT_GAME), request.GET.get("rules", '{"boot": 20}')
    refusal = Refused("bad_rules", _("This address names no game, or no rules for it."))
    if game not in GAMES or len(written) > LONGEST_RULES:
        raise refusal
    try:
        fields = msgspec.json.decode(written)
    except (msgspec.DecodeError, RecursionError):
        raise refusal from None
    with as_refusals():
        return render(request, "learn/ranking.html", ranking_card(GAMES[game].read_rules(fields)))


class QuizForm(forms.Form):
    """Where a quiz stands. `marks` has a 1 or a 0 for each question before this one."""

    variation = forms.ChoiceField(choices=[(key, key) for key in (*ALL_VARIANTS, MIXED)], required=False)
    round = forms.RegexField(r"^[0-9a-f]{1,16}\Z", required=False)
    marks = forms.RegexField(r"^[01]+\Z", max_length=QUESTIONS - 1, required=False)
    pick = forms.ChoiceField(choices=[(key, key) for key in ("a", "b", "tie")], required=False)


@page
@require_safe
def quiz_page(request: HttpRequest) -> HttpResponse:
    form = QuizForm(request.GET)
    spoilt = not form.is_valid()
    given = {} if spoilt else form.cleaned_data
    key, marks = given.get("variation") or "classic", given.get("marks", "")
    seed = given.get("round") or secrets.token_hex(4)
    played = Random(seed).sample(list(ALL_VARIANTS), QUESTIONS)[len(marks)] if key == MIXED else key
    variant = ALL_VARIANTS[played]
    asked = quiz.question(variant, f"{seed}.{len(marks)}")
    context: Json = {
        "spoilt": spoilt,
        "key": key,
        "round": seed,
        "number": len(marks) + 1,
        "questions": QUESTIONS,
        "marks": marks,
        "variations": [(MIXED, _("Surprise me")), *((k, _(each.name)) for k, each in ALL_VARIANTS.items())],
        "about": words_for(variant, _),
        "middle": asked.middle,
        "middle_label": _("In the middle") if variant.recipe.middle else _("Wild now"),
        "hands": [
            {"key": side, "label": label, "cards": cards}
            for side, label, cards in zip("ab", (_("Hand A"), _("Hand B")), asked.hands, strict=True)
        ],
        "rungs": rungs(variant, "A23"),
    }
    if given.get("round") and given.get("pick"):
        context |= _marked(asked, given["pick"], marks, context["hands"])
    context["dots"] = context["marks"].ljust(QUESTIONS, "-")
    return render(request, "learn/quiz.html", context, status=400 if spoilt else 200)


def _marked(asked: quiz.Question, pick: str, marks: str, hands: list[Json]) -> Json:
    answer = asked.answer()
    marks += "1" if pick == answer else "0"
    verdicts = {"a": _("Hand A is better"), "b": _("Hand B is better"), "tie": _("Equal hands")}
    return {
        "verdict": verdicts[answer],
        "right": pick == answer,
        "reason": quiz.reason(asked),
        "marks": marks,
        "score": marks.count("1"),
        "hands": [
            hand
            | {"made": made, "makes": makes(made), "twist": twist, "wins": answer in (hand["key"], "tie")}
            for hand, made, twist in zip(hands, asked.made(), asked.twists(), strict=True)
        ],
    }
