import errno
import http.client
import logging
import os
import signal
import socket
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from annotator.accounts import links
from annotator.config import demo as demo_project
from annotator.config.environment import WEB_THREADS
from annotator.exchange.labelling import jobs as labelling
from annotator.jobs import recovery, supervisor
from annotator.jobs.models import ALWAYS_SERVED, Queue
from annotator.learning.llm import setup as llm
from annotator.lib.commands import DramatisCommand
from annotator.lib.errors import Refused

logger = logging.getLogger(__name__)

_RECOVERY_SECONDS = 5
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(DramatisCommand):
    help = "Run the web server and the workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add a project to try things on")
        parser.add_argument("--processes", type=int, default=2, help="web processes (default: 2)")
        parser.add_argument(
            "--no-workers", action="store_true", help="leave jobs to `dramatis worker`"
        )

    def handle(self, host: str, port: int, demo: bool, no_workers: bool, **options: Any) -> None:
        if demo and settings.PUBLIC_URL:
            raise Refused(
                "The demo is for your own machine. Leave out --demo, or unset DRAMATIS_URL."
            )
        address = _free_address(host, port)
        local = _EVERY_ADDRESS.get(address, address)
        name = f"[{local}]" if ":" in local else local
        links.end_demo()
        demo_links = demo_project.open_demo() if demo else {}
        # With every address open, visitors come by whatever name reaches this machine.
        any_name = address in _EVERY_ADDRESS and not settings.PUBLIC_URL
        hosts = os.environ.get("DRAMATIS_HOSTS") or ("*" if any_name else host)
        environment = {**os.environ, "DRAMATIS_HOSTS": f"{hosts} {name}"}

        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: stopping.set())
        web = _web_server(address, port, max(options["processes"], 1))
        children = [web] if no_workers else [web, *map(supervisor.worker, ALWAYS_SERVED)]
        # Most installations never need this one, and are spared its memory.
        later = [] if no_workers else [supervisor.worker(Queue.LLM)]
        try:
            # The web server first and alone, so that the first page does not wait for the workers.
            web.keep_running(environment)
            while not _answers(local, port) and not stopping.wait(0.1):
                if web.process and web.process.poll() is not None:
                    raise Refused("The web server could not start; its message is above.")
            self._print_links(settings.PUBLIC_URL or f"http://{name}:{port}", demo_links)
            recovered = 0.0
            while not stopping.is_set():
                try:
                    for child in children:
                        child.keep_running(environment)
                    with suppress(DatabaseError, InterfaceError):  # Recovery reports it.
                        if later and llm.is_used_anywhere():
                            children.append(later.pop())
                    if time.monotonic() - recovered > _RECOVERY_SECONDS:
                        recovered = time.monotonic()
                        recovery.recover_jobs()
                        _clear_transcripts()
                except (DatabaseError, InterfaceError) as error:
                    logger.warning("The database is not available: %s", error)
                    connection.close()
                stopping.wait(0.5)
        finally:
            supervisor.stop(children)

    def _print_links(self, url: str, demo_links: dict[str, str]) -> None:
        lines = ["", f"Dramatis is running at {url}", ""]
        if first := links.first_admin_link():
            lines += ["Create your admin account (this link works once):", f"  {url}{first}", ""]
        if demo_links:
            lines.append("Try the demo (these links work on this machine, until the next start):")
            lines += [f"  {role:<17}{url}{link}" for role, link in demo_links.items()]
            lines.append("")
        print("\n".join([*lines, "Press Ctrl+C to stop."]), flush=True)


def _clear_transcripts() -> None:
    try:
        labelling.clear_expired()
    except OSError as error:
        logger.warning("Expired transcripts could not be deleted: %s", error)


def _web_server(address: str, port: int, processes: int) -> supervisor.Child:
    options = (
        f"--interface wsgi --workers {processes} --blocking-threads {WEB_THREADS} "
        "--log-level error --no-ws"
    )
    where = ["--host", address, "--port", str(port), "--respawn-failed-workers"]
    # granian puts its working folder on the import path.
    where += ["--working-dir", str(settings.HOME)]
    arguments = ["granian", *options.split(), *where, "annotator.config.wsgi:application"]
    return supervisor.Child("web server", arguments)


def _free_address(host: str, port: int) -> str:
    """Checked here because granian would share a busy port with its owner, without a word."""
    if not 0 < port < 65536:
        raise Refused("The port must be a number from 1 to 65535.")
    try:
        found = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        family, _, _, _, address = found[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use. Stop the program that has it, or add --port {port + 1}."
            ) from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return str(address[0])


def _answers(address: str, port: int) -> bool:
    client = http.client.HTTPConnection(address, port, timeout=5)
    try:
        client.request("GET", "/api/v1/health/")
        return client.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        client.close()
