"""The site's addresses. Static files, sockets and /healthz are answered before these, in asgi.py."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from games.web.api import schema
from teenpatti_site.server import metrics

handler400 = "teenpatti_site.server.errors.bad_request"
handler404 = "teenpatti_site.server.errors.not_found"
handler429 = "accounts.sign_in.views.too_fast"  # read by allauth
handler500 = "teenpatti_site.server.errors.server_error"

urlpatterns = [
    path("api/v1/", include("games.web.api.urls")),
    path("api/v1/", include("games.clubs.api_urls")),
    path("api/v1/", include("games.nights.api_urls")),
    path("api/v1/", include("games.moderation.api_urls")),
    path("api/v1/", include("games.history.api_urls")),
    path("api/schema/", schema.document, name="api-schema"),
    path("api/docs/", TemplateView.as_view(template_name="api_docs.html"), name="api-docs"),
    path("metrics", metrics.expose),
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.sign_in.urls")),
    path("", include("games.web.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.nights.urls")),
    path("", include("games.ladder.urls")),
    path("", include("games.recipes.urls")),
    path("", include("games.history.urls")),
    path("", include("games.moderation.player_urls")),
    path("", include("games.profile.urls")),
    path("", include("games.profile.notices.urls")),
    path("", include("games.own_site.urls")),
]
