"""Every setting that a site may change comes from the environment or the settings file; docs/running.md lists them."""

import os
from pathlib import Path
from typing import Any

import django_stubs_ext

from . import environment as env
from . import safeguards

django_stubs_ext.monkeypatch()
# The bots' matrices are tiny: more BLAS threads would only fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside this package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
SETTINGS_FILE = env.read_settings_file()
safeguards.refuse_unknown_names(SETTINGS_FILE)
DATA_DIR = env.data_dir()
SITE_NAME = " ".join(env.text("CANASTA_NAME").split())

DEBUG = env.choice("CANASTA_DEBUG", "0", "1") == "1"
SECRET_KEY = env.secret_key(DATA_DIR)
ROOT_URLCONF = "canasta_site.urls"
ASGI_APPLICATION = "canasta_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "games",
    "games.pad",
    "games.clubs",
    "games.duplicate",
    "accounts",
    "daphne",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "canasta_site.middleware.answer_monitors",
    "canasta_site.middleware.ignore_unknown_proxies",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "canasta_site.middleware.allow_own_sockets",
    "canasta_site.middleware.refuse_unreadable",
    "canasta_site.repeats.RepeatedFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.ReaderMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.IdentityMiddleware",
    "canasta_site.middleware.DatabaseTroubleMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["canasta_site.template_loader.Loader", "django.template.loaders.app_directories.Loader"],
                )
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.canasta",
                "games.rulebook.tags",
                "games.pad.tags",
                "games.solo.tags",
                "games.puzzles.tags",
                "games.clubs.tags",
            ],
        },
    }
]

# Storage

DATABASES = {"default": env.database(DATA_DIR)}
REDIS_URL = env.text("REDIS_URL") if env.url("REDIS_URL", "redis", "rediss", "unix") else ""
CHANNEL_LAYERS: dict[str, Any] = {}
_in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
CACHES: dict[str, Any] = {"default": {**_in_memory}, "while_redis_is_down": {**_in_memory}}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "canasta"},
    }
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "canasta",
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1, "pool_class": "canasta_site.redis_pool.OnePool"},
    }

BACKUP_DIR = Path(env.text("CANASTA_BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
BACKUP_HOUR = env.backup_hour()
BACKUP_ZONE = env.backup_zone()
BACKUPS_KEPT = env.number("CANASTA_BACKUPS_KEPT", 14, 1, 3650)

STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static-cache" / env.fingerprint(BASE_DIR / "static")
STATIC_URL = f"/static/{STATIC_ROOT.name}/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},  # The site keeps no uploaded file.
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.ThrottledBackend"]
PASSWORD_HASHERS = ["accounts.backends.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
BY_INVITATION = env.choice("CANASTA_SIGN_UP", "open", "invitation") == "invitation"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("hi", "हिन्दी"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Security

_site = env.site_url()
_https = bool(_site and _site.scheme == "https")
if _site and _site.hostname not in safeguards.THIS_MACHINE:
    safeguards.refuse_in_public(DEBUG, SETTINGS_FILE, DATA_DIR)
# Without CANASTA_URL the site answers to any name, as a home network needs.
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1"] if _site else ["*"]
SITE_ORIGIN = f"{_site.scheme}://{_site.netloc}" if _site else ""
CSRF_TRUSTED_ORIGINS = [SITE_ORIGIN] if _site else []
CSRF_FAILURE_VIEW = "canasta_site.views.stale_form"
PROXY_HOPS = env.number("CANASTA_PROXIES", int(_https), 0, 5)
TRUSTED_PROXIES = env.networks("CANASTA_TRUSTED_PROXIES", "127.0.0.0/8 ::1")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _https
# Browsers' built-in list binds a whole domain and is slow to leave, so that is the owner's choice.
SECURE_HSTS_PRELOAD = _https and env.choice("CANASTA_HSTS_PRELOAD", "0", "1") == "1"
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        **{
            name: ["'self'"]
            for name in (
                "script-src",
                "style-src",
                "img-src",
                "media-src",
                "connect-src",
                "manifest-src",
                "form-action",
            )
        },
    }
}
METRICS_TOKEN = env.text("CANASTA_METRICS_TOKEN")
LARGEST_BODY = 2_500_000
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_IMPORT = 5_500_000
MAX_SOCKET_MESSAGE = 4096

# Mail, pushes and logs

globals().update(env.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("CANASTA_MAIL_FROM", f"canasta@{_site.hostname if _site else 'localhost'}")
# A leading dot takes in the names below it.
PUSH_SERVICES = env.hosts(
    "CANASTA_PUSH_SERVICES", "fcm.googleapis.com .push.services.mozilla.com .push.apple.com .notify.windows.com"
)
CONTACT = env.text("CANASTA_CONTACT")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} [{process}] {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": env.choice("CANASTA_LOG", "info", "debug", "warning", "error").upper()},
    "loggers": {"daphne": {"level": "WARNING"}, "django": {"handlers": []}},
}

# Voice

VOICE, STUN, TURN, TURN_SECRET = env.voice()

# Bots

BOT_WORKERS = env.number("CANASTA_BOT_WORKERS", 1, 1, 64)
BOT_PACE_PERCENT = env.number("CANASTA_BOT_PACE", 100, 0, 1000)
