import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Else each process that a test starts would compile the package anew.


@pytest.fixture(autouse=True, scope="session")
def _own_cache():
    """Keeps the tests out of the user's cache folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLERULES_CACHE"] = folder
        yield
