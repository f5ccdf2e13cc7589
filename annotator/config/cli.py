"""The entry point of `dramatis` and `manage.py`."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names are in any script, and a terminal or a Windows pipe may lack it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Dramatis cannot start: {error}")
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    else:
        execute_from_command_line(["dramatis", *sys.argv[1:]])


def _overview() -> str:
    """Our own commands; Django's would bury them."""
    lines = [
        f"  {name:<16}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if str(app).startswith("annotator.")
    ]
    return "\n".join(["usage: dramatis COMMAND", "", *lines, "", "See dramatis COMMAND --help."])
