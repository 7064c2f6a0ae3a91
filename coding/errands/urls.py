from django.urls import path

from coding.errands import views

urlpatterns = [
    path("account/jobs/<int:job_id>/", views.follow, name="errand"),
    path("account/jobs/<int:job_id>/cancel/", views.cancel, name="cancel"),
    path("account/jobs/<int:job_id>/file/", views.download, name="file"),
]
