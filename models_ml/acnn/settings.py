"""The settings of `acnn` and `czc`. docs/models.md says where the defaults leave the paper."""

from dataclasses import dataclass

from models_ml.errors import InputError


@dataclass(frozen=True, slots=True)
class Settings:
    filters: int = 280
    #: Numbers that stand for a speaker. The authors have 5.
    speaker_size: int = 16
    #: Whether the two mentions of a pair have their own filters. The authors' share them.
    ordered_pairs: bool = True
    #: The log-odds by which a link must beat N. The authors have 0.
    margin: float = 0.75
    epochs: int = 6
    linker_epochs: int = 10
    rate: float = 1e-3
    dropout: float = 0.2
    #: How many of the most mentioned characters the linker has a class for.
    characters: int = 40

    def __post_init__(self) -> None:
        if min(self.epochs, self.linker_epochs) < 1:
            raise InputError("At least one epoch is needed.")
