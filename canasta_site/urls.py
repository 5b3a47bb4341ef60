from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from accounts.views.contact import contact
from games.pages import converters as converters

from . import views

admin.site.site_header = admin.site.site_title = settings.SITE_NAME or "Canasta"

urlpatterns = [
    path("", include("games.home.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.rulebook.urls")),
    path("pad/", include("games.pad.urls")),
    path("", include("games.table.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.days.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.players.urls")),
    path("", include("games.solo.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.clubs.public.urls")),
    path("", include("games.duplicate.urls")),
    path("accounts/", include("accounts.urls")),
    path("contact/", contact, name="contact"),
    path("admin/", admin.site.urls),
    path("healthz", views.health, name="health"),
    path("metrics", views.metrics, name="metrics"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.offline, name="offline"),
    path("robots.txt", views.robots, name="robots"),
]
