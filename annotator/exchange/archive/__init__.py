"""A whole project as one file: `tables` says what is in it, `writing` and `restoring` move it."""
