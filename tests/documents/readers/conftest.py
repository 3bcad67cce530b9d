import pytest

from clauselab import read_document


@pytest.fixture
def read(tmp_path):
    """Save bytes or text under a name, and read the file."""

    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return read
