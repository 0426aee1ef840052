import errno
import os

import pytest

from preyground.errors import UserError
from preyground.files import (
    MAX_FILE_BYTES,
    check_writable,
    name_or_file,
    read_text,
    replacing,
    unused_path,
    write_text,
)


def test_a_name_is_found_in_any_case_and_a_near_miss_gets_a_hint():
    assert name_or_file("stage", " Normal ", ["normal"]) == "normal"
    with pytest.raises(UserError, match="Did you mean 'normal'"):
        name_or_file("stage", "nromal", ["normal"])


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\x89PNG\0\0", "not a text file"), (b"." * (MAX_FILE_BYTES + 1), "over the limit of 4 MB")],
    ids=["binary", "huge"],
)
def test_what_is_not_text_is_refused(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_text(tmp_path / "file", "stage")


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path):
    path = tmp_path / "team.json"
    write_text(path, "old")

    def fill_the_disk():
        with replacing(path) as file:
            file.write(b"half")
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(UserError, match="No space left"):
        fill_the_disk()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("team.json", "old")]


def test_a_bad_output_path_is_refused_beforehand(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "below", tmp_path / ("long" * 100)):
        with pytest.raises(UserError, match="Cannot write"):
            check_writable(path)


def test_an_unused_path_is_numbered(tmp_path):
    for _ in range(3):
        unused_path(tmp_path / "team.json").touch()
    assert {file.name for file in tmp_path.iterdir()} == {"team.json", "team-2.json", "team-3.json"}
