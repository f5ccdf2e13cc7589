"""A file that brings scenes which the project has already.

1. `recognition` finds a raw file's episode by its words, and gives its lines the stored scenes' ids
   and cuts, as `matching` and `long_turns` find them. `candidates` picks the episodes to compare,
   and `likeness` says what makes a copy. An annotated file has those ids of its own.
2. `comparing` sets each such scene against its text `as_read` last time. `speakers` says whom its
   names mean, and `scene_merge` makes its correction, `merging` with those made in the app.
   A file of `bare_tokens` is first put back into the stored lines. `moves` follows moved lines.
3. `rereading` tells a file that was changed from one that is only read differently.
4. `mentions` finds the version of the text that a file's labels are about.
5. `report` puts the differences in words, and `applying` stores them as corrections.

`repeats` finds the files of one import that are copies of each other.
`alignment` pairs the lines of two texts for all of them, and `differences` holds the result.
"""
