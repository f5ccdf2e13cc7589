"""Scores as tables for a terminal."""

from collections.abc import Iterable, Sequence

from models_ml.metrics.counts import PRF
from models_ml.metrics.report import CLUSTER_METRICS, Report

_SHOWN_ENTITIES = 20
_PRF = ("Precision", "Recall", "F1")


def percent(share: float | None, digits: int = 2) -> str:
    return "-" if share is None else f"{100 * share:.{digits}f}"


def table(rows: Iterable[Sequence[str]]) -> str:
    """The first row is the heading. The first column is set left, and the others right."""
    cells = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    ]
    lines.insert(1, "  ".join("-" * width for width in widths))
    return "\n".join(lines)


def _printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _figures(scores: PRF) -> list[str]:
    return [percent(scores.precision), percent(scores.recall), percent(scores.f1)]


def format_report(report: Report) -> str:
    kinds = {"all": report.all, "singular": report.singular, "plural": report.plural}
    entities = list(report.all.entities.items())
    exact = [
        ["Whole set right", "Mentions", "Exact"],
        *([name, f"{k.exact.total:,}", percent(k.exact.value)] for name, k in kinds.items()),
    ]
    clusters = [
        ["Clusters", *_PRF],
        *([name, *_figures(getattr(report, key))] for key, name in CLUSTER_METRICS.items()),
        ["CoNLL average", "", "", percent(report.conll)],
    ]
    linking = [
        ["Linking", *_PRF],
        *([f"micro, {name}", *_figures(kind.micro)] for name, kind in kinds.items()),
        *([f"macro, {name}", *_figures(kind.macro)] for name, kind in kinds.items()),
        ["mention detection", *_figures(report.detection)],
    ]
    by_entity = [
        ["Entity", "Mentions", *_PRF],
        *([n, f"{c.gold:,}", *_figures(c.scores())] for n, c in entities[:_SHOWN_ENTITIES]),
    ]
    parts = [
        f"Scenes: {report.scenes:,}. Protocol: {report.protocol}. "
        'Figures are percentages, and "-" has nothing to measure.',
        *map(table, (exact, clusters, linking, by_entity)),
    ]
    if len(entities) > _SHOWN_ENTITIES:
        parts.append(f"The JSON output lists all {len(entities):,} entities.")
    return "\n\n".join(parts)
