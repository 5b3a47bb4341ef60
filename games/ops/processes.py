"""Starting another Python process with this same code, whatever folder the site was started from."""

import os
import subprocess
import sys
from pathlib import Path

# Without -P, a file in the current folder could stand in for one of the site's modules.
PYTHON_MODULE = (sys.executable, "-P", "-m")


def environment() -> dict[str, str]:
    """A checkout is on this process's path only because `manage.py` lies in it."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


def run_command(*arguments: str | Path, **settings: str) -> subprocess.CompletedProcess[str]:
    """One of `canasta`'s."""
    command: list[str | Path] = [*PYTHON_MODULE, "canasta_site", *arguments]
    return subprocess.run(command, env=environment() | settings, capture_output=True, text=True)
