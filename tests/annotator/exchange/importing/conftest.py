import pytest

from annotator.corpus.models import Scene
from tests.annotator.exchange.helpers import command
from tests.annotator.exchange.importing.helpers import PLAY


@pytest.fixture
def add(world, tmp_path):
    def import_text(text, *flags, name="ep1.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("import_corpus", world.slug, tmp_path / name, *flags)

    return import_text


@pytest.fixture
def key(add):
    """Of the first scene of `PLAY`."""
    add(PLAY)
    return Scene.objects.earliest("position").key
