"""Prints each figure beside its target, and remembers the misses."""

import operator
import os
import sys

from tests.data import REAL_DATA

_TARGETS = {"under": operator.lt, "at_most": operator.le, "at_least": operator.ge}
_missed = []


def begin():
    if not (REAL_DATA / "friends").is_dir():
        sys.exit("This benchmark needs the Friends corpus in ../shared/data.")
    print(f"Load average at the start: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def show(name, value, unit="", note="", **target):
    """show("Start", 3.2, "s", under=8). A target of None is no target."""
    for kind, bound in target.items():
        if bound is not None:
            note = f"{note}  target {kind.replace('_', ' ')} {bound:g}".strip()
            if not _TARGETS[kind](value, bound):
                _missed.append(name.strip())
                note += "  MISSED"
    figure = f"{value:,}   " if isinstance(value, int) else f"{value:,.2f}"
    print(f"  {name:56}{figure:>10} {unit:4}{note}".rstrip(), flush=True)


def end():
    sys.exit(f"Missed: {'; '.join(_missed)}" if _missed else 0)
