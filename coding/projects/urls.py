from django.contrib.auth.views import LogoutView
from django.urls import path

from coding.projects import account_views, views

PROJECT = "projects/<int:project_id>/"

urlpatterns = [
    path("", views.project_list, name="list"),
    path("sign-in/", account_views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("first-admin/<slug:secret>/", account_views.first_admin, name="first_admin"),
    path("join/<slug:secret>/", account_views.invitation, name="invitation"),
    path("reset/<slug:secret>/", account_views.reset, name="reset"),
    path("account/", account_views.account, name="account"),
    path("account/password/", account_views.change_password, name="change_password"),
    path("account/tokens/<int:token_id>/revoke/", account_views.revoke_token, name="revoke_token"),
    path("accounts/", account_views.all_accounts, name="accounts"),
    path("accounts/<int:account_id>/", account_views.change_account, name="change_account"),
    path("projects/new/", views.new_project, name="new"),
    path(f"{PROJECT}settings/", views.settings, name="settings"),
    path(f"{PROJECT}archive/", views.archive, {"archived": True}, name="archive"),
    path(f"{PROJECT}restore/", views.archive, {"archived": False}, name="restore"),
    path(f"{PROJECT}people/", views.people, name="members"),
    path(f"{PROJECT}people/<int:member_id>/role/", views.change_role, name="change_role"),
    path(f"{PROJECT}people/<int:member_id>/remove/", views.remove_member, name="remove_member"),
    path(f"{PROJECT}invitations/<int:invitation_id>/revoke/", views.revoke_invitation, name="revoke_invitation"),
]
