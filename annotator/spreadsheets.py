"""CSV files that open safely in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | float


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(headings)
    for row in rows:
        writer.writerow([*map(_as_text, row), *[""] * (len(headings) - len(row))])
    # Without the mark, Excel takes the file for the system's legacy encoding.
    return buffer.getvalue().encode("utf-8-sig")


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run a cell that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell
