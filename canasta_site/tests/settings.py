"""The site's settings on a scratch data folder. The test database is a file, so that real servers can share it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["CANASTA_DATA_DIR"] = tempfile.mkdtemp(prefix="canasta-test-")
os.environ["CANASTA_SETTINGS"] = ""  # never those of a site on this machine
os.environ["CANASTA_BACKUP_HOUR"] = "off"  # for the many servers that the tests start
os.environ["CANASTA_PUSH_SERVICES"] = "127.0.0.1:1"  # never a real one
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running in the tests' thread
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[2] / ".pytest_cache" / "compiled"))  # for all runs
atexit.register(shutil.rmtree, os.environ["CANASTA_DATA_DIR"], ignore_errors=True)

from canasta_site.settings import *  # noqa: E402, F403
from canasta_site.settings import CACHES, DATABASES  # noqa: E402

CACHES["default"]["KEY_PREFIX"] = f"test-{os.getpid()}"
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
