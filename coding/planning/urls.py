from django.urls import path

from coding.planning import views

DRAFT = "projects/<int:project_id>/plans/<int:draft_id>/"

urlpatterns = [
    path("projects/<int:project_id>/plans/", views.start, name="start"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/plan-again/", views.again, name="again"),
    path(DRAFT, views.draft, name="draft"),
    path(f"{DRAFT}edit/", views.edit, name="edit"),
    path(f"{DRAFT}launch/", views.launch, name="launch"),
    path(f"{DRAFT}discard/", views.discard, name="discard"),
    path(f"{DRAFT}plan.yaml", views.download, name="download"),
]
