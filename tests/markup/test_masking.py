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
        ("%s %1$d %.2f %(name)s %@ 100%% $HOME ${a}", "@ @ @ @ @ 100% @ @"),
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
        ("%(lamp)r %[1]s %v %'d %<PRIu64> %<n>d %1$#@cats@ %L1 %2!s! %H:%M", "@ @ @ @ @ @ @ @ @ @:@"),
        ("%1 %1x1 %name% %%first%% *|FNAME|* __count__ <%= lamp %> \\(lamp)", "@ @1 @ @ @ @ @ @"),
        ("%arg %1$(lamp)lld %Ln %1$tB %,d ^1 x^2 @:menu.lamp @.lower:(lamp)", "@ @ @ @ @ @ x^2 @ @"),
        ("^[%lld lamp](inflect: true) on", "@ lamp on"),
        ("20%offen, 5%de plus", "20%offen, 5%de plus"),
        ("$t(lamp, {\"n\": 2}) or :py:func:`lamp`, `a' and `b'", "@ or @, @ and @"),
        ("[size=2]big[/size] [url]http://a.example[/url] [optional]", "big @ [optional]"),
        ("<color=red>red</color> <neue Datei> &lt;Pfad&gt; <a_b>", "red <neue Datei> <Pfad> <@>"),
        ("Press '{' for a lamp or '}', l''outil {0}", "Press { for a lamp or }, l'outil @"),
        ("the \u2068Acme\u2069-Box", "the Acme-Box"),
        ("Leser_innen Log_in Tom && Jerry", "Leser:innen Login Tom & Jerry"),
        ("開く(&O)... 保存（_S） 月~金 研究&開発", "開く... 保存 月~金 研究&開発"),
        ("见https://a.example/b。打开user_name或a.txt，写给me@a.example吧", "见@。打开@或@，写给@吧"),
        ("50%的灯和20%的$HOME目录", "50%的灯和20%的@目录"),
        ("voir «\u00a0https://a.example\u00a0»\u202f!", "voir « @ » !"),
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
        ("<p>Box</p>", "Box", "<F&E>", "<p>&lt;F&amp;E&gt;</p>"),
        ("&Neue Box", "Box", "F&E", "&Neue F&&E"),
        ("Box von %s", "Box", "%-Satz", "%%-Satz von %s"),
        ("Box von %1", "Box", "%-Satz", "%-Satz von %1"),
        ("jusqu''à la boîte {0}", "la boîte", "l'étui", "jusqu''à l''étui {0}"),
        ("la <b>boîte</b>", "la boîte", "l'étui", "l'<b>étui</b>"),
        ("l'<b>étui</b>", "l'étui", "la boîte à clés", "la <b>boîte à clés</b>"),
        ("la **boîte**\u00a0:", "la boîte", "l'étui", "l'**étui**\u00a0:"),
        ("z nową\u00a0lampą", "z nową lampą", "z nowym kloszem", "z nowym\u00a0kloszem"),
        ("<b>rote</b> <i>Box</i>", "rote Box", "roter Korb", "<b>roter</b> <i>Korb</i>"),
        ("die \u2068Acme\u2069-Box", "die Acme-Box", "den Acme-Korb", "den \u2068Acme\u2069-Korb"),
        ("die {0}-Box", f"die {PLACEHOLDER}-Box", f"den {PLACEHOLDER}-Korb", "den {0}-Korb"),
        ("ge\u00adbrauch\u00adte Box", "gebrauchte Box", "gebrauchten Korb", "ge\u00adbrauch\u00adten Korb"),
        ("Box\u00adde\u00adckel", "Boxdeckel", "Kistendeckel", "Kisten\u00adde\u00adckel"),
        ("箱(&B)", "箱", "ケース", "ケース(&B)"),
        ("<b>红色</b>盒子", "红色盒子", "红色箱", "<b>红色</b>箱"),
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


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("{ $n ->\n  [one] a cat\n *[other] { $n } cats\n}", {"one": "a cat", "other": "{ $n } cats"}),
        ("{0,choice,0#no cat|1#a cat|1<{0} cats}", {"0#": "no cat", "1#": "a cat", "other": "{0} cats"}),
    ],
)
def test_fluent_and_java_messages_have_branches(text, bodies):
    assert {path[0][2]: branch.span.of(text) for path, branch in icu.branches(text).items() if path} == bodies
