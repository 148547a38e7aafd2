import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.markers import Marked
from redraft.server.gateway.passages import Passages
from redraft.server.gateway.tags import has_prose, stretches, written

BITS = "<a>|</a>|<b c='>'>|</b>|<x>|</x>|<p>|</p>|<br/>|<!--|-->|<script>|<|>|&amp;|&own;|&#xFFFC;|\ufdd0|&| |word"


def order(handling, **fields):
    return Order(text=["-"], target_lang="DE", tag_handling=handling, **{"ignore_tags": ["x"]} | fields)


@pytest.mark.parametrize(
    ("text", "handling", "fields", "sent"),
    [
        ('a <b c="1>2">d</b> <x>e <x>f</x> g</x><y/>', "xml", {}, ["a <g1>d</g1> <x2></x2><x3></x3>"]),
        ("<doc> <h>a</h> <s>b <i>c</i></s></doc>", "xml", {}, ["a", "b <g1>c</g1>"]),
        ("<h>a</h><s>b</s>", "xml", {"outline_detection": False, "splitting_tags": "s"}, ["<g1>a</g1>", "b"]),
        ("<s><i>a</i> <i>b</i></s>", "xml", {"non_splitting_tags": "i"}, ["<g1>a</g1> <g2>b</g2>"]),
        ("it&#x27;s &own; &lt; 3 < 4", "xml", {}, ["it's <x1></x1> &lt; 3 &lt; 4"]),
        ("<P>a<br>b <img src=c><p><B>d</b>", "html", {}, ["a", "b <x1></x1>", "<g1>d</g1>"]),
        ("a <i translate=no>b</i><script>c<d</script>", "html", {}, ["a <x1></x1><x2></x2>"]),
        ("<a>b<p>c</p></a>", "html", {}, ["<x1></x1>b", "c"]),
    ],
)
def test_what_an_engine_is_sent(text, handling, fields, sent):
    assert [Marked.of(one).text for one in stretches(text, order(handling, **fields)) if has_prose(one)] == sent


@pytest.mark.parametrize(
    ("translation", "restored"),
    [
        ("<x3/> <g2>R&D</g2> <g1>&lt;</g1>", "<x>d</x> <b>R&amp;D</b> <a>&lt;</a>"),
        ("<g1>a</g1> <g2>b</g2>", None),
        ("<g1>a<g2></g1>b</g2><x3></x3>", None),
        ("<g1>a</g1><g2>b</g2><x3></x3><x3></x3>", None),
    ],
)
def test_tags_come_back_only_if_they_are_whole(translation, restored):
    (pieces,) = stretches("a <a>b</a> <b>c</b> <x>d</x>", order("xml"))
    assert Marked.of(pieces).restored(translation, is_decoded=False) == restored


def test_passages_are_paired_only_if_the_outline_is_kept():
    assert Passages("<p>a</p><p>b</p>", "<p>c</p><p>d</p>", order("html")).texts == [("a", "c"), ("b", "d")]
    assert Passages("a<br>b", "c d", order("html")).texts == [("a\ufffcb", "c d")]


texts = st.lists(st.sampled_from(BITS.split("|")), max_size=12).map("".join)


@given(texts, texts, st.sampled_from(["xml", "html"]))
def test_any_markup_comes_back_as_it_was(source, draft, handling):
    assert "".join(map(written, stretches(draft, order(handling)))) == draft
    passages = Passages(source, draft, order(handling))
    assert passages.written(text for _, text in passages.texts) == draft
