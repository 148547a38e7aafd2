import threading
from concurrent.futures import ThreadPoolExecutor

from redraft import Glossary
from redraft.jobs.warning_log import collecting_warnings


def test_jobs_that_run_at_once_each_get_their_own_warnings_once(write):
    both_collect = threading.Barrier(2)

    def job(name):
        path, warnings = write(name, "source,target\nlamp,Strahler\ndoor,\n"), []
        with collecting_warnings(warnings):
            both_collect.wait()
            Glossary.read(path, path)
            both_collect.wait()
        return warnings

    with ThreadPoolExecutor(2) as threads:
        (one,), (other,) = threads.map(job, ["one.csv", "other.csv"])
    assert "one.csv, line 3" in one
    assert "other.csv, line 3" in other
