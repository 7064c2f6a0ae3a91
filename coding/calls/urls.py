from django.urls import path

from coding.calls import views

urlpatterns = [path("projects/<int:project_id>/endpoints/", views.endpoints_page, name="endpoints")]
