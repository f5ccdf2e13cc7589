"""Keeps child processes running, and leaves none behind."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from annotator.jobs import sweeper
from annotator.jobs.models import worker_name

logger = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 3
_RESTART_SECONDS = 5


def _die_with_parent() -> None:
    """Covers the one exit that no handler sees: the supervisor being killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _import_path(environment: Mapping[str, str]) -> str:
    """Children run this very copy of the code, whatever the current folder holds."""
    here = str(Path(__file__).absolute().parents[2])
    return os.pathsep.join(filter(None, [environment.get("PYTHONPATH"), here]))


@dataclass
class Child:
    name: str
    arguments: Sequence[str]
    #: Called with the process id once the process has ended, for whatever reason.
    on_exit: Callable[[int], None] = lambda pid: None
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    started: float = field(default=-_RESTART_SECONDS, init=False)

    def keep_running(self, environment: Mapping[str, str]) -> None:
        if self.process and self.process.poll() is not None:
            logger.warning("The %s ended (%s); restarting it.", self.name, self.process.returncode)
            self.reap()
        if self.process is None and time.monotonic() - self.started >= _RESTART_SECONDS:
            self.started = time.monotonic()
            # A group of its own, so that one signal reaches the child's children too. Not a
            # session: Linux shares the CPU evenly between those, whatever a worker's priority.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", *self.arguments],
                env={**environment, "PYTHONPATH": _import_path(environment)},
                stdin=subprocess.DEVNULL,
                process_group=0,
                preexec_fn=_die_with_parent,
            )

    def reap(self) -> None:
        if process := self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.process = None
            self.on_exit(process.pid)


def worker(queue: str) -> Child:
    return Child(
        f"{queue} worker",
        ["annotator", "worker", "--queue", queue],
        on_exit=lambda pid: sweeper.worker_ended(worker_name(pid)),
    )


def stop(children: Sequence[Child]) -> None:
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + _GRACE_SECONDS
    for process in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
    for child in children:
        child.reap()
