import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Else each process that a test starts would compile the package anew.
gc.set_threshold(50_000)  # As the command does.


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory, worker_id):
    """Keeps the tests out of the user's cache folder. All workers share one, so that each game is compiled once."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "cache"
    os.environ["TABLERULES_CACHE"] = str(folder)
