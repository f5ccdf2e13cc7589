"""A file as a reply, with what there is to say of it."""

import json
from collections.abc import Sequence
from typing import IO

from django.http import FileResponse
from drf_spectacular.utils import OpenApiParameter

NOTES = OpenApiParameter(
    "Export-Notes",
    str,
    "header",
    description="A JSON list of sentences: what the file lacks, and what having it rules out.",
    response=[200],
)


def download(
    file: IO[bytes], name: str, notes: Sequence[str], content_type: str = "application/octet-stream"
) -> FileResponse:
    response = FileResponse(
        file,
        as_attachment=True,
        filename=name,
        content_type=content_type,
        headers={NOTES.name: json.dumps(notes)},
    )
    response.block_size = 256 * 1024  # The default, 4 KB, makes a large download slow.
    return response
