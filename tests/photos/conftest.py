import io
from contextlib import closing

import pytest

from host.photos.library import WORKERS, Library
from host.photos.workers import Workers


@pytest.fixture(scope="session")
def decoders():
    with closing(Workers("Decoding", "host.photos.library.decoding", count=WORKERS)) as workers:
        yield workers


@pytest.fixture
def library(tmp_path, decoders):
    """Borrows running workers, since starting them would take most of each test's time."""
    with closing(Library(tmp_path / "library")) as library, pytest.MonkeyPatch.context() as patch:
        patch.setattr(library, "_workers", decoders)
        yield library


@pytest.fixture
def upload(library, tmp_path):
    def upload(data, label="IMG_0001.jpg", owner=None):
        return library.add(io.BytesIO(data), label, owner)

    return upload
