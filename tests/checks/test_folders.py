from pathlib import Path

import pytest

from pacproof import InputError
from pacproof.checks.folders import replace_folder


def owned(folder):
    return {folder / "a.txt", folder / "sub" / "b.txt"}


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*") if p.is_file()
    }


@pytest.mark.parametrize(
    ("method", "calls"), [("write_text", 2), *(("rename", k) for k in (1, 2, 3, 4))]
)
def test_a_failed_write_leaves_the_earlier_files(tmp_path, monkeypatch, method, calls):
    before = {"a.txt": "old", "sub/b.txt": "older"}
    replace_folder(tmp_path, before, owned, "test")
    real, count = getattr(Path, method), iter(range(1, 99))

    def failing(*args, **options):
        if next(count) == calls:
            raise OSError(28, "No space left on device")
        return real(*args, **options)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(InputError, match="No space left"):
        replace_folder(tmp_path, {"a.txt": "new", "sub/b.txt": "newer"}, owned, "test")
    assert contents(tmp_path) == before
