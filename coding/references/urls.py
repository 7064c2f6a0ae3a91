from django.urls import path

from coding.references import duplicate_views, views

urlpatterns = [
    path("projects/<int:project_id>/searches/", views.search_list, name="searches"),
    path("projects/<int:project_id>/searches/add/", views.add, name="add"),
    path("projects/<int:project_id>/searches/<int:search_id>/", views.detail, name="search"),
    path("projects/<int:project_id>/searches/<int:search_id>/progress/", views.progress, name="progress"),
    path("projects/<int:project_id>/searches/<int:search_id>/undo/", views.undo, name="undo"),
    path("projects/<int:project_id>/duplicates/", duplicate_views.review, name="review"),
    path("projects/<int:project_id>/duplicates/distinct/", duplicate_views.distinct, name="distinct"),
    path("projects/<int:project_id>/duplicates/<int:pair_id>/", duplicate_views.answer, name="answer"),
    path("projects/<int:project_id>/merges/", duplicate_views.merges, name="merges"),
    path("projects/<int:project_id>/merges/<int:merge_id>/undo/", duplicate_views.unmerge, name="unmerge"),
]
