from django.urls import URLPattern

from coding.reports import importing_api

urlpatterns: list[URLPattern] = [*importing_api.urlpatterns]
