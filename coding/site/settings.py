"""Settings. Whatever differs between servers comes from the environment, and nothing secret has a default."""

from datetime import timedelta
from pathlib import Path

import environ
from django.http.request import split_domain_port

from coding.limits import Limit
from coding.site.home import home
from coding.site.proxy import networks, origin
from coding.site.storage import backend

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent.parent

SECRET_KEY = env.str("SECRET_KEY", "")
FORKPOINT_URL = origin(env.str("FORKPOINT_URL", ""))
PUBLIC_HOST = FORKPOINT_URL.partition("://")[2]
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *env.list("ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS += [split_domain_port(PUBLIC_HOST)[0]] if PUBLIC_HOST else []
REDIS_URL = env.str("REDIS_URL", "")

DATABASES = {
    "default": env.db("DATABASE_URL", "postgres:///forkpoint") | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "rest_framework",
    "template_partials",
    "coding.history",
    "coding.projects",
    "coding.instruments",
    "coding.papers",
    "coding.references",
    "coding.sheets",
    "coding.screening",
    "coding.documents",
    "coding.reports",
    "coding.reliability",
    "coding.consensus",
    "coding.jobs",
    "coding.errands",
    "coding.calls",
    "coding.releases",
    "coding.reruns",
    "coding.findings",
    "coding.bundles",
    "coding.planning",
    "coding.specifications",
]

MIDDLEWARE = [
    "coding.site.proxy.forwarded",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "coding.site.middleware.response_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "coding.site.admission.AdmissionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "coding.site.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

DATA_UPLOAD_MAX_MEMORY_SIZE = Limit.REQUEST.most
DATA_UPLOAD_MAX_NUMBER_FIELDS = Limit.FIELDS.most
DATA_UPLOAD_MAX_NUMBER_FILES = Limit.FILES.most

ROOT_URLCONF = "coding.site.urls"
WSGI_APPLICATION = "coding.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "coding.site.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
# Served from the package and revalidated on each use: an upgrade needs no collection step and leaves no stale script.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
MEDIA_ROOT = home() / "files"
STORAGES = {
    "default": backend(env.str("FORKPOINT_STORAGE", "")),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

AUTH_USER_MODEL = "projects.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "projects:sign_in"
LOGIN_REDIRECT_URL = "projects:list"
LOGOUT_REDIRECT_URL = "projects:sign_in"
# Cookies ignore the port, so Django's usual names would clash with any other Django site on this machine.
SESSION_COOKIE_NAME = "forkpoint_session"
CSRF_COOKIE_NAME = "forkpoint_csrf"
CSRF_TRUSTED_ORIGINS = [FORKPOINT_URL] if FORKPOINT_URL else []

# Forkpoint does not speak TLS itself, so an https address means that a proxy stands in front.
BEHIND_TLS = FORKPOINT_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
FORKPOINT_PROXIES = networks(env.list("FORKPOINT_PROXIES", default=[]) or ["127.0.0.1"]) if BEHIND_TLS else []
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_HOST
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    # The browsers' preload list is slow to leave. It takes only a year or more, so that stays the operator's choice.
    SECURE_HSTS_SECONDS = env.int("FORKPOINT_HSTS_DAYS", 180) * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "coding.projects.accounts.throttled_name"
AXES_LOCKOUT_TEMPLATE = "projects/locked_out.html"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next"]  # `next` can be an invitation link.

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "coding.projects.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "coding.site.parsers.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "coding.site.api.exception_handler",
    "PAGE_SIZE": 200,
    "URL_FIELD_NAME": "api_url",  # By default a new paper's own `url` would be sent as the answer's Location.
    "UNICODE_JSON": False,  # An error can quote a lone surrogate, which only an escape can carry.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Forkpoint API",
    "DESCRIPTION": "Send `Authorization: Token KEY` with a key from your account page.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",  # The dialect in which pydantic describes a draft's choices.
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    # A deep link is a link inside a button, which a screen reader cannot reach. Highlighted text is too faint.
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": False,
        "syntaxHighlight": False,
        "docExpansion": "none",
        "defaultModelsExpandDepth": -1,
    },
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.str("TIME_ZONE", "UTC")
USE_TZ = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "coding.site.logs.Formatter", "format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Below ERROR these log the address of each refused request, and an address can be a one-time link.
    "loggers": {
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "httpx2": {"level": "WARNING"},  # Below this it logs an endpoint's address, with any password in it.
        "gunicorn.error": {"handlers": ["console"], "propagate": False},
    },
}
