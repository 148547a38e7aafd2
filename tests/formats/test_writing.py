import os
import stat

import pytest

from redraft import RedraftError
from redraft.formats.writing import Replacement, atomic_writer, hidden_name, remove_partial_files_of, write_atomically


def written(path, content, in_place=False):
    replacement = Replacement(path, in_place)
    with replacement.writing() as file:
        file.write(content)
    return replacement


def test_of_two_runs_on_one_output_the_later_is_told_of_the_other(tmp_path):
    path = tmp_path / "out"
    first, second = written(path, b"first"), written(path, b"second")
    first.commit()
    remove_partial_files_of([path])
    with pytest.raises(RedraftError, match="out: was changed by another program or another run"):
        second.commit()
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("out", "first")]


def test_a_file_that_is_deleted_meanwhile_does_not_come_back(write):
    path = write("a", "old")
    replacement = written(path, b"new", in_place=True)
    path.unlink()
    with pytest.raises(RedraftError, match="was changed"):
        replacement.commit()
    assert not path.exists()


def test_a_private_file_stays_private_throughout_and_keeps_its_symbolic_link(write, tmp_path):
    path, link = write("a", "old"), tmp_path / "link"
    path.chmod(0o640)
    link.symlink_to(path)
    with atomic_writer(link) as file:
        assert not os.fstat(file.fileno()).st_mode & stat.S_IROTH
        file.write(b"new")
    assert (link.is_symlink(), path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (True, "new", 0o640)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_stays(write):
    path = write("a", "old")
    os.chown(path, 1234, 5678)
    written(path, b"new", in_place=True).commit()
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("new", 1234, 5678)


def test_a_read_only_output_is_refused(write):
    path = write("a", "old")
    path.chmod(0o444)
    with pytest.raises(RedraftError, match="a: cannot be written: it is read-only"):
        write_atomically(path, b"new")


def test_a_killed_run_s_files_are_found_under_a_long_name(tmp_path):
    one, other = (tmp_path / ("x" * 250 + end) for end in "12")
    written(one, b"")
    kept = written(other, b"other")
    remove_partial_files_of([one])
    kept.commit()
    assert list(tmp_path.iterdir()) == [other]


def test_a_name_that_fits_a_journal_s_is_not_shortened(tmp_path):
    assert hidden_name(tmp_path / ("x" * 229)) == "." + "x" * 229
