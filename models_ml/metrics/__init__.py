"""Scores for clusters and entity sets in which a mention may stand for several people."""

from models_ml.metrics.counts import PRF, Overlap
from models_ml.metrics.protocols import PROTOCOLS, Protocol
from models_ml.metrics.report import Linking, Report, Share
from models_ml.metrics.scoring import as_prediction, score

__all__ = [
    "PRF",
    "PROTOCOLS",
    "Linking",
    "Overlap",
    "Protocol",
    "Report",
    "Share",
    "as_prediction",
    "score",
]
