"""The addresses of the pages that teach."""

from django.urls import path

from games.learn import pages

urlpatterns = [
    path("learn/", pages.guided_game, name="learn"),
    path("quiz/", pages.quiz_page, name="quiz"),
    path("rules/ranking/", pages.ranking),
]
