from django.apps import AppConfig


class DuplicateConfig(AppConfig):
    name = "games.duplicate"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
