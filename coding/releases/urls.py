from django.urls import path

from coding.releases import views

RELEASE = "projects/<int:project_id>/releases/<int:release_number>/"

urlpatterns = [
    path("open-release/", views.open_page, name="open"),
    path("projects/<int:project_id>/releases/", views.releases, name="list"),
    path(RELEASE, views.detail, name="detail"),
    path(f"{RELEASE}zip/", views.download, name="zip"),
    path(f"{RELEASE}files/<path:file>", views.download, name="file"),
]
