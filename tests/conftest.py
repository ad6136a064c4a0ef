import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.fixtures_server"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Real corpora, gold files and format samples, which are other people's and are not committed."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the real data is not at {folder}")
    return folder
