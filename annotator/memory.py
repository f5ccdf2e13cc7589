"""Python's cycle collector, kept out of the way of work on whole corpora.

A corpus is millions of small lists. The collector walks them again and again as they pile up,
which more than doubles the time of an import or an export.
"""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Model


@contextmanager
def bulk() -> Iterator[None]:
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def release(rows: Iterable[Model]) -> None:
    """A scene and its text point at each other, so only the collector would free them."""
    for row in rows:
        row._state.fields_cache.clear()
