from django.urls import path

from coding.sheets import views

PROJECT = "projects/<int:project_id>"
SHEET = f"{PROJECT}/sheets/<int:sheet_id>"

urlpatterns = [
    path(f"{PROJECT}/", views.queue_page, name="queue"),
    path(f"{PROJECT}/carry-forward/<int:number>/", views.carry_forward, name="carry_forward"),
    path(f"{PROJECT}/hand-over/<int:member_id>/", views.hand_over, name="hand_over"),
    path(f"{SHEET}/", views.sheet_page, name="sheet"),
    path(f"{SHEET}/history/", views.history_fragment, name="history"),
    path(f"{SHEET}/gaps/", views.gaps_fragment, name="gaps"),
    path(f"{SHEET}/submit/", views.submit, name="submit"),
    path(f"{SHEET}/reopen/", views.reopen, name="reopen"),
]
