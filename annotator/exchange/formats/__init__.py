"""File formats, as plain functions from bytes to scenes and back. Nothing here imports Django.

`files.read` is the way in, and gives a `ParsedFile` for each file:

1. `zip_files` unpacks, `decoding` and `documents` make text, and `detection` names the format.
   What is known but not read is refused in `unreadable`. `readers` has each format's reader.
2. Raw text (`plain_text`, `subtitles`, `table`, `structured`) becomes `paragraphs`, of which
   `raw_text` and `segmentation` make scenes, split into `tokens`.
3. Coreference chains (`conll`, `corefud`, `jsonlines`) become scenes in `chain_reader`.
4. `limits` checks the result, and `speakers` gives each name one spelling.

Formats that can be exported have a `write`; the chain formats share `chain_writer`.
"""
