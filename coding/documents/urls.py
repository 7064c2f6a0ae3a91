from django.urls import path

from coding.documents import views

PROJECT = "projects/<int:project_id>"
DOCUMENT = f"{PROJECT}/documents/<int:document_id>"

urlpatterns = [
    path(f"{PROJECT}/papers/<int:paper_id>/read/", views.viewer, name="viewer"),
    path(f"{PROJECT}/papers/<int:paper_id>/documents/", views.attach, name="attach"),
    path(f"{PROJECT}/documents/", views.folder, name="folder"),
    path(f"{DOCUMENT}/remove/", views.remove, name="remove"),
    path(f"{DOCUMENT}/restore/", views.restore, name="restore"),
    path(f"{DOCUMENT}/place/", views.place, name="place"),
]
