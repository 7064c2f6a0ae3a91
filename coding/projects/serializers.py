from rest_framework import serializers

from coding.projects.models import Link, Member, Project, Role, Token, User


class ProjectSerializer(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["id", "name", "description", "strata", "claim_types", "archived", "synthetic", "created_at"]
        read_only_fields = ["synthetic"]


class NewProjectSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    description = serializers.CharField(default="", allow_blank=True)
    instrument = serializers.FileField(required=False, help_text="A YAML file. Without one, ODD+LLM.")


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username", read_only=True, allow_null=True)

    class Meta:
        model = Member
        fields = ["id", "handle", "username", "role", "active"]
        read_only_fields = ["handle", "active"]


class InvitationSerializer(serializers.ModelSerializer):
    role = serializers.ChoiceField(Role.choices)
    takes_over = serializers.IntegerField(
        source="takes_over_id", default=None, allow_null=True, help_text="The id of an imported coder with no account."
    )
    link = serializers.CharField(read_only=True, help_text="Given only when the invitation is made.")

    class Meta:
        model = Link
        fields = ["id", "role", "note", "takes_over", "expires_at", "link"]
        read_only_fields = ["expires_at"]


class AccountSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["username", "name", "is_server_admin", "last_login"]


class ResetLinkSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=100)
    link = serializers.CharField(read_only=True)


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at"]
