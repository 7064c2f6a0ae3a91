"""API keys, sent as `Authorization: Token KEY`."""

import hashlib
from typing import Any

from rest_framework import authentication, exceptions

from coding.projects.models import Token, User


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Any) -> Any:
        """The limit on requests asks before the view does, and one lookup serves both."""
        if "forkpoint.token" not in request.META:
            request.META["forkpoint.token"] = super().authenticate(request)
        return request.META["forkpoint.token"]

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.select_related("user").filter(digest=digest(key), user__is_active=True).first()
        if token is None:
            raise exceptions.AuthenticationFailed("That token is unknown or was revoked.")
        return token.user, token
