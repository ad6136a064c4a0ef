import pytest

from tests.ingest.readers.support import write_file


@pytest.fixture
def write(tmp_path):
    return lambda name, content: write_file(tmp_path / name, content)
