from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from annotator.config import pages, status

PROJECT = "projects/<slug:slug>/"

api: list[URLPattern | URLResolver] = [
    path("", include("annotator.accounts.urls")),
    path("", include("annotator.corpus.urls")),
    path(PROJECT, include("annotator.annotation.urls")),
    path(PROJECT, include("annotator.adjudication.urls")),
    path(PROJECT, include("annotator.dashboard.urls")),
    path(PROJECT, include("annotator.search.urls")),
    path(PROJECT, include("annotator.cast.urls")),
    path("", include("annotator.crowd.urls")),
    path(PROJECT, include("annotator.feedback.urls")),
    path(PROJECT, include("annotator.learning.urls")),
    path(PROJECT, include("annotator.learning.llm.urls")),
    path(PROJECT, include("annotator.exchange.urls")),
    path(PROJECT, include("annotator.administration.urls")),
    path("health/", status.HealthView.as_view()),
    path("ready/", status.ReadyView.as_view()),
    path("workers/", status.WorkersView.as_view()),
    path("jobs/", status.AllJobsView.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(template_name="api_reference.html")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^(?:api|static)/", pages.not_found),
    re_path(
        r"^projects/[\w-]+/(?:annotate(?:/\d+)?|tutorial)/?$", pages.page, {"name": "annotate"}
    ),
    re_path(r"^projects/[\w-]+/(?:adjudicate|scenes/\d+)/?$", pages.page, {"name": "adjudicate"}),
    re_path(r"", pages.page, {"name": "index"}),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = pages.server_error
