from annotator.corpus.models.entities import MERGED_OR_SPLIT, Entity
from annotator.corpus.models.events import Event
from annotator.corpus.models.guidelines import GuidelinesExample, GuidelinesVersion
from annotator.corpus.models.labels import AtSpan, ImportedMentions, Label
from annotator.corpus.models.projects import Member, Project, Role, between, new_pseudonym
from annotator.corpus.models.scenes import Correction, Scene, SceneText, SourceFile, TextAsRead
from annotator.corpus.models.staging import Import, Stageable, Visible

__all__ = [
    "MERGED_OR_SPLIT",
    "AtSpan",
    "Correction",
    "Entity",
    "Event",
    "GuidelinesExample",
    "GuidelinesVersion",
    "Import",
    "ImportedMentions",
    "Label",
    "Member",
    "Project",
    "Role",
    "Scene",
    "SceneText",
    "SourceFile",
    "Stageable",
    "TextAsRead",
    "Visible",
    "between",
    "new_pseudonym",
]
