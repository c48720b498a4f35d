"""All settings, from the environment (see docs/settings.md). Importing them writes nothing."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import global_settings

from teenpatti_site import environment as env
from teenpatti_site import sign_in

HOSTED = env.hosted()
DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = False
RATE_LIMITS = env.switch("TEENPATTI_RATE_LIMITS", True)
MAX_SOCKETS = env.number("TEENPATTI_MAX_SOCKETS", 10_000, least=1)
GAMES_OFF = env.choices("TEENPATTI_GAMES_OFF", ("dealer", "twenty_twenty", "andar_bahar"))
METRICS_TOKEN = env.text("TEENPATTI_METRICS_TOKEN")

# With DOOR and TIME_ZONE, these start here and then follow the admin: see accounts/own_site/current.py.

GIVEN_VARIABLES = env.given_variables()
SITE_NAME = env.line("TEENPATTI_NAME", 40)
SITE_COLOUR = env.colour("TEENPATTI_COLOUR")
SITE_LOGO = ""
ANNOUNCEMENT = env.line("TEENPATTI_ANNOUNCEMENT", 300)
STARTING_CHIPS = env.number("TEENPATTI_STARTING_CHIPS", 10_000, least=1_000)
NIGHTLY_BACKUPS = env.number("TEENPATTI_NIGHTLY_BACKUPS", 0)  # how many are kept
BACKUP_DIR = env.folder("TEENPATTI_BACKUP_DIR", DATA_DIR / "backups")

# Addresses

PUBLIC_URL = env.public_url()
# For invitations. `serve` works these two out, and hands them to its processes.
SHARE_URL = PUBLIC_URL or env.text("TEENPATTI_SHARE_URL")
LOOPBACK_ONLY = not PUBLIC_URL and env.switch("TEENPATTI_LOOPBACK_ONLY", False)

_host = urlsplit(PUBLIC_URL).hostname or ""
_https = PUBLIC_URL.startswith("https:")
ALLOWED_HOSTS = (
    [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"] if _host else ["*"]
)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# The site speaks no TLS itself, so an https address means that a proxy stands in front.
NUM_PROXIES = env.number("TEENPATTI_PROXIES", 1 if _https else 0)

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
# Browsers ignore this header over plain http, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Apps

INSTALLED_APPS = [
    "teenpatti_site",
    "ledger",
    "accounts",
    "accounts.clubs",
    "accounts.own_site",
    "accounts.presses",
    "games",
    "games.history",
    "games.notices",
    "games.moderation",
    "games.moderation.collusion",
    "games.own_site",
    "games.moderation.apps.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    *sign_in.APPS,
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "csp",
]
MIDDLEWARE = [
    "teenpatti_site.server.security.RefusePlainCalls",
    "django.middleware.security.SecurityMiddleware",
    "teenpatti_site.server.security.ContentPolicy",
    "accounts.middleware.keep_private",
    "accounts.presses.middleware.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.moderation.language.english_unless_translated",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.limits.middleware.Limits",
    "accounts.middleware.keep_signed_in",
    "accounts.middleware.remember_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.sign_in.guards.Guards",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "teenpatti_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.presses.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "teenpatti_site.server.static_files.HashedStorage"},
}

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.redis_url() if HOSTED else ""
DATABASE_CONNECTIONS = env.number("TEENPATTI_DATABASE_CONNECTIONS", 16, least=10)
DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}

if HOSTED:
    _postgres = env.postgres()
    _postgres["OPTIONS"] = {
        "application_name": "teenpatti",
        "connect_timeout": 3,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 10_000,
        **_postgres.get("OPTIONS", {}),
    }
    DATABASES = {"default": {**_postgres, "ENGINE": "teenpatti_site.database.postgres"}}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1, "socket_timeout": 1}],
            # Pub/sub ignores the database number, which is all that parts two sites on one Redis.
            "prefix": f"teenpatti.{_postgres['NAME']}",
        },
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "teenpatti_site.database.sqlite",
            "NAME": DATA_DIR / "teenpatti.sqlite3",
            "OPTIONS": {
                # Without `fullfsync`, a commit on macOS stops at the drive's cache. Others ignore it.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }

# Rate limits and spent one-time codes. Hosted they hold across processes, and while Redis is away.
CACHES = {
    "default": {
        "BACKEND": f"django.core.cache.backends.{'db.DatabaseCache' if HOSTED else 'locmem.LocMemCache'}",
        "LOCATION": "accounts_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

# Players

DOOR = env.choice("TEENPATTI_DOOR", "open", ("open", "listed", "members", "invitation"))
AUTH_USER_MODEL = "accounts.Player"
PASSWORD_HASHERS = ["accounts.limits.computing.PasswordHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "accounts.sessions.EndsOtherSessions"}]
LOGIN_URL = "join"
LOGIN_REDIRECT_URL = "home"
STAFF_NEED_SECOND_FACTOR = HOSTED
FAILED_LOGIN_SECONDS = sign_in.FAILED_LOGIN_SECONDS
SENDS_MAIL = bool(env.text("TEENPATTI_EMAIL_URL"))
globals().update(sign_in.allauth_settings(sends_mail=SENDS_MAIL, rate_limits=RATE_LIMITS))
SESSION_ENGINE = "accounts.sessions"
# Cookies ignore the port, so Django's default names would clash with any other site on this host.
# With the prefix, a neighbouring subdomain can't plant a session of its own.
SESSION_COOKIE_NAME = "__Host-teenpatti_session" if _https else "teenpatti_session"
LANGUAGE_COOKIE_SECURE, LANGUAGE_COOKIE_SAMESITE = _https, "Lax"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("hi", "हिन्दी"),
    ("bn", "বাংলা"),
    ("gu", "ગુજરાતી"),
    ("mr", "मराठी"),
    ("ta", "தமிழ்"),
    ("te", "తెలుగు"),
    ("ur", "اردو"),
]
# For the languages that Django has no formats for, which would otherwise get American ones.
DATE_FORMAT, SHORT_DATE_FORMAT, DATETIME_FORMAT = "j F Y", "j M Y", "j F Y, H:i"
# docs/languages.md says what each holds.
LOCALE_PATHS = [env.RESOURCES / "locale" / part for part in ("", "staff", "libraries")]
USE_TZ = True
TIME_ZONE = env.time_zone()

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.http.api_parser.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.http.api_errors.handle",
    "NUM_PROXIES": NUM_PROXIES,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Teen Patti",
    "DESCRIPTION": "Players, chips, tables and hands. Play goes over the socket at /ws/tables/{code}/.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay inline: made into components, each set of them would need a name.
    "POSTPROCESSING_HOOKS": [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
}

# Push, mail and logs

PUSH_SERVICES = [
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt17.google.com",  # Chromium
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
    *env.hosts("TEENPATTI_PUSH_SERVICES"),
]

ADMINS = [("", address) for address in env.addresses("TEENPATTI_ADMINS")]
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.sender(f"teenpatti@{_host or 'localhost'}")
EMAIL_SUBJECT_PREFIX = "[Teen Patti] "
EMAIL_TIMEOUT = 10
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if SENDS_MAIL:
    globals().update(env.email())

_level = env.choice("TEENPATTI_LOG_LEVEL", "info", ("debug", "info", "warning", "error")).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "teenpatti_site.logs.DiscreetFormatter"}},
    "filters": {"no_refusals": {"()": "teenpatti_site.logs.SkipRefusals"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    # Libraries stay at WARNING whatever the level: below it they log frames, queries and addresses.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Without Django's own handler, which would mail a failed request's cookies to the admins.
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["no_refusals"]},
        **{app: {"level": _level} for app in ("teenpatti_site", "games", "accounts", "ledger")},
    },
}
