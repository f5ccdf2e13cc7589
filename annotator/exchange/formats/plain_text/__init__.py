"""Plays, screenplays, transcripts, chats and prose, where only the look of a line gives its role.

1. `lines` takes the page's furniture off the text.
2. `layout` infers, once for the whole file, how it is set out: which of the `marks` names a
   speaker (`naming`, `speaker_lines`), where the work begins and ends (`extent`), and what
   the `unmarked_paragraphs` are.
3. `reading` gives each line its role by that layout, and by what the user has taught.
4. `remarks` says how it was read.

A new kind of transcript is a new mark, or a new field of the layout.
"""
