"""Serving static files, compressed, with no `collectstatic` step for anybody to forget."""

import gzip
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI

TEXT = {".css", ".js", ".svg"}
YEAR = 365 * 24 * 3600


def _collect(root: Path) -> None:
    """Into a draft folder that is then renamed, so that workers which start together never see half of it."""
    root.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent.parent) as scratch:
        draft = Path(scratch) / "static"
        for finder in get_finders():
            for name, storage in finder.list([]):
                copy, content = draft / name, Path(storage.path(name)).read_bytes()
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                if copy.suffix in TEXT:
                    copy.with_name(f"{copy.name}.gz").write_bytes(gzip.compress(content, 6))
        with suppress(OSError):
            draft.rename(root)
    for older in root.parent.iterdir():
        if older != root:
            shutil.rmtree(older, ignore_errors=True)


def in_front_of(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    if not root.is_dir():
        _collect(root)
    return ServeStaticASGI(application, root=root, prefix=settings.STATIC_URL, max_age=YEAR)
