"""The addresses of the ladder."""

from django.urls import path

from games.ladder import pages

urlpatterns = [
    path("ladder/", pages.ladder, name="ladder"),
    path("ladder/<str:code>/", pages.result, name="ladder_result"),
    path("knockout/", pages.knockout, name="knockout"),
]
