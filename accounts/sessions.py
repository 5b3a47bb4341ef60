"""Django's sessions in the database. The class keeps its name, because that salts every stored session."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.utils import timezone


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, and PostgreSQL refuses to look up a NUL."""
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()

    def _get_session_from_db(self) -> Any:
        """A login in use is saved again once a day, which renews it and its cookie."""
        row = super()._get_session_from_db()  # type: ignore[misc]
        if row and row.expire_date < timezone.now() + timedelta(days=-1, seconds=settings.SESSION_COOKIE_AGE):
            self.modified = True
        return row
