import os

import numpy as np

from speech.synthesis.disk_cache import DiskCache

SOUND = np.linspace(-0.8, 0.8, 1000, dtype=np.float32)


def test_the_line_that_has_gone_unused_for_longest_makes_room(tmp_path):
    for key in ("often", "once"):
        DiskCache(tmp_path).put(key, SOUND)
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    cache = DiskCache(tmp_path, most_bytes=5000)
    assert np.allclose(cache.get("often"), SOUND, atol=1e-4)
    cache.put("new", SOUND)
    cache.put("too long", np.tile(SOUND, 3))
    assert list(filter(cache.has, ("often", "once", "new", "too long"))) == ["often", "new"]


def test_a_damaged_line_is_dropped(tmp_path):
    cache = DiskCache(tmp_path)
    cache.put("line", SOUND)
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:501])
    assert (cache.get("line"), cache.has("line")) == (None, False)


def test_a_folder_that_cannot_be_made_keeps_nothing(tmp_path):
    (tmp_path / "voice").write_text("a file is in the way")
    cache = DiskCache(tmp_path / "voice")
    cache.put("line", SOUND)
    assert cache.get("line") is None
