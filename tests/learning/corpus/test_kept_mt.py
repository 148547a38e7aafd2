"""Training data from the MT in `<alt-trans>` and `<mtc:match>`."""

import pytest

from redraft import RedraftError
from redraft.formats.language_choice import ANY_PAIR
from redraft.learning.corpus.reading import cleaned, open_corpus
from redraft.learning.training.job import Job

DOOR = "<source>a door</source><target>une porte</target>"
TRIPLET = ("a door", "un porte", "une porte")
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'


def version_1(*units):
    body = "".join(unit if unit.startswith("<trans-unit") else f"<trans-unit>{unit}</trans-unit>" for unit in units)
    return (
        f'<xliff version="1.2" xmlns:okp="okapi-framework:xliff-extensions" {PHRASE}>'
        f'<file source-language="en" target-language="fr"><body>{body}</body></file></xliff>'
    )


def version_2(matches, parts):
    return (
        '<xliff version="2.1" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr" '
        'xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0">'
        f'<file><unit id="u"><mtc:matches>{matches}</mtc:matches>{parts}</unit></file></xliff>'
    )


def alternative(attributes='origin="MT"', text="un porte", source="", of_target=""):
    source = source and f"<source>{source}</source>"
    return f"<alt-trans {attributes}>{source}<target {of_target}>{text}</target></alt-trans>"


def match(attributes, source="a door", text="un porte"):
    return f"<mtc:match {attributes}><source>{source}</source><target>{text}</target></mtc:match>"


def marked(*texts):
    return " ".join(f'<mrk mtype="seg" mid="{number}">{text}</mrk>' for number, text in enumerate(texts, start=1))


@pytest.fixture
def triplets(write):
    def read(content):
        corpus = open_corpus(write("a.xlf", content), ANY_PAIR)
        assert corpus.languages == ("en", "fr")
        return [(example.source, example.draft, example.reference) for example in cleaned(corpus)]

    return read


@pytest.mark.parametrize(
    "mt",
    [
        *(alternative(f'origin="{name}"') for name in ("mt", "machine-trans", "GoogleMT", "DeepL API", "acme_nmt2")),
        alternative('origin="Microsoft-Translator" xml:lang="fr-CA"', source="a  door"),
        alternative('extype="MACHINE-TRANSLATION"'),
        alternative('okp:matchType="MT" origin="house"'),
        alternative('alttranstype="previous-version"', of_target='state-qualifier="leveraged-mt"'),
        alternative("", of_target='state-qualifier="mt-suggestion"'),
    ],
)
def test_the_first_mt_is_told_from_all_else(triplets, mt):
    others = [
        *(f'origin="{name}"' for name in ("memsource-tm", "Google", "MT cleaned.tmx", "html", "machine tools")),
        'match-quality="100%"',
        'origin="MT" okp:matchType="FUZZY"',
        'origin="MT" alttranstype="reference"',
        'origin="MT" xml:lang="es"',
    ]
    before = [
        *(alternative(attributes, "autre") for attributes in others),
        alternative(text="autre", of_target='state-qualifier="fuzzy-match"'),
        alternative(text="autre", source="an older source"),
        alternative(text=""),
    ]
    assert triplets(version_1(DOOR + "".join(before) + mt + alternative(text="second"))) == [TRIPLET]


@pytest.mark.parametrize("attributes", ['type="mt" ref="#s"', 'type="mt" ref="#/f=f/u=u/m"', 'origin="DeepL"'])
def test_a_match_is_mt_by_its_type(triplets, attributes):
    others = ['ref="#s"', 'type="tm" origin="MT"', 'type="am"', 'type="mt" reference="yes"']
    phrase = match('type="mt" ref="#part"', "door", "portail")
    matches = "".join(match(one, text="autre") for one in others) + phrase + match(attributes)
    source = '<mrk id="m" type="mtc:match">a <mrk id="part" type="mtc:match">door</mrk></mrk>'
    segment = f'<segment id="s"><source>{source}</source><target>une porte</target></segment>'
    assert triplets(version_2(matches, segment)) == [TRIPLET]


def test_phrase_writes_alt_trans_into_version_2(triplets):
    mt = alternative('origin="machine-trans" xmlns="urn:oasis:names:tc:xliff:document:1.2"')
    assert triplets(version_2("", f"{mt}<segment>{DOOR}</segment>")) == [TRIPLET]


def test_inline_tags_are_hidden_as_in_editing(triplets):
    texts = '<source><g id="1">Open</g> <x id="2"/></source><target><g id="1">Ouvrez</g> <x id="2"/></target>'
    mt = alternative(text='<bpt id="1">&lt;b></bpt>Ouvrir<ept id="1">&lt;/b></ept> <ph id="2">%s</ph>', source="Open")
    assert triplets(version_1(texts + mt)) == [("Open \ufffc", "Ouvrir \ufffc", "Ouvrez \ufffc")]


BY_SEGMENT = [("One.", "un.", "Un."), ("Two.", "deux.", "Deux.")]
AS_WHOLE = [("One. Two.", "un. deux.", "Un. Deux.")]


@pytest.mark.parametrize(
    ("mt", "expected"),
    [
        (alternative('origin="MT" mid="2"', "deux.") + alternative('origin="MT" mid="1"', "un."), BY_SEGMENT),
        (alternative(text="deux.", source="Two.") + alternative(text="un.", source="One."), BY_SEGMENT),
        (alternative(text=marked("un.", "deux."), source="One. Two."), BY_SEGMENT),
        (alternative('origin="MT" mid="2"', "deux."), BY_SEGMENT[1:]),
        (alternative(text="un. deux."), AS_WHOLE),
        (alternative('origin="MT" mid="1"', "un.", "One. Two.") + alternative('origin="MT" mid="7"', "sept."), []),
        (alternative(text=marked("un.", "deux."), source="One. Three."), []),
    ],
)
def test_segmented_units_of_version_1(triplets, mt, expected):
    texts = f"<source>One. Two.</source><seg-source>{marked('One.', 'Two.')}</seg-source>"
    unit = f"{texts}<target>{marked('Un.', 'Deux.')}</target>{mt}"
    assert triplets(version_1(unit, DOOR + alternative())) == [*expected, TRIPLET]


@pytest.mark.parametrize(
    ("matches", "expected"),
    [
        (match('type="mt" ref="#b"', "Two.", "deux.") + match('type="mt" ref="#a"', "One.", "un."), BY_SEGMENT),
        (match('type="mt" ref="#u"', "One. Two.", "un. deux."), AS_WHOLE),
    ],
)
def test_segmented_units_of_version_2(triplets, matches, expected):
    parts = (
        '<segment id="a"><source>One.</source><target>Un.</target></segment><ignorable><source> </source></ignorable>'
        '<segment id="b"><source>Two.</source><target>Deux.</target></segment>'
    )
    assert triplets(version_2(matches, parts)) == expected


def test_what_nobody_reviewed_is_left_out_and_counted(triplets, caplog):
    def unit(attributes, of_target, target):
        texts = f"<source>a door</source><target {of_target}>{target}</target>"
        return f"<trans-unit {attributes}>{texts}{alternative()}</trans-unit>"

    pending = 'state="needs-review-translation"'
    kept = [unit("", pending, "une porte"), unit('m:confirmed="1"', pending, "un porte"), unit("", "", "un porte")]
    untouched = [unit("", pending, "un porte"), unit('m:confirmed="0"', "", "un porte")]
    found = triplets(version_1(*kept, *untouched, unit('translate="no"', "", "x"), unit("", "", ""), DOOR))
    assert [reference for _, _, reference in found] == ["une porte", "un porte", "un porte"]
    counts = "2 neither edited nor confirmed, 1 locked or untranslatable, 1 without a translation, 1 without MT"
    assert caplog.messages[0].endswith(f"a.xlf: these segments are left out: {counts}")


def test_a_folder_and_an_engine_of_ones_own(write, tmp_path):
    (tmp_path / "more").mkdir()
    write("a.xlf", version_1(DOOR + alternative('origin="house"')))
    write("more/b.mxliff", version_1(DOOR + alternative('origin="house"', "porte")).encode("utf-16"))
    write("terms.csv", "en,fr\ndoor,porte\n")
    with pytest.raises(RedraftError, match=r"origins 'house', but none is marked as MT; .*--mt-origin"):
        open_corpus(tmp_path, ANY_PAIR)
    recipe, corpora, dev = Job(tmp_path, tmp_path / "out", dev=tmp_path / "a.xlf", mt_origins=["house"]).open()
    assert [example.draft for example in (*corpora["real"], *dev)] == ["un porte", "porte", "un porte"]
    assert recipe.languages == ("en", "fr")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (version_1(DOOR), "keeps no MT .* --reviewed"),
        ('<tmx><header srclang="en"/><body/></tmx>', "has one translation of each segment"),
        (
            version_2(match('type="mt"', text="une porte"), f'<segment state="initial">{DOOR}</segment>'),
            "has no post-edit; its segments are 1 neither edited nor confirmed",
        ),
    ],
)
def test_a_file_without_post_edits_is_refused(triplets, content, message):
    with pytest.raises(RedraftError, match=message):
        triplets(content)
