"""Scenes in, predictions and scores out. Importing this package loads no heavy library."""
