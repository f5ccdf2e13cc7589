"""Keys are files, which every worker can read and no database, project file or backup holds."""

import json
import secrets
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage

from annotator.learning.llm.models import LanguageModel

#: Among the stored files.
FOLDER = "keys"


def _storage() -> FileSystemStorage:
    return FileSystemStorage(
        Path(settings.MEDIA_ROOT) / FOLDER,
        file_permissions_mode=0o600,
        directory_permissions_mode=0o700,
    )


def save(address: str, key: str) -> str:
    """Returns the file's name. An empty key gets one too, so that a restored copy is off."""
    content = ContentFile(json.dumps({"address": address, "key": key}).encode())
    return _storage().save(f"{secrets.token_hex(12)}.json", content)


def read(row: LanguageModel) -> str | None:
    """None if it is off. A key is only ever given out for the address that it was typed for."""
    if not row.key_file:
        return None
    try:
        with _storage().open(row.key_file) as file:
            saved = json.load(file)
    except (FileNotFoundError, ValueError):
        return None
    return str(saved["key"]) if saved["address"] == row.address else None


def saved_at(row: LanguageModel) -> datetime | None:
    """Each save of the server's settings writes a new file."""
    try:
        return _storage().get_modified_time(row.key_file) if row.key_file else None
    except FileNotFoundError:
        return None


def delete(name: str) -> None:
    if name:
        _storage().delete(name)
