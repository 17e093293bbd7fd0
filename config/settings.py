"""With nothing set, the server is safe: no debug, a generated secret, loopback hosts only."""

import ssl
from urllib.parse import unquote, urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

from config import databases
from config import environment as env

django_stubs_ext.monkeypatch()  # So that annotations such as ModelAdmin[Campaign] run.

HOME = env.folder("TRIONFI_HOME", user_data_dir("trionfi"))

SIGNUP = env.choice("TRIONFI_SIGNUP", "invite", "open")
RATE_LIMIT_FACTOR = env.positive("TRIONFI_RATE_LIMIT_FACTOR", 1)
REQUEST_THREADS = env.count("TRIONFI_THREADS", 6)
PUBLIC_URL = env.origin("TRIONFI_URL")
PROXIES = env.networks("TRIONFI_PROXIES", "127.0.0.1 ::1")
METRICS_TOKEN = env.secret("TRIONFI_METRICS_TOKEN", shortest=20)
CHALICE_PACK = env.text("TRIONFI_CHALICE_PACK")

DEBUG = False
SECRET_KEY = env.secret("TRIONFI_SECRET_KEY", shortest=32) or env.kept_secret(HOME / "secret-key")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading it, bind a whole domain. That is for the domain's owner to choose.
# Native apps need plain HTTP for their redirects, and `accounts.applications` allows it on loopback alone.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021", "oauth2_provider.W008"]

INSTALLED_APPS = [
    "config",  # First, so that its commands replace Django's.
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "drf_spectacular_sidecar",
    "graphene_django_graphiql_static",
    "oauth2_provider",
    "doors",
    "accounts",
    "play",
    "play.rulebook",
    "play.console",
    "webhooks",
    "members",
    "play.exports",
    "characters",
    "patterns",
    "games",
    "journals",
    "games.chronicle",
]

MIDDLEWARE = [
    "config.health.probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "doors.failures.PlainFailures",
]

CORS_ALLOWED_ORIGINS = env.origins("TRIONFI_CORS_ORIGINS")
CORS_URLS_REGEX = r"/(api/v1/|graphql$|oauth/(token|revoke)$)"
CORS_ALLOW_HEADERS = [
    "authorization", "content-type", "idempotency-key", "if-match", "if-none-match", "last-event-id",
    "x-request-id",
]  # fmt: skip
CORS_EXPOSE_HEADERS = [
    "content-disposition", "etag", "ratelimit-limit", "ratelimit-remaining", "ratelimit-reset", "retry-after",
    "www-authenticate", "x-request-id",
]  # fmt: skip
if CORS_ALLOWED_ORIGINS:
    MIDDLEWARE.insert(2, "corsheaders.middleware.CorsMiddleware")

ROOT_URLCONF = "config.urls"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # doors.server holds bodies to their limit before Django sees them.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # The character builder, with every list of a sheet full.

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

UNFOLD = {
    "SITE_TITLE": "Trionfi",
    "SITE_HEADER": "Trionfi",
    "SITE_URL": "/console/",
    "SHOW_VIEW_ON_SITE": False,
    "SIDEBAR": {"navigation": "config.operating.navigation", "show_all_applications": True},
}

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Assets are served from where they were installed: nothing to collect.

STORAGES = {
    "default": {"BACKEND": "doors.files.DatabaseStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

SQLITE_FILE = HOME / "trionfi.sqlite3"
DATABASE_URL = env.postgres_url("DATABASE_URL", "sqlite")
DIRECT_DATABASE_URL = env.postgres_url("TRIONFI_DIRECT_DATABASE_URL")
DATABASES = {"default": databases.at(DATABASE_URL) if DATABASE_URL else databases.sqlite(SQLITE_FILE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATE = "accounts.credentials.authenticate"
FIND_CAMPAIGNS = "games.services.campaigns.names_and_hosts"
AUTHENTICATION_BACKENDS = ["accounts.passwords.LimitedBackend"]
PASSWORD_HASHERS = ["accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/console/login/"
LOGIN_REDIRECT_URL = "/console/"
PASSWORD_RESET_TIMEOUT = 3600

MIGRATION_MODULES = {"oauth2_provider": "accounts.oauth_migrations"}
OAUTH2_PROVIDER_APPLICATION_MODEL = "oauth2_provider.Application"
OAUTH2_PROVIDER: dict[str, object] = {
    "SCOPES": {
        "read": "See your games, characters and journals, with the cards in your hand",
        "play": "Make moves for you, and see the table that each one leaves",
        "manage": "Start, join, change and delete your campaigns, characters and journals",
    },
    "DEFAULT_SCOPES": ["read"],
    "ACCESS_TOKEN_EXPIRE_SECONDS": 3600,
    "REFRESH_TOKEN_EXPIRE_SECONDS": 90 * 24 * 3600,
    "ACCESS_TOKEN_GENERATOR": "accounts.credentials.new_access_token",
    "REFRESH_TOKEN_GENERATOR": "oauthlib.oauth2.rfc6749.tokens.random_token_generator",
    "REFRESH_TOKEN_REUSE_PROTECTION": True,
    "ALLOW_LOCALHOST_LOOPBACK": True,
    "OAUTH2_GRANT_TYPES_SUPPORTED": ["authorization_code", "refresh_token"],
    "OAUTH2_TOKEN_ENDPOINT_AUTH_METHODS_SUPPORTED": ["none", "client_secret_basic", "client_secret_post"],
} | {
    f"COMPLIANT_BCP_RFC9700_{practice}": True
    for practice in (
        "IMPLICIT_GRANT", "PASSWORD_GRANT", "PKCE_METHOD", "PKCE_REQUIRED", "ACCESS_TOKEN_TRANSPORT",
        "AUTHZ_RESPONSE_ISS", "TOKEN_STORAGE", "REFRESH_TOKEN", "REDIRECT_URI_MATCHING",
    )
}  # fmt: skip

WEBHOOK_TARGETS = env.choice("TRIONFI_WEBHOOK_TARGETS", "public", "loopback", "any")

BROKER = env.broker_url("CELERY_BROKER_URL")
CELERY_BROKER_URL = BROKER or "memory://localhost"
CELERY_BROKER_TRANSPORT = None if BROKER else "config.broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 3,
    "socket_timeout": 4,
    "socket_keepalive": True,
    "health_check_interval": 5,
}
# Left to itself, Celery takes any certificate.
CELERY_BROKER_USE_SSL = BROKER.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_TASK_DEFAULT_QUEUE = env.text("TRIONFI_QUEUE", "trionfi")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # A message is only a job's id, and the outbox sends a lost one again.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# smtp:// insists on STARTTLS, smtps:// is TLS from the start, and smtp+plain:// is for a relay close by.
_smtp = urlsplit(env.url("TRIONFI_MAIL_URL", "smtp", "smtps", "smtp+plain"))
SENDS_MAIL = bool(_smtp.scheme)
if SENDS_MAIL and not PUBLIC_URL:
    raise ImproperlyConfigured("TRIONFI_MAIL_URL needs TRIONFI_URL, for the links in mail. Set that too.")
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_MAIL else 'dummy'}.EmailBackend"
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp", _smtp.scheme == "smtps"
EMAIL_HOST, EMAIL_PORT = _smtp.hostname or "", _smtp.port or {"smtp": 587, "smtps": 465}.get(_smtp.scheme, 25)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_smtp.username or ""), unquote(_smtp.password or "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender(
    "TRIONFI_MAIL_FROM", f"trionfi@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

USE_I18N = False
TIME_ZONE = "UTC"

LOG_LEVEL = env.choice("TRIONFI_LOG", "warning", "info", "debug")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "doors.logs.JsonLines"},
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    },
    "filters": {
        "has_cause": {"()": "django.utils.log.CallbackFilter", "callback": lambda record: record.exc_info}
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain" if LOG_LEVEL == "debug" else "json"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["has_cause"]},  # It would log each 503 a second time.
        "trionfi.requests": {"level": "INFO" if LOG_LEVEL == "info" else "WARNING"},
    },
}
