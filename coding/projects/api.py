from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from coding.instruments.importing import read_upload
from coding.projects import accounts, links, members, serializers, services
from coding.projects.access import MemberAPIView, account_of, validated
from coding.projects.models import Link, Member, Project, Token, User
from simulation.api import shipped_instrument


@extend_schema(tags=["projects"])
class Projects(ListAPIView):
    """The projects that you belong to."""

    serializer_class = serializers.ProjectSerializer
    queryset = Project.objects.none()

    def get_queryset(self) -> QuerySet[Project]:
        return Project.objects.filter(members__in=services.memberships(account_of(self.request))).order_by("pk")

    @extend_schema(request=serializers.NewProjectSerializer, responses={201: serializers.ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Start a project, with you as its admin."""
        fields = validated(serializers.NewProjectSerializer, request)
        instrument = read_upload(fields.pop("instrument")) if "instrument" in fields else shipped_instrument()
        admin = services.create_project(account_of(request), instrument=instrument, **fields)
        return Response(self.get_serializer(admin.project).data, status=201)


@extend_schema(tags=["projects"])
class OneProject(MemberAPIView):
    serializer_class = serializers.ProjectSerializer

    def get(self, request: Request, project_id: int) -> Response:
        return Response(self.get_serializer(self.member.project).data)

    def patch(self, request: Request, project_id: int) -> Response:
        """Change the settings, or archive or restore the project."""
        services.change_project(self.member, **validated(serializers.ProjectSerializer, request, partial=True))
        return self.get(request, project_id)


@extend_schema(tags=["people"])
class Members(MemberAPIView, ListAPIView):
    serializer_class = serializers.MemberSerializer
    queryset = Member.objects.none()

    def get_queryset(self) -> QuerySet[Member]:
        return members.people(self.member)


@extend_schema(tags=["people"])
class OneMember(MemberAPIView):
    serializer_class = serializers.MemberSerializer

    def patch(self, request: Request, project_id: int, member_id: int) -> Response:
        """Change a member's role."""
        role = validated(serializers.MemberSerializer, request)["role"]
        return Response(self.get_serializer(members.change_role(self.member, member_id, role)).data)

    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        """End a member's access. Their sheets stay, under their name."""
        members.remove(self.member, member_id)
        return Response(status=204)


@extend_schema(tags=["people"])
class Invitations(MemberAPIView, ListAPIView):
    """The invitations that are waiting to be accepted."""

    serializer_class = serializers.InvitationSerializer
    queryset = Link.objects.none()

    def get_queryset(self) -> QuerySet[Link]:
        return members.invitations(self.member)

    @extend_schema(responses={201: serializers.InvitationSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a one-time link into this project."""
        fields = validated(serializers.InvitationSerializer, request)
        link, address = members.invite(self.member, fields["role"], fields.get("note", ""), fields["takes_over_id"])
        return Response({**self.get_serializer(link).data, "link": links.absolute(request, address)}, status=201)


@extend_schema(tags=["people"])
class OneInvitation(MemberAPIView):
    serializer_class = serializers.InvitationSerializer

    def delete(self, request: Request, project_id: int, invitation_id: int) -> Response:
        members.revoke_invitation(self.member, invitation_id)
        return Response(status=204)


@extend_schema(tags=["accounts"])
class OwnAccount(GenericAPIView):
    serializer_class = serializers.AccountSerializer

    def get(self, request: Request) -> Response:
        return Response(self.get_serializer(request.user).data)


@extend_schema(tags=["accounts"])
class Tokens(ListAPIView):
    """Your tokens. They are made on the account page, so that a leaked one cannot make its own successor."""

    serializer_class = serializers.TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return account_of(self.request).tokens.order_by("pk")


@extend_schema(tags=["accounts"])
class OneToken(GenericAPIView):
    serializer_class = serializers.TokenSerializer

    def delete(self, request: Request, token_id: int) -> Response:
        accounts.revoke_token(account_of(request), token_id)
        return Response(status=204)


@extend_schema(tags=["accounts"])
class Accounts(ListAPIView):
    """Every account, for the server's admin."""

    serializer_class = serializers.AccountSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        return accounts.accounts(account_of(self.request))


@extend_schema(tags=["accounts"], responses={201: serializers.ResetLinkSerializer})
class ResetLinks(GenericAPIView):
    """Make a password-reset link. It takes the server admin's own session: a token must not open other accounts."""

    serializer_class = serializers.ResetLinkSerializer
    authentication_classes = [SessionAuthentication]

    def post(self, request: Request) -> Response:
        username = validated(serializers.ResetLinkSerializer, request)["username"]
        link = links.absolute(request, accounts.reset_link(account_of(request), username))
        return Response({"username": username, "link": link}, status=201)


PROJECT = "projects/<int:project_id>/"

urlpatterns = [
    path("projects/", Projects.as_view(), name="list"),
    path(PROJECT, OneProject.as_view(), name="detail"),
    path(f"{PROJECT}members/", Members.as_view(), name="members"),
    path(f"{PROJECT}members/<int:member_id>/", OneMember.as_view(), name="member"),
    path(f"{PROJECT}invitations/", Invitations.as_view(), name="invitations"),
    path(f"{PROJECT}invitations/<int:invitation_id>/", OneInvitation.as_view(), name="invitation"),
    path("account/", OwnAccount.as_view(), name="account"),
    path("account/tokens/", Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", OneToken.as_view(), name="token"),
    path("accounts/", Accounts.as_view(), name="accounts"),
    path("accounts/reset-links/", ResetLinks.as_view(), name="reset_links"),
]
