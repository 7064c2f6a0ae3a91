from django.urls import path

from coding.reruns import views

urlpatterns = [
    path("projects/<int:project_id>/reruns/", views.experiments, name="list"),
    path("projects/<int:project_id>/reruns/launch/", views.launch, name="launch"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/", views.detail, name="detail"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/progress/", views.progress, name="progress"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/cancel/", views.cancel, name="cancel"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/runs.csv", views.runs, name="runs"),
]
