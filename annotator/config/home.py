"""The folder that holds all state."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def open_home() -> Path:
    home = Path(os.environ.get("DRAMATIS_HOME") or "~/.dramatis").expanduser().absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {home} ({error.strerror}). Set DRAMATIS_HOME to a folder you can write to."
        ) from None
    return home


def secret_key(home: Path) -> str:
    """This installation's own key, made on first use."""
    path = home / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=home) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # A link appears whole or not at all, so processes that race end up with one key.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {path} ({error.strerror}).") from None
