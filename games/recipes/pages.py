"""The list of recipes, the builder, and the page that a recipe's link opens."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.direction import fenced
from accounts.viewers import player_of, viewer_of
from games.engine.teen_patti.recipe import PLAIN, Recipe
from games.engine.teen_patti.recipe_words import words_for
from games.engine.teen_patti.variant import Variant
from games.engine.teen_patti.variant_keys import key_of
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.http.buttons import share
from games.http.naming import ask_name, player_for
from games.http.pages import form_page, page, posted, refusal_into
from games.models import KeptRecipe
from games.recipes import keeping
from games.recipes.forms import RecipeForm
from games.recipes.preview import preview


@page
@require_safe
def recipes(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    found = KeptRecipe.objects.at_hand(viewer) if viewer else ()
    return render(
        request, "recipes/list.html", {"recipes": [(it, words_for(it.variation, _)) for it in found]}
    )


@page
def new_recipe(request: HttpRequest) -> HttpResponse:
    viewer, start = viewer_of(request), ALL_VARIANTS.get(request.GET.get("from", ""))
    recipe = start.recipe if start else PLAIN
    if copied := request.GET.get("copy"):
        recipe = keeping.recipe_with_key(copied).variation.recipe
    form = RecipeForm(posted(request), recipe, keeping.clubs_run_by(viewer) if viewer else ())
    form.initial["club"] = request.GET.get("club", "")

    def save(made: Recipe) -> KeptRecipe:
        return keeping.keep(player_for(request, form), made, form.cleaned_data["club"])

    # The six with rules of their own are subclasses, and their recipes hold only the deal.
    partial = start is not None and type(start) is not Variant
    return _builder(request, form, recipe, save, start=start, partial=partial, starts=ALL_VARIANTS.values())


@page
def edit_recipe(request: HttpRequest, key: str) -> HttpResponse:
    kept, player = keeping.recipe_with_key(key), player_of(request)
    keeping.require_keeper(kept, player)
    recipe = kept.variation.recipe
    form = RecipeForm(posted(request), recipe)
    return _builder(request, form, recipe, lambda made: keeping.change(kept, player, made), kept=kept)


def _builder(
    request: HttpRequest,
    form: RecipeForm,
    recipe: Recipe,
    save: Callable[[Recipe], KeptRecipe],
    **context: Any,
) -> HttpResponse:
    """Without scripts, "Deal again" posts the form too, and keeps nothing."""
    saving = "deal" not in request.POST
    if not saving:
        form.full_clean()  # before the names are asked for, which only keeping needs
    ask_name(request, form)
    form.fields["name"].required = True
    if form.is_valid() and saving:
        with refusal_into(form):
            return redirect("recipe", save(form.cleaned_data["recipe"]).key)
    shown = form.cleaned_data.get("recipe") if form.is_bound else recipe
    tried = shown and preview(shown, request.POST.get("deal"))
    return form_page(request, "recipes/builder.html", form, tried=tried, **context)


@page
@require_safe
def try_recipe(request: HttpRequest) -> HttpResponse:
    """The part of the builder that follows the answers."""
    form = RecipeForm(request.GET, PLAIN)
    tried = form.is_valid() and preview(form.cleaned_data["recipe"], request.GET.get("deal"))
    return render(request, "recipes/preview.html", {"tried": tried, "form": form})


@page
@require_safe
def recipe_page(request: HttpRequest, key: str) -> HttpResponse:
    kept, viewer = keeping.recipe_with_key(key), viewer_of(request)
    text = _("%(name)s, our way to play Teen Patti:") % {"name": fenced(kept.name)}
    context = {
        "kept": kept,
        "key": key_of(kept.variation),
        "tried": preview(kept.variation.recipe, request.GET.get("deal")),
        "may_change": viewer is not None and keeping.may_change(kept, viewer),
        "link": share(request, reverse("recipe", args=[kept.key]), text),
    }
    return render(request, "recipes/recipe.html", context)


@page
@require_POST
def delete_recipe(request: HttpRequest, key: str) -> HttpResponse:
    keeping.delete(keeping.recipe_with_key(key), player_of(request))
    messages.success(request, _("The recipe is deleted. Tables and past hands keep their copies."))
    return redirect("recipes")
