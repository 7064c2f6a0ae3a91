from django.urls import URLPattern, path

from coding.reliability import matching_views, views

AGREEMENT = "projects/<int:project_id>/agreement/"

urlpatterns: list[URLPattern] = [
    path(AGREEMENT, views.report, name="report"),
    path(f"{AGREEMENT}figure/", views.figure, name="figure"),
    path(f"{AGREEMENT}export/<str:file>", views.export, name="export"),
    path(f"{AGREEMENT}matches/", matching_views.papers, name="papers"),
    path(f"{AGREEMENT}matches/confirm/", matching_views.confirm_plain, name="confirm_plain"),
    path(f"{AGREEMENT}matches/<int:paper_id>/", matching_views.match, name="match"),
]
