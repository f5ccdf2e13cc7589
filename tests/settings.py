"""The product's settings, in a throwaway home."""

import atexit
import os
import shutil
import tempfile

# Never the developer's own installation, whatever their shell has set.
os.environ["DRAMATIS_HOME"] = tempfile.mkdtemp(prefix="dramatis-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("TEST_REDIS_URL", "")
atexit.register(shutil.rmtree, os.environ["DRAMATIS_HOME"], ignore_errors=True)

from annotator.config.settings import *  # noqa: E402, F403
from annotator.config.settings import DATABASES, HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since an in-memory database locks differently, and races are tested.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
