"""A real server in a process of its own."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import psutil

COMMAND = (sys.executable, "-m", "canasta_site")
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(ready: Callable[[], object], what: str, seconds: float = 60) -> None:
    give_up = time.monotonic() + seconds
    while not ready():
        if time.monotonic() > give_up:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)


def environment(**changes: str) -> dict[str, str]:
    """For a process that runs this same code with the site's own settings."""
    code = str(Path(__file__).parents[2])
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return {**inherited, "DJANGO_SETTINGS_MODULE": "canasta_site.settings", "PYTHONPATH": code, **changes}


def serve_command(workers: int) -> tuple[str, ...]:
    return (*COMMAND, "serve", "--workers", str(workers))


class Site:
    def __init__(self, log: Path, env: Mapping[str, str], command: tuple[str, ...] = (*COMMAND, "serve")) -> None:
        self.log = log
        self.env = dict(env)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, wait: bool = True) -> "Site":
        with self.log.open("a") as log:
            command = [*self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, cwd=self.log.parent)
        try:
            wait_until(lambda: not wait or self.is_up(), "the server")
        except TimeoutError:
            self.kill()
            raise
        return self

    def is_up(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended:\n{self.log.read_text()[-2000:]}")
        with suppress(OSError), _direct.open(f"{self.url}/healthz", timeout=2):
            return True
        return False

    def metric(self, name: str) -> float:
        token = {"Authorization": f"Bearer {self.env['CANASTA_METRICS_TOKEN']}"}
        with _direct.open(urllib.request.Request(f"{self.url}/metrics", headers=token), timeout=20) as page:
            return next(
                float(line.split()[1]) for line in page.read().decode().splitlines() if line.startswith(f"{name} ")
            )

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def servers(self) -> list[psutil.Process]:
        """The processes that serve: the workers, or the only one. Their bots' workers are not among them."""
        process = psutil.Process(self.process.pid)
        if "--workers" not in self.command or self.command[self.command.index("--workers") + 1] == "1":
            return [process]
        return [child for child in process.children() if "--multiprocessing-fork" in child.cmdline()]

    def cpu_seconds(self) -> float:
        return float(sum(sum(server.cpu_times()[:2]) for server in self.servers()))

    def megabytes(self, with_children: bool = False) -> float:
        """Of the largest server, or of all the site's processes together."""
        if with_children:
            return round(sum(self.megabytes_by_process()), 1)
        return round(max(server.memory_info().rss for server in self.servers()) / 1e6, 1)

    def megabytes_by_process(self) -> list[float]:
        process = psutil.Process(self.process.pid)
        found = []
        for one in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                found.append(round(one.memory_info().rss / 1e6, 1))
        return found
