"""Sent inside a write's transaction. `config/receivers.py` shows what follows from each."""

from django.dispatch import Signal

#: `project`, `scene_ids`: something that their slots or labels depend on has changed.
scenes_changed = Signal()
#: `project`, `scene_ids`, `corrections`: these scenes' text has changed. They are settled next.
text_corrected = Signal()
#: `project`: some of its scenes have just become complete.
scenes_completed = Signal()
#: `project`: its overlap has a new value, and its scenes are about to be derived again.
overlap_changed = Signal()
#: `project`: its language or its word lists have changed.
lexicon_changed = Signal()
#: `project`: someone's names have changed, or people were added, merged, split or deleted.
cast_changed = Signal()
#: `project`, `scene_ids`: these have just become check scenes.
checks_added = Signal()
#: `member`: they submitted or skipped a check scene, or have none left to qualify with. Sent after
#: the transaction, since the receiver locks the member, and a member is locked before a scene.
check_answered = Signal()
#: `member`: they were removed, or given another role. Their row is held.
role_changed = Signal()
#: `member`, `by`, `paused`: an admin's edit of the member pauses them, or lets them carry on.
pause_edited = Signal()
