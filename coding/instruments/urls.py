from django.urls import path

from coding.instruments import edit_views, views

INSTRUMENT = "projects/<int:project_id>/instrument/"
VERSION = f"{INSTRUMENT}v<int:number>/"
ITEM = f"{VERSION}items/<int:item_id>/"

urlpatterns = [
    path(INSTRUMENT, views.version, name="current"),
    path(f"{INSTRUMENT}later-version/", views.later_version, name="later_version"),
    path(VERSION, views.version, name="version"),
    path(f"{VERSION}diff/", views.diff, name="diff"),
    path(f"{VERSION}export/", views.export, name="export"),
    path(f"{VERSION}freeze/", views.freeze, name="freeze"),
    path(f"{VERSION}details/", edit_views.details, name="details"),
    path(f"{VERSION}import/", edit_views.import_file, name="import"),
    path(f"{VERSION}items/new/", edit_views.add_item, name="add_item"),
    path(ITEM, edit_views.edit_item, name="edit_item"),
    path(f"{ITEM}retire/", edit_views.retire_item, {"retired": True}, name="retire_item"),
    path(f"{ITEM}restore/", edit_views.retire_item, {"retired": False}, name="restore_item"),
    path(f"{ITEM}up/", edit_views.move_item, {"up": True}, name="move_up"),
    path(f"{ITEM}down/", edit_views.move_item, {"up": False}, name="move_down"),
]
