"""Formats of raw text that state who speaks, so that nothing has to be inferred from the layout."""
