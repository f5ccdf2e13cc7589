"""Django's settings. Everything a user may set comes from the environment."""

from pathlib import Path

import django_stubs_ext

from annotator.config import environment
from annotator.config.home import open_home, secret_key

django_stubs_ext.monkeypatch()

HOME = open_home()
SECRET_KEY = environment.given_secret_key() or secret_key(HOME)
DEBUG = False

_URL = environment.public_url()
PUBLIC_URL = f"{_URL.scheme}://{_URL.netloc}" if _URL else ""
ALLOWED_HOSTS = environment.hosts(_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
BEHIND_TLS_PROXY = PUBLIC_URL.startswith("https:")
if BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^api/v1/(health|ready)/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "annotator.accounts",
    "annotator.jobs",
    "annotator.corpus",
    "annotator.annotation",
    "annotator.adjudication",
    "annotator.dashboard",
    "annotator.search",
    "annotator.cast",
    "annotator.crowd",
    "annotator.learning",
    "annotator.exchange",
    "annotator.config",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "annotator.config.middleware.protect_pages",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotator.config.middleware.log_requests",
    "annotator.config.middleware.limit_size",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotator.config.urls"
APPEND_SLASH = False
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
USE_I18N = False
TIME_ZONE = "UTC"
# A larger folder goes in as a zip file.
DATA_UPLOAD_MAX_NUMBER_FILES = 500
#: For a request without files. `middleware.limit_size` holds every request to these two.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20
UPLOAD_MAX_SIZE = 500 * 2**20

DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_URL = environment.broker(HOME)
#: A running job whose heartbeat is older than this is taken to have died.
JOB_STALE_SECONDS = 60

MEDIA_ROOT = HOME / "files"
STATIC_URL = "/static/"
BUNDLE = Path(__file__).parent / "static" / "dramatis"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/dramatis/assets/"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["annotator.accounts.authentication.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
# Cookies ignore the port, so the default name would collide with other local Django apps.
SESSION_COOKIE_NAME = "dramatis_session"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "annotator.lib.api.Schema",
    "EXCEPTION_HANDLER": "annotator.lib.api.handle_error",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Dramatis",
    "VERSION": "1",
    "DESCRIPTION": "Everything the pages do. Send a token as `Authorization: Bearer TOKEN`.",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/projects/\{slug\}(?=/.))?",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {
        # Deep links nest a link in each operation's button, which screen readers cannot use.
        "deepLinking": False,
        "docExpansion": "none",
        "tagsSorter": "alpha",
        "defaultModelsExpandDepth": -1,
    },
    # Inline enums: hoisted ones would need a hand-kept list of names for fields called "state".
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "annotator": {"level": environment.log_level()},
        "django.request": {"level": "ERROR"},
    },
}
