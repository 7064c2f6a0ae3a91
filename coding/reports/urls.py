from django.urls import URLPattern, path

from coding.reports import importing_views, views

REPORT = "projects/<int:project_id>/report/"

urlpatterns: list[URLPattern] = [
    path(REPORT, views.report, name="report"),
    path(f"{REPORT}heat-map/", views.heat_map_page, name="heat_map"),
    path(f"{REPORT}scores/", views.rows_behind, {"table": "scores"}, name="scores"),
    path(f"{REPORT}decision-points/", views.rows_behind, {"table": "points"}, name="points"),
    path(f"{REPORT}papers/", views.rows_behind, {"table": "papers"}, name="papers"),
    path(f"{REPORT}export/<str:file>", views.export, name="export"),
    *importing_views.urlpatterns,
]
