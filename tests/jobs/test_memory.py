import psutil
import pytest

from redraft.jobs.memory import free_bytes

VERSION_1 = {
    "memory/memory.limit_in_bytes": "900\n",
    "memory/memory.usage_in_bytes": "700\n",
    "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 100\n",
}
VERSION_2 = {
    "job/step/memory.max": "max\n",
    "job/step/memory.current": "10\n",
    "job/memory.max": "1000\n",
    "job/memory.current": "900\n",
    "job/memory.stat": "anon 700\ninactive_file 200\n",
    "memory.max": "5000\n",
    "memory.current": "900\n",
}


@pytest.mark.parametrize(
    ("groups", "files"), [("5:cpu:/\n4:memory:/docker/unseen\n0::/\n", VERSION_1), ("0::/job/step\n", VERSION_2)]
)
def test_the_tightest_group_counts_without_its_cache(tmp_path, groups, files):
    for name, content in {"../../../proc/self/cgroup": groups, **files}.items():
        path = (tmp_path / "sys/fs/cgroup" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    assert free_bytes(tmp_path) == 300


def test_without_groups_the_machine_counts(tmp_path):
    assert 2**20 < free_bytes(tmp_path) < psutil.virtual_memory().total
