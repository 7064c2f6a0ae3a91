from django.urls import path

from coding.documents import views

urlpatterns = [path("projects/<int:project_id>/papers/<int:paper_id>/read/", views.viewer, name="viewer")]
