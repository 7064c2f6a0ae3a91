from django.urls import path

from coding.papers import views

urlpatterns = [
    path("projects/<int:project_id>/papers/", views.paper_list, name="list"),
    path("projects/<int:project_id>/papers/add/", views.edit, name="add"),
    path("projects/<int:project_id>/papers/table/", views.add_table, name="add_table"),
    path("projects/<int:project_id>/papers/bulk/", views.bulk_action, name="bulk"),
    path("projects/<int:project_id>/papers/<int:paper_id>/", views.detail, name="detail"),
    path("projects/<int:project_id>/papers/<int:paper_id>/edit/", views.edit, name="edit"),
]
