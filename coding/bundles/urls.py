from django.urls import path

from coding.bundles import views

urlpatterns = [
    path("projects/<int:project_id>/reruns/<int:experiment_id>/bundle/", views.page, name="bundle"),
    path("projects/<int:project_id>/reruns/<int:experiment_id>/bundle.zip", views.download, name="zip"),
]
