"""Labelling files with a model, outside any corpus. It needs no database and no Django settings.

`label`, `Labelled` and `LabelledMention` are public: see docs/predicting.md.

`reading` gives the scenes and the cast, `running` has a model label them, and `labelled` holds and
writes the result. The page "Label a transcript" is `api`, `jobs` and `lines`, which do need Django.
"""

from annotator.exchange.labelling.labelled import Labelled, LabelledMention
from annotator.exchange.labelling.running import label

__all__ = ["Labelled", "LabelledMention", "label"]
