import errno
import os
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from preyground import files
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


@given(st.text("%.P ,1é°±€“Áñ", min_size=1).map("a{}\n".format))
@example("°\n")
def test_text_reads_the_same_in_any_of_the_encodings(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "encoded"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes(text.encode(encoding))
        assert read_text(path, "stage") == text


@pytest.mark.parametrize(
    ("content", "text"), [(b"caf\xe9 \x80\r\n", "café €\n"), (b"a\x8fb", "a\x8fb"), (b"", "")]
)
def test_what_is_not_unicode_is_read_as_windows_text(tmp_path, content, text):
    (tmp_path / "file").write_bytes(content)
    assert read_text(tmp_path / "file", "stage") == text


def test_a_write_waits_for_another_program_to_let_go_of_the_file(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "In use")] * 2, Path.replace

    def replace_as_windows_does(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    monkeypatch.setattr(files, "sleep", lambda seconds: None)
    write_text(tmp_path / "team.json", "new")
    assert (tmp_path / "team.json").read_text() == "new"
