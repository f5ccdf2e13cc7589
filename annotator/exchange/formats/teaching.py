"""What the user has said of a raw file's lines in the preview. It overrules every reader."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Teaching:
    pass
