from django.urls import path, re_path

from play.rulebook import views

urlpatterns = [
    path("", views.shelf),
    re_path(r"^(?P<book>[^/]+)/?$", views.contents),
    re_path(r"^(?P<book>[^/]+)/(?P<section>[^/]+)/?$", views.section),
]
