from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from config import api, explorers
from doors import rest
from doors.operations import OPERATIONS

handler400 = "doors.failures.bad_request"

urlpatterns = [
    path("api/v1/openapi.json", api.serve_openapi),
    path("api/v1/", include(rest.routes(OPERATIONS))),
    path("graphql", explorers.graphql_or_graphiql),
    path("api/docs", explorers.swagger_ui),
    path("rules/", include("play.rulebook.urls")),
    path("console/", include("play.console.urls")),
    path("", include("members.oauth.urls")),
    path("admin/", admin.site.urls),
    path("", RedirectView.as_view(url="/console/")),
]
