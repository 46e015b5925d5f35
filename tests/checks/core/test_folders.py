import os
import resource
from pathlib import Path

import pytest

from pacproof import InputError
from pacproof.checks.core.folders import replace_folder, write_new_file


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


def killed_while_writing(folder, method, calls):
    if (pid := os.fork()) == 0:
        real, count = getattr(Path, method), iter(range(1, 99))

        def fatal(*args, **options):
            return os._exit(9) if next(count) == calls else real(*args, **options)

        try:
            setattr(Path, method, fatal)
            replace_folder(folder, {"a.txt": "new", "sub/b.txt": "newer"}, owned_if_whole, "test")
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 9


def owned_if_whole(folder):
    return owned(folder) if all(path.exists() for path in owned(folder)) else set()


@pytest.mark.parametrize(
    ("method", "calls"), [("write_text", 2), ("write_text", 3), *(("rename", k) for k in (1, 2, 4))]
)
def test_the_run_after_a_killed_one_clears_up(tmp_path, method, calls):
    files = {"a.txt": "old", "sub/b.txt": "older"}
    replace_folder(tmp_path, files, owned_if_whole, "test")
    killed_while_writing(tmp_path, method, calls)
    replace_folder(tmp_path, files, owned_if_whole, "test")
    assert contents(tmp_path) == files
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "sub"]


def test_what_is_added_after_a_killed_run_is_kept(tmp_path):
    killed_while_writing(tmp_path, "rename", 1)
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(InputError, match=r"a\.txt was not written"):
        replace_folder(tmp_path, {"a.txt": "new"}, owned_if_whole, "test")
    assert (tmp_path / "a.txt").read_text() == "mine"


def test_a_new_file_that_does_not_fit_leaves_room_for_a_second_try(tmp_path):
    file, limits = tmp_path / "claim.py", resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4, limits[1]))
    try:
        with pytest.raises(InputError, match=r"cannot write .*claim\.py: File too large"):
            write_new_file(file, "more than four bytes")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == {}
    write_new_file(file, "ε")
    with pytest.raises(InputError, match="already exists"):
        write_new_file(file, "another")
    assert contents(tmp_path) == {"claim.py": "ε"}
