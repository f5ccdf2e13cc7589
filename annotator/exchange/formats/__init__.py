"""File formats, as plain functions from bytes to scenes and back. Nothing here imports Django.

`files.read` is the way in. Formats that can be exported have a `write` beside their `read`.
"""
