"""Tables 6 to 9 of Zhou and Choi (2018): percentages, with the deviation over three seeds."""

from dataclasses import dataclass

from models_ml.metrics.protocols import PAPER_CLASSES


@dataclass(frozen=True, slots=True)
class Table:
    number: int
    title: str
    #: Each figure's label, and the keys that lead to it in a report's JSON.
    figures: dict[str, tuple[str, ...]]
    #: For each condition, its figures in that order. S-only has the singular ones alone.
    published: dict[str, str]


def _prf(groups: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    parts = {"P": "precision", "R": "recall", "F1": "f1"}
    return {f"{g} {p}": (*keys, key) for g, keys in groups.items() for p, key in parts.items()}


def _by_kind(average: str) -> dict[str, tuple[str, ...]]:
    return _prf(
        {"Singular": ("singular", average), "Plural": ("plural", average), "All": (average,)}
    )


TABLES = (
    Table(
        6,
        "Coreference resolution",
        _prf({"B³": ("b3",), "CEAF-φ4": ("ceaf_e",), "BLANC": ("blanc",)}),
        {
            "czc": "84.5±0.6 60.7±0.2 70.6±0.3 49.0±0.8 63.7±0.3 55.4±0.6 "
            "81.2±1.0 73.3±0.4 75.9±0.5",
            "acnn": "83.8±1.5 67.0±2.7 74.4±1.1 52.1±1.2 68.0±0.6 59.0±0.5 "
            "80.4±0.8 76.5±1.2 78.0±0.6",
            "S-only": "84.3±1.2 71.9±1.4 77.6±1.0 54.5±1.3 71.8±1.0 62.0±0.6 "
            "84.3±1.6 80.4±1.1 82.1±1.3",
        },
    ),
    Table(
        7,
        "Entity linking, micro average",
        _by_kind("micro"),
        {
            "czc": "72.8±0.5 72.8±0.5 72.8±0.5 60.8±2.4 19.7±0.8 29.8±1.2 "
            "71.8±0.4 61.4±0.4 66.2±0.4",
            "acnn": "72.7±0.3 72.9±0.4 72.8±0.4 59.9±1.7 32.2±4.8 41.7±4.1 "
            "71.1±0.4 64.2±1.3 67.4±0.8",
            "S-only": "73.7±0.6 73.7±0.6 73.7±0.6",
        },
    ),
    Table(
        8,
        "Entity linking, macro average",
        _by_kind("macro"),
        {
            "czc": "72.9±5.0 55.5±1.0 59.4±2.3 37.9±1.0 10.5±0.3 14.0±0.3 "
            "71.1±4.6 46.2±1.1 53.2±1.9",
            "acnn": "75.8±1.4 56.9±1.1 61.8±1.1 34.8±5.0 15.8±1.7 20.5±1.6 "
            "74.2±1.4 48.8±1.5 55.5±0.8",
            "S-only": "73.3±2.5 55.4±1.6 59.6±2.3",
        },
    ),
    Table(
        9,
        "Entity linking, F1 for each character",
        {name: ("entities", name, "f1") for name in PAPER_CLASSES},
        {
            "czc": "69.2 77.5 69.0 71.3 71.5 79.0 63.4 76.4 31.3 41.8 56.4 9.3 49.2 11.8 24.7 "
            "58.2 45.1",
            "acnn": "71.9 78.4 71.5 72.2 72.3 79.7 61.5 82.0 29.6 41.8 54.8 12.8 45.0 18.2 47.3 "
            "59.2 45.1",
        },
    ),
)
