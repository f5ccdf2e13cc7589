class InputError(ValueError):
    """The data or a setting cannot be used. The message says why, in words meant for the user."""
