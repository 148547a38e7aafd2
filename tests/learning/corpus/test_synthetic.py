import json
import shlex
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft import RedraftError
from redraft.jobs.journal import Journal
from redraft.learning.corpus.resemblance import nearest
from redraft.learning.corpus.synthetic import Translator
from redraft.learning.evaluation.scores import EditProfile, edits_needed

TMX = """<tmx version="1.4"><header srclang="en"/><body>
<tu><tuv xml:lang="en"><seg>Open <bpt i="1">&lt;b></bpt>it<ept i="1">&lt;/b></ept>
now</seg></tuv><tuv xml:lang="fr"><seg>Ouvrez {name}</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Not yet</seg></tuv><tuv xml:lang="fr"><seg/></tuv></tu>
</body></tmx>"""


def command(expression):
    script = f"import sys\nfor line in sys.stdin.read().splitlines(): print({expression})"
    return shlex.join([sys.executable, "-X", "utf8", "-c", script])


def examples(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_memory_gets_drafts(redraft, write, tmp_path):
    write("memory.tmx", TMX)
    done = redraft("data", "one-way", "memory.tmx", "--command", command("line.upper()"), "-o", "out.jsonl")
    assert done.returncode == 0, done.stderr
    assert examples(tmp_path / "out.jsonl") == [
        {"source": "Open it now", "reference": "Ouvrez X", "draft": "OPEN IT NOW"}
    ]


def test_rows_without_a_translation_are_counted(redraft, write):
    write("text.de", "eins\nzwei\ndrei\n")
    commands = ["--back-command", command("line"), "--command", command("line.replace('zwei', '')")]
    done = redraft("data", "round-trip", "text.de", *commands, "-o", "out.jsonl")
    assert done.stderr == "2 examples in out.jsonl\n1 left out, since their text or its translation is empty\n"


def test_a_round_trip_resumes_after_its_command_failed(redraft, write, tmp_path):
    write("text.de", "".join(f"Zeile {number} groß\n\n" for number in range(1200)))
    back = command("line.replace('Zeile', 'line')")
    # It counts its lines, and fails in the second batch until it is mended.
    forward = command("line.upper() if '1100' not in line or open('mended') else ''") + " && echo >> batches"
    arguments = ["data", "round-trip", "text.de", "--back-command", back, "--command", forward, "-o", "out.jsonl"]
    failed = redraft(*arguments)
    assert failed.returncode == 2
    assert "ended with status 1: FileNotFoundError" in failed.stderr
    assert not (tmp_path / "out.jsonl").exists()

    write("mended", "")
    assert redraft(*arguments).returncode == 0
    assert (tmp_path / "batches").read_text() == "\n\n"
    made = examples(tmp_path / "out.jsonl")
    assert [one["reference"] for one in made] == [f"Zeile {number} groß" for number in range(1200)]
    assert made[7] == {"source": "line 7 groß", "draft": "LINE 7 GROSS", "reference": "Zeile 7 groß"}
    assert not list(tmp_path.glob(".out*"))


def test_the_journals_of_version_0_1_resume(redraft, write, tmp_path):
    write("text.de", "Zeile\n")
    write(".out.jsonl.21d1957437e7a379.journal", '0f543faae18a7452["line"]\n')
    write(".out.jsonl.a76b53f77204d06e.journal", 'ed96cdd965edd005["Linie"]\n')
    done = redraft(
        "data", "round-trip", "text.de", "--back-command", "exit 1", "--command", "exit 1", "-o", "out.jsonl"
    )
    assert done.returncode == 0, done.stderr
    assert examples(tmp_path / "out.jsonl") == [{"source": "line", "draft": "Linie", "reference": "Zeile"}]


def test_a_command_that_loses_a_line_is_refused():
    with pytest.raises(RedraftError, match="wrote 1 lines for 2"):
        Translator.of_command("head -n 1").translate(["a", "b"])


def test_a_journal_redoes_what_is_torn_or_changed(tmp_path):
    worked = []

    def squares(items):
        def work(batch):
            worked.extend(batch)
            return [item**2 for item in batch]

        worked.clear()
        return [result for _, result in Journal(tmp_path / "out").mapped("squares", items, work, 2)]

    squares([1, 2, 3, 4, 5])
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-2])
    assert (squares([1, 2, 3, 4, 5]), worked) == ([1, 4, 9, 16, 25], [5])
    assert (squares([1, 2, 3, 9, 5]), worked) == ([1, 4, 9, 81, 25], [3, 9])
    assert (squares([1, 2, 3, 9, 5]), worked) == ([1, 4, 9, 81, 25], [])
    path.write_bytes(path.read_bytes().replace(b"[1, 4]", b"[1\0\0\0]"))
    assert (squares([1, 2, 3, 9, 5]), worked) == ([1, 4, 9, 81, 25], [1, 2])


def test_selection_keeps_the_domain_in_order(redraft, write, tmp_path):
    things = "Ebene Datei Maske Farbe Tabelle Seite".split()
    write("like.txt", "".join(f"Klicken Sie auf die {thing}.\n" for thing in things * 3))
    lines = [
        line for thing in things for line in (f"Gestern war die {thing} im Wald.", f"Klicken Sie auf eine {thing}.")
    ]
    write("all.txt", "\n".join(lines))
    assert redraft("data", "select", "all.txt", "--like", "like.txt", "--keep", 6, "-o", "kept.txt").returncode == 0
    assert (tmp_path / "kept.txt").read_text().splitlines() == lines[1::2]


words = st.lists(st.sampled_from("abcde"), max_size=9).map(" ".join)


@given(words, words)
def test_a_profile_has_the_errors_of_ter(draft, reference):
    assert EditProfile.of(draft, reference).errors == edits_needed(draft, reference)


def test_a_shift_is_one_error_however_many_words_it_moves():
    assert EditProfile.of("a b c d e f", "c d e f a b x") == (7, 2, 2)


def test_each_real_triplet_takes_neighbours_of_its_own():
    real, synthetic = np.array([[20, 0, 2]] * 2), np.array([[20, 0, 2], [5, 0, 5], [20, 0, 3], *[[21, 0, 2]] * 4])
    one, ten = (nearest(synthetic, real, neighbours, 1.2, 1) for neighbours in (1, 10))
    assert (one[:3].tolist(), one.sum()) == ([True, False, False], 2)
    assert ten.tolist() == [True, False, False, True, True, True, True]


def test_matching_prints_the_slides_table(redraft, write, tmp_path):
    def triplets(*drafts):
        return "\n".join(json.dumps({"source": "s", "draft": draft, "reference": "a b c d"}) for draft in drafts)

    write("real.jsonl", triplets("a b c x"))
    write("all.jsonl", triplets("w x y z", "x b c d", "d a b c"))
    done = redraft("data", "match", "all.jsonl", "--like", "real.jsonl", "-o", "n1.jsonl")
    assert [one["draft"] for one in examples(tmp_path / "n1.jsonl")] == ["x b c d"]
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [
        ["real.jsonl", "1", "4.00", "0.00", "1.00", "25.00"],
        ["all.jsonl", "3", "4.00", "0.33", "2.00", "50.00"],
        ["n1.jsonl", "1", "4.00", "0.00", "1.00", "25.00"],
    ]
