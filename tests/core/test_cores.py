import pytest

from redraft.core.cores import usable_cores


@pytest.mark.parametrize(("variable", "cores"), [("3", 3), ("0", 1), ("many", 1)])
def test_the_environment_can_set_the_cores(variable, cores, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", variable)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert usable_cores.__wrapped__() == cores
