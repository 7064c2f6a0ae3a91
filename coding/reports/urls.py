from django.urls import URLPattern

from coding.reports import importing_views

urlpatterns: list[URLPattern] = [*importing_views.urlpatterns]
