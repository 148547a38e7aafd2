import pytest

from redraft import RedraftError


def tmx(*units, source="en-US"):
    head = f'<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx version="1.4"><header srclang="{source}"/>'
    return f"{head}<body>{''.join(units)}</body></tmx>"


def unit(*languages, before=""):
    texts = (f'<tuv xml:lang="{language}"><seg>Lampe {language}</seg></tuv>' for language in languages)
    return f"<tu>{before}{''.join(texts)}</tu>"


def drafts(document):
    return [one.draft.removeprefix("Lampe ") for one in document.segments()]


def test_only_the_target_language_is_edited(replaced):
    text = tmx(unit("fr", "DE-de", "EN-US"), unit("de-DE", "fr"))
    assert replaced(text) == text.replace('"DE-de"><seg>Lampe', '"DE-de" changeid="redraft"><seg>Leuchte')


def test_regions(opened):
    text = tmx(unit("en-US", "de-DE", "de-CH"), unit("en-US", "de-DE"))
    assert drafts(opened(text)) == ["de-DE", "de-CH", "de-DE"]
    assert drafts(opened(text, target="de_ch")) == ["de-CH"]


def test_a_sole_pair_needs_no_option(opened):
    assert opened(tmx(unit("ja", "fr-CA"), source="fr-CA")).languages == ("fr-CA", "ja")


def test_the_old_language_attribute(opened):
    assert drafts(opened(tmx(unit("en", "de")).replace("xml:lang", "lang"))) == ["de"]


def test_trados_states(opened, replaced):
    levels = [f'<prop type="x-ConfirmationLevel">{level}</prop>' for level in ("Translated", "ApprovedSignOff")]
    text = tmx(unit("en", "de"), *(unit("en", "de", before=level) for level in levels))
    assert [one.protections for one in opened(text).segments()] == [(), (), ("approved",)]
    assert replaced(text).count(">Draft</prop>") == 2


@pytest.mark.parametrize(
    ("text", "wanted", "message"),
    [
        (tmx(unit("en", "fr", "es")), {}, "has the languages en, fr, es; choose one with --target-lang"),
        (tmx(unit("en", "fr")), {"target": "de"}, "has en, fr, not en-US to de"),
        (tmx(unit("en", "de"), source="de"), {"source": "en", "target": "de"}, "is translated from de, not en to de"),
    ],
)
def test_other_languages(opened, text, wanted, message):
    with pytest.raises(RedraftError, match=message):
        opened(text, **wanted)


def test_a_region_picks_its_script(opened):
    assert drafts(opened(tmx(unit("en-US", "zh-Hans", "zh-Hant")), target="zh_TW")) == ["zh-Hant"]


@pytest.mark.parametrize(("usual", "expected"), [("en", "14"), ("*all*", "14"), ("DE-de", "1")])
def test_an_original_in_the_target_language_is_left_alone(opened, usual, expected):
    starts = ['<tu srclang="en">', '<tu srclang="de">', '<tu srclang="de-de">', "<tu>"]
    text = tmx(*(unit("en", "de-DE").replace("<tu>", start) for start in starts), source=usual)
    assert [one.id for one in opened(text, source="en", target="de").segments()] == list(expected)
