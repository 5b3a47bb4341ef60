"""The process that keeps several workers running. It loads no Django, which would take it 100 MB."""

import logging
import multiprocessing
import os
import shutil
import signal
import socket
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import ReadWriteLock

from games.bots.workers import exit_with_parent

from . import processes
from .handover import Handover, Mailboxes, mailboxes

log = logging.getLogger("games.ops.supervisor")


def become(listener: socket.socket, count: int, lock_file: Path) -> None:
    """Start this process afresh as the supervisor. Windows cannot, so there it stays as large as it is."""
    if os.name != "posix":
        return supervise(listener, count)
    listener.set_inheritable(True)
    command = [*processes.PYTHON_MODULE, __name__, str(listener.fileno()), str(count), str(lock_file)]
    thrifty = {"MALLOC_ARENA_MAX": "1"}  # glibc would give each thread a heap, which costs a worker 10 MB.
    os.execve(sys.executable, command, thrifty | processes.environment())


def _worker(listener: socket.socket, boxes: Mailboxes | None, place: int) -> None:
    exit_with_parent()
    import django

    django.setup()
    from .serving import serve

    listener.setblocking(False)
    serve(listener, handover=Handover(boxes, place) if boxes else None)
    for thinker in multiprocessing.active_children():  # This process would wait for them for ever.
        thinker.terminate()


def supervise(listener: socket.socket, count: int) -> None:
    """Keep `count` workers running until this process is told to stop."""
    from prometheus_client.multiprocess import mark_process_dead

    os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics = tempfile.mkdtemp(prefix="canasta-metrics-")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    boxes = mailboxes(count)
    workers = dict[int, Any]()
    try:
        while True:
            for place in range(count):
                if worker := workers.get(place):
                    if worker.is_alive():
                        continue
                    log.warning("Worker %s ended with status %s; starting another", worker.pid, worker.exitcode)
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                worker = multiprocessing.get_context("spawn").Process(target=_worker, args=(listener, boxes, place))
                worker.start()
                workers[place] = worker
            time.sleep(0.5)
    except KeyboardInterrupt:
        pass
    finally:
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join(10)
        shutil.rmtree(metrics, ignore_errors=True)


def _main(descriptor: str, count: str, lock_file: str) -> None:
    logging.basicConfig(format="{asctime} {levelname} [{process}] {name}: {message}", style="{")
    listener = socket.socket(fileno=int(descriptor))
    listener.set_inheritable(False)
    with closing(ReadWriteLock(lock_file)) as lock, lock.read_lock():  # as `locks.serving` held it
        supervise(listener, int(count))


if __name__ == "__main__":
    _main(*sys.argv[1:])
