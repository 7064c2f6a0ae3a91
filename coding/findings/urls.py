from django.urls import URLPattern, path

from coding.findings import views

COPY = "projects/<int:project_id>/reruns/released/<int:number>/"

urlpatterns: list[URLPattern] = [
    path(COPY, views.copy, name="copy"),
    path(f"{COPY}<str:file>", views.copied_file, name="copied_file"),
]
