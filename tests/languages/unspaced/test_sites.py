"""The grammars on each language's sites.txt, where the place of the term is given."""

from pathlib import Path

import pytest

from redraft import Entry
from redraft.core.ports import Site
from redraft.core.spans import Span, apply_changes, right_to_left
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for


def cases():
    for code in ("ja", "zh"):
        lines = (Path(__file__).parent.parent / code / "sites.txt").read_text(encoding="utf-8").splitlines()
        yield from ((code, *line.split(" | ")) for line in lines if not line.startswith("#"))


def repairs(code, marked, target):
    draft, site = marked.replace("{", "").replace("}", ""), Site(Span(marked.index("{"), marked.index("}") - 1))
    found = language_for(code).grammar(encoder_models().analyser).repairs(Entry("term", target), draft, site)
    found.sort(key=lambda repair: repair.penalty)
    return [(apply_changes(draft, right_to_left(repair.changes)), repair) for repair in found]


@pytest.mark.parametrize(("code", "marked", "target", "expected"), list(cases()))
def test_likeliest_repair(code, marked, target, expected):
    texts = [text for text, _ in repairs(code, marked, target)]
    assert texts[:1] == ([] if expected == "-" else [expected])
    assert all(language_for(code).find(Entry("term", target), text) for text in texts[:1])


def test_a_verb_that_the_dictionary_lacks_is_reported_as_guessed():
    [(text, repair)] = repairs("ja", "枝を{統合}した。", "リベース")
    assert (text, repair.guessed) == ("枝をリベースした。", ("リベースした",))


@pytest.mark.parametrize(
    ("code", "marked", "target"),
    [
        ("ja", "{非表示}の列", "ディスプレイ"),
        ("ja", "{空行}を消す。", "ライン"),
        ("ja", "系列{会社}に頼む。", "子会社"),
        ("zh", "打开{文件夹}。", "文件"),
    ],
)
def test_a_repair_that_leaves_out_a_part_of_the_word_is_doubted(code, marked, target):
    assert repairs(code, marked, target)[0][1].penalty > 2
