"""Each app has its pages in `urls.py` and its API routes in `api.py`."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from coding.site.admission import bad_request
from coding.site.health import healthz
from coding.site.outage import server_error
from coding.site.schema import Generator

APPS = [
    "projects",
    "instruments",
    "papers",
    "references",
    "screening",
    "sheets",
    "documents",
    "reports",
    "reliability",
    "consensus",
    "releases",
    "calls",
    "reruns",
    "findings",
    "bundles",
    "planning",
    "specifications",
    "errands",
]

handler400 = bad_request
handler500 = server_error
urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *(path("", include((f"coding.{app}.urls", app))) for app in APPS),
    *(path("api/", include((f"coding.{app}.api", f"{app}-api"))) for app in APPS),
    path("api/schema/", SpectacularAPIView.as_view(generator_class=Generator), name="api_schema"),
    path(
        "api/docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api_schema", template_name="api_docs.html"),
        name="api_docs",
    ),
]
