"""What the command line does to the user's files."""

import os
import resource
import subprocess
import sys
from contextlib import contextmanager

import openpyxl
import pytest

ROW = "Clean the lamp.\tReinigen Sie die Lampe.\n"
TABLE = f"source\tdraft\n{ROW}"
FIXED = TABLE.replace("die Lampe", "den Strahler")


@pytest.fixture(autouse=True)
def _files(write):
    write("terms.csv", "source,target\nlamp,Strahler\n")
    write("in.tsv", TABLE)


@contextmanager
def started(folder, *arguments, **settings):
    command = [sys.executable, "-B", "-m", "redraft", *arguments, "-g", "terms.csv"]
    with subprocess.Popen(command, cwd=folder, text=True, **{"stderr": subprocess.PIPE} | settings) as run:
        try:
            yield run
        finally:
            run.kill()


def size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(("where", "folder"), [(["-o", "out"], "out"), (["--in-place"], "job")])
def test_a_file_too_large_to_write_fails_alone(write, tmp_path, where, folder):
    (tmp_path / "job").mkdir()
    large = "".join(f"lamp {n}\tStrahler {n}\n" for n in range(300))
    for name, text in {"a": TABLE, "b": large, "c": TABLE + ROW.replace(".", "!")}.items():
        write(f"job/{name}.tsv", text)
    with started(tmp_path, "edit", "job", *where, preexec_fn=size_limit(2000)) as run:
        errors = [line for line in run.stderr if "error" in line]
        assert (errors, run.wait()) == ([f"redraft: error: {folder}/b.tsv: cannot be written: File too large\n"], 2)
    assert (tmp_path / folder / "a.tsv").read_text() == FIXED
    assert (tmp_path / folder / "c.tsv").read_text().count("Strahler") == 2
    assert (tmp_path / "job/b.tsv").read_text() == large


def test_a_full_disk_leaves_the_old_file(tmp_path):
    with started(tmp_path, "edit", "in.tsv", "--in-place", preexec_fn=size_limit(20)) as run:
        assert run.stderr.read() == "redraft: error: in.tsv: cannot be written: File too large\n"
        assert (run.wait(), (tmp_path / "in.tsv").read_text(), list(tmp_path.glob(".*"))) == (2, TABLE, [])


def test_a_terminated_run_leaves_the_old_file(tmp_path):
    os.mkfifo(tmp_path / "pipe.tsv")
    with started(tmp_path, "edit", "in.tsv", "pipe.tsv", "--in-place") as run, (tmp_path / "pipe.tsv").open("w"):
        run.terminate()
        assert (run.stderr.read(), run.wait()) == ("", 143)
    assert ((tmp_path / "in.tsv").read_text(), list(tmp_path.glob(".*.partial"))) == (TABLE, [])


def test_a_file_that_changes_during_the_run_is_kept_and_the_others_are_done(write, tmp_path):
    """The run waits at a pipe, which is its last input."""
    other = write("other.tsv", TABLE)
    os.mkfifo(tmp_path / "pipe.xlf")
    with started(tmp_path, "edit", "in.tsv", "other.tsv", "pipe.xlf", "--in-place") as run:
        with (tmp_path / "pipe.xlf").open("w"), (tmp_path / "in.tsv").open("a") as file:
            file.write(ROW)
        *_, refusal, summary = run.stderr
        assert run.wait() == 2
    assert refusal.startswith("redraft: error: in.tsv: was changed by another program")
    assert summary.startswith("Segments: 1 of 1 changed.")
    assert ((tmp_path / "in.tsv").read_text(), other.read_text()) == (TABLE + ROW, FIXED)


def test_in_place_heeds_each_file_s_state(redraft, write, tmp_path):
    locked, linked = write("locked.tsv", TABLE), write("linked.tsv", TABLE)
    locked.chmod(0o444)
    os.link(linked, tmp_path / "twin.txt")
    book = openpyxl.Workbook()
    for line in FIXED.splitlines():
        book.active.append(line.split("\t"))
    book.save(tmp_path / "right.xlsx")
    right = [write("right.tsv", FIXED), tmp_path / "right.xlsx"]
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in right]
    done = redraft("edit", ".", "-g", "terms.csv", "--in-place")
    assert done.stderr.splitlines()[:-1] == [
        "redraft: error: locked.tsv: cannot be written: it is read-only",
        "redraft: error: linked.tsv: has another hard link, which would keep the old text; use -o",
    ]
    assert [path.read_text() for path in (locked, linked, tmp_path / "in.tsv")] == [TABLE, TABLE, FIXED]
    assert [(path.stat().st_ino, path.stat().st_mtime_ns) for path in right] == before


def test_a_slash_makes_the_output_a_folder(redraft, tmp_path):
    redraft("edit", "in.tsv", "-g", "terms.csv", "-o", "new/folder/")
    assert (tmp_path / "new/folder/in.tsv").read_text() == FIXED


def test_the_longest_names_work_with_a_journal(redraft, write, tmp_path):
    paths = [write(f"{'ü' * 125}{letter}.tsv", TABLE) for letter in "ab"]
    done = redraft("edit", *paths, "-g", "terms.csv", "--in-place")
    assert (done.returncode, done.stderr.count("\n"), [path.read_text() for path in paths]) == (0, 1, [FIXED, FIXED])
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(("command", "status"), [("check", 1), ("edit", 0)])
def test_the_report_is_written_though_nobody_reads_the_output(tmp_path, command, status):
    """As with `2>&1 | head -1`."""
    reading, writing = os.pipe()
    os.close(reading)
    with started(tmp_path, command, "in.tsv", "--report", "r.html", stdout=writing, stderr=writing) as run:
        os.close(writing)
        assert run.wait() == status
    assert "Reinigen Sie" in (tmp_path / "r.html").read_text()


def test_a_glossary_without_the_file_s_pair_makes_no_output_folder(redraft, write, tmp_path):
    write("french.csv", "en,fr\nlamp,projecteur\n")
    done = redraft("edit", "in.tsv", "-g", "french.csv", "-o", "out/")
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert done.stderr.startswith("redraft: error: in.tsv: no glossary has terms for en to de (french.csv")
