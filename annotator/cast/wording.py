"""What the previews of several changes to the cast say alike."""

from collections.abc import Sequence

from django.utils.text import get_text_list

MEASURED_AGAIN = "agreement will be measured again"
UNDO = "No answer or decision is rewritten, so you can undo this under Cast, Merges."


def listed(names: Sequence[str], most: int = 8) -> str:
    """As "Nadia, Theo and 3 more"."""
    more = [f"{len(names) - most} more"] if len(names) > most else []
    return get_text_list([*names[:most], *more], "and")
