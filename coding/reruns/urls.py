from django.urls import path

from coding.reruns import run_views, views

ONE = "projects/<int:project_id>/reruns/<int:experiment_id>/"
ARM = f"{ONE}arms/<int:arm_number>/"

urlpatterns = [
    path("projects/<int:project_id>/reruns/", views.experiments, name="list"),
    path("projects/<int:project_id>/reruns/launch/", views.launch, name="launch"),
    path(ONE, views.detail, name="detail"),
    path(f"{ONE}progress/", views.progress, name="progress"),
    *(path(f"{ONE}{action}/", views.steer, {"action": action}, name=action) for action in views.STEERING),
    path(f"{ONE}seeds/", views.add_seeds, name="seeds"),
    path(f"{ONE}budget/", views.set_budget, name="budget"),
    path(f"{ONE}runs.csv", views.download, {"name": "runs.csv"}, name="runs"),
    path(f"{ONE}summary.json", views.download, {"name": "summary.json"}, name="summary"),
    path(f"{ONE}report.html", views.download, {"name": "report.html"}, name="report"),
    path(ARM, run_views.arm, name="arm"),
    path(f"{ARM}runs/<int:seed>/", run_views.run, name="run"),
    path(f"{ARM}runs/<int:seed>/decision/", run_views.decision, name="decision"),
]
