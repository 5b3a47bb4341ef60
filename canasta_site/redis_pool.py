from typing import Any, ClassVar, Self

from redis import ConnectionPool


class OnePool(ConnectionPool):
    """Under ASGI, Django makes its cache anew for each request, and with it a pool and a connection."""

    _made: ClassVar[dict[str, Any]] = {}

    @classmethod
    def from_url(cls, url: str, **kwargs: Any) -> Self:
        if url not in cls._made:
            cls._made[url] = super().from_url(url, **kwargs)
        pool: Self = cls._made[url]
        return pool
