from django.urls import path

from coding.specifications import review_views, views

ALL = "projects/<int:project_id>/specifications/"
ONE = f"{ALL}<int:specification_id>/"
PAPER = f"{ALL}papers/<int:paper_id>/"

urlpatterns = [
    path("specification.schema.json", views.schema, name="schema"),
    path(ALL, views.specifications, name="list"),
    path(f"{ALL}new/", views.new, name="new"),
    path(f"{ALL}compare/", review_views.compare, name="compare"),
    path(ONE, views.form, name="form"),
    path(f"{ONE}yaml/", views.yaml, name="yaml"),
    path(f"{ONE}checklist/", review_views.checklist, name="checklist"),
    path(f"{ONE}history/", views.history, name="history"),
    path(f"{ONE}files/<str:file>", views.download, name="file"),
    path(f"{ONE}remove/", views.retire, name="retire"),
    path(f"{ONE}launch/", views.launch, name="launch"),
    path(f"{PAPER}checklist/", review_views.paper_checklist, name="paper_checklist"),
    path(f"{PAPER}files/<str:file>", review_views.paper_checklist, name="paper_file"),
]
