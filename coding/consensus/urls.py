from django.urls import path

from coding.consensus import axis_views, views

PAPERS = "projects/<int:project_id>/adjudication"
AXES = "projects/<int:project_id>/axes"

urlpatterns = [
    path(f"{PAPERS}/", views.papers, name="list"),
    path(f"{PAPERS}/<int:paper_id>/", views.paper, name="paper"),
    path(f"{PAPERS}/<int:paper_id>/submit/", views.submit, name="submit"),
    path(f"{AXES}/", axis_views.axis_list, name="axes"),
    path(f"{AXES}/merge/", axis_views.merge, name="merge"),
    path(f"{AXES}/apart/", axis_views.keep_apart, name="keep_apart"),
    path(f"{AXES}/<int:axis_id>/", axis_views.axis, name="axis"),
    path(f"{AXES}/<int:axis_id>/rename/", axis_views.rename, name="rename"),
    path(f"{AXES}/<int:axis_id>/unmerge/", axis_views.unmerge, name="unmerge"),
]
