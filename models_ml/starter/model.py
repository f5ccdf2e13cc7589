"""`starter`: a ranker that needs no labels, no training and no download."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

from models_ml import starter
from models_ml.model import Progress, no_progress
from models_ml.ranker.learned import Learned
from models_ml.ranker.model import Ranker
from models_ml.scenes import Character, Scene


class Starter(Ranker):
    name = "starter"

    def __init__(self, seed: int = 0, learned: Learned | None = None) -> None:
        super().__init__(seed, encoder="")
        if learned:
            self.learned = learned
        else:
            saved = _saved(starter.folder())
            self.learned, self.seen = saved.learned, saved.seen

    def fit(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        progress: Progress = no_progress,
    ) -> None:
        progress(1.0, "The starter is trained already")

    @classmethod
    def _holding(cls, seed: int, learned: Learned) -> Self:
        return cls(seed, learned)


@cache
def _saved(folder: Path) -> Starter:
    return Starter.load(folder)
