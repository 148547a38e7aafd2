import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.markup import icu
from redraft.markup.masking import Masked, SpliceError


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ('<a title="x > y">go</a> <x id="1"/>', "go @"),
        ("%s %1$d %.2f %(name)s %@ 100%% $HOME ${a}", "@ @ @ @ @ 100@ @ @"),
        ("50 % der 10%igen Lösung", "50 % der 10%igen Lösung"),
        ("{0} {{user}} {price, number, integer}", "@ @ @"),
        ("see https://a.example/b?c=d, or me@a.example.", "see @, or @."),
        ("run `ls -l` or <code>rm file</code>", "run @ or @"),
        ("open /etc/hosts, notes.txt or user_name", "open @, @ or @"),
        ("&Open E&xit _Save R&D a & b", "Open Exit Save R&D a & b"),
        ("**bold** and _light_", "bold and light"),
        ("👩‍🔧 ✈️ 🇩🇪 ©", "@ @ @ ©"),
        ("a\u00a0b&nbsp;c<br>d\\ne", "a b c\nd\ne"),
        ("gr&uuml;n u\u0308ber Sil\u00adbe", "grün über Silbe"),
        ("<b>One</b><i>Two</i>", "One Two"),
        ('<bpt id="1">&lt;b&gt;</bpt>a<ept id="1">&lt;/b&gt;</ept>', "a"),
        ("a < b and c > d", "a < b and c > d"),
    ],
)
def test_markup_is_hidden(text, plain):
    assert Masked.of(text).plain.replace(PLACEHOLDER, "@") == plain


def replaced(text, old, new):
    masked = Masked.of(text)
    start = masked.plain.index(old)
    return masked.changed(Change(Span(start, start + len(old)), new)).written


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("die <b>Box</b>.", "Box", "Kiste", "die <b>Kiste</b>."),
        ("die rote <b>Box</b>", "rote Box", "Kiste", "die <b>Kiste</b>"),
        ("&Box", "Box", "Kiste", "&Kiste"),
        ("B&ox", "Box", "Korb", "K&orb"),
        ("rote\u00a0Box", "rote Box", "blaue Kiste", "blaue\u00a0Kiste"),
        ("a &amp; Box", "Box", "F&E", "a &amp; F&amp;E"),
    ],
)
def test_markup_follows_an_edit(text, old, new, expected):
    assert replaced(text, old, new) == expected


@pytest.mark.parametrize("text", ["rote {0} Box", "rote\nBox", "<b>rote</b> <i>Box</i>"])
def test_an_edit_that_would_lose_markup_is_refused(text):
    with pytest.raises(SpliceError):
        replaced(text, Masked.of(text).plain, "Kiste")


@given(st.text(alphabet="ab A<>/{}%$&;#`_*\\n,\n\u00a0📦") | st.text())
def test_any_text_is_written_back_as_it_was(text):
    assert Masked.of(text).written == text


def test_icu_branches_are_read_in_their_context():
    text = "{who, select, she {She has {n, plural, one {# cat} other {# cats}}} other {Nobody}} here."
    plain = [Masked.of(text, branch).plain.replace(PLACEHOLDER, "@") for branch in icu.branches(text).values()]
    assert plain == ["@ here.", "She has @ here.", "She has @ cat here.", "She has @ cats here.", "Nobody here."]


def test_a_plural_category_that_the_source_lacks_goes_with_other():
    source = "{n, plural, one {cat} other {cats}}"
    assert icu.counterpart((("n", 0, "few"),), icu.branches(source)).span.of(source) == "cats"


@pytest.mark.parametrize("body", ["a '}' b", "it''s ''{name}'' now", "don't"])
def test_icu_quoting_does_not_end_a_branch(body):
    text = f"{{n, plural, one {{{body}}} other {{x}}}}"
    assert icu.branches(text)[(("n", 0, "one"),)].span.of(text) == body
