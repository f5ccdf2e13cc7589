"""Settings from the environment. A bad one stops the start, with a hint."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

_LOG_LEVELS = ("debug", "info", "warning", "error")


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (value := os.environ.get(name, "").strip()):
        return None
    try:
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:
            return parts
    except ValueError:
        pass
    # The value is left out of the message: it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}, or be unset.")


def database(home: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/dramatis"
    if _url("DATABASE_URL", ("postgres", "postgresql"), example) is None:
        return sqlite(home / "dramatis.sqlite3")
    config = dj_database_url.parse(
        os.environ["DATABASE_URL"].strip(), conn_max_age=600, conn_health_checks=True
    )
    if not config["NAME"]:
        raise ImproperlyConfigured(f"DATABASE_URL must end in a database's name, as in {example}.")
    return {**config, "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {})}}


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": 600,
        "OPTIONS": {
            # A deferred transaction that later needs to write fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def broker(home: Path) -> str:
    url = _url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
    return url.geturl() if url else f"sqla+sqlite:///{home / 'broker.sqlite3'}"


def public_url() -> SplitResult | None:
    """Where people reach the server. With https, a proxy in front of it is trusted."""
    example = "https://dramatis.example.org"
    url = _url("DRAMATIS_URL", ("http", "https"), example)
    if url and (not url.hostname or url.username or url.path.strip("/") or url.query):
        raise ImproperlyConfigured(f"DRAMATIS_URL must be a host without a path, as in {example}.")
    return url


def hosts(url: SplitResult | None) -> list[str]:
    named = os.environ.get("DRAMATIS_HOSTS", "").replace(",", " ").split()
    if any("/" in host for host in named):
        raise ImproperlyConfigured("DRAMATIS_HOSTS takes host names alone, without http://.")
    return ["localhost", "127.0.0.1", "[::1]", *named, *([url.hostname or ""] if url else [])]


def given_secret_key() -> str:
    key = os.environ.get("DRAMATIS_SECRET_KEY", "")
    if key and (len(key) < 50 or len(set(key)) < 5):
        raise ImproperlyConfigured(
            "DRAMATIS_SECRET_KEY needs 50 or more random characters. Unset it to have one made."
        )
    return key


def log_level() -> str:
    level = os.environ.get("DRAMATIS_LOG", "").lower() or "warning"
    if level not in _LOG_LEVELS:
        raise ImproperlyConfigured(f"DRAMATIS_LOG must be one of: {', '.join(_LOG_LEVELS)}.")
    return level.upper()
