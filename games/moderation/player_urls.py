"""The addresses at which players meet the desk."""

from django.urls import path

from games.moderation import player_pages, translation_page

urlpatterns = [
    path("notices/report/<int:hand_id>/", player_pages.report_hand, name="report_hand"),
    path("notices/correction/", translation_page.correct_translation, name="correct_translation"),
]
