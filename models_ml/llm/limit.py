"""Keeps the tokens within a limit, with several requests in flight."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from models_ml.llm.outcomes import LimitReached
from models_ml.llm.tokens import Tokens

_POLL_SECONDS = 0.02


class Meter:
    def __init__(self, limit: int | None) -> None:
        self.used = Tokens()
        self._limit = limit
        self._reserved = 0

    @asynccontextmanager
    async def reserving(self, most: int) -> AsyncIterator[None]:
        """Hold back the most that a request can cost. Add its cost to `used` before leaving."""
        while self._limit is not None and self.used.total + self._reserved + most > self._limit:
            if not self._reserved:
                raise LimitReached(
                    f"Stopped at the token limit: {self.used.total:,} of {self._limit:,} are used, "
                    f"and the next request may take {most:,}. Raise the limit to go on."
                )
            await asyncio.sleep(_POLL_SECONDS)
        self._reserved += most
        try:
            yield
        finally:
            self._reserved -= most
